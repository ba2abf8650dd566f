//! The player of `--player`: results with each colour, openings and bad habits.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::notation::names;
use fivefold::advice::percent;
use fivefold::explore::{Habit, Profile, Tally};
use fivefold::text::{excerpt, printable};
use fivefold::{Color, Point, Score};

const MOST_NAMES: usize = 5;
const MOST_HABITS: usize = 15;

/// `has_database` says whether habits have been looked for.
pub fn to_text(profile: &Profile, has_database: bool) -> String {
    let mut names: Vec<_> = profile
        .names
        .iter()
        .take(MOST_NAMES)
        .map(|name| excerpt(name))
        .collect();
    if profile.names.len() > MOST_NAMES {
        names.push(format!("and {} more", profile.names.len() - MOST_NAMES));
    }
    let mut text = printable(&names.join("; "));
    text += "\n                  games    won  drawn   lost  score";
    for (color, side) in Color::BOTH.into_iter().zip(&profile.sides) {
        let _ = write!(text, "\n{}", row(&format!("With {color}"), side.tally, color));
        for (opening, tally) in &side.openings {
            let _ = write!(text, "\n{}", row(&format!("  {opening}"), *tally, color));
        }
    }
    if has_database {
        text += &habits(&profile.bad_habits);
    }
    text
}

/// The wins, the draws and the losses of `color`.
fn results(tally: Tally, color: Color) -> [usize; 3] {
    let wins = [tally.black, tally.white];
    [wins[color], tally.draws, wins[!color]]
}

fn row(title: &str, tally: Tally, color: Color) -> String {
    let [won, drawn, lost] = results(tally, color);
    let score = tally
        .score(color)
        .map_or("-".into(), |score| format!("{:.0}%", 100.0 * score));
    format!(
        "{title:<16} {:>6} {won:>6} {drawn:>6} {lost:>6} {score:>6}",
        tally.games
    )
}

fn habits(habits: &[Habit]) -> String {
    if habits.is_empty() {
        return "\n\nThe database dislikes none of their usual moves that it has a value for.".into();
    }
    let rated = |(point, score): (Point, Score)| format!("{point:<3} {:>4}", percent(score, true));
    let mut text =
        String::from("\n\nUsual moves that the database dislikes\n     games  with   plays     better    after");
    for habit in habits.iter().take(MOST_HABITS) {
        let games = format!("{} of {}", habit.tally.games, habit.reached);
        let (usual, better) = (rated(habit.usual), rated(habit.better));
        let (color, moves) = (habit.game.mover(), names(habit.game.moves()).concat());
        let _ = write!(text, "\n{games:>10}  {color}  {usual}  {better}  {moves}");
    }
    if habits.len() > MOST_HABITS {
        let _ = write!(text, "\nand {} more, which --json shows", habits.len() - MOST_HABITS);
    }
    text
}

pub fn to_json(profile: &Profile) -> Value {
    let counts = |tally: Tally, color: Color| {
        let [won, drawn, lost] = results(tally, color);
        json!({ "games": tally.games, "won": won, "drawn": drawn, "lost": lost, "score": tally.score(color) })
    };
    let mut fields = json!({ "names": profile.names });
    for (color, side) in Color::BOTH.into_iter().zip(&profile.sides) {
        let mut openings = Vec::new();
        for (opening, tally) in &side.openings {
            let mut own = counts(*tally, color);
            own["code"] = json!(opening.code());
            own["name"] = json!(opening.name());
            openings.push(own);
        }
        fields[color.name()] = counts(side.tally, color);
        fields[color.name()]["openings"] = json!(openings);
    }
    let rated = |(point, score): (Point, Score)| json!({ "move": point.to_string(), "win_chance": score.win_chance() });
    let habit = |habit: &Habit| {
        let mut own = counts(habit.tally, habit.game.mover());
        own["position"] = json!(names(habit.game.moves()).concat());
        own["rule"] = json!(habit.game.rule().to_string());
        own["reached"] = json!(habit.reached);
        own["usual"] = rated(habit.usual);
        own["better"] = rated(habit.better);
        own
    };
    fields["bad_habits"] = profile.bad_habits.iter().map(habit).collect();
    fields
}
