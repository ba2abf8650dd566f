//! The summary of one player's games, as text and as JSON.

use std::fmt::Write;

use serde_json::{Map, Value, json};

use super::review::move_to_json;
use crate::messages::counted;
use crate::source::JSON_VERSION;
use fivefold::Color;
use fivefold::diagram::{Diagram, Rows};
use fivefold::pupil::{GameResult, NameCounts, ReviewedGame, Summary};
use fivefold::records::SetUp;
use fivefold::review::{Reason, ReviewedMove};
use fivefold::text::{excerpt, printable};

pub fn to_json(summary: &Summary, warnings: &[String]) -> Value {
    let pupil = summary.pupil();
    let counts = |names: &NameCounts| -> Map<_, _> {
        let names = names.0.iter();
        names.map(|(name, count)| (name.clone(), json!(count))).collect()
    };
    let mut worst = Vec::new();
    for (game, reviewed) in summary.worst() {
        let mut fields = move_to_json(reviewed);
        fields["game"] = json!(game.number);
        fields["position"] = json!(SetUp::of(reviewed.position()).to_string());
        worst.push(fields);
    }
    json!({
        "version": JSON_VERSION,
        "player": pupil.name,
        "names": counts(&pupil.names),
        "all": totals(summary),
        "black": totals(&summary.as_color(Color::Black)),
        "white": totals(&summary.as_color(Color::White)),
        "games": summary.games().iter().map(game_to_json).collect::<Value>(),
        "worst": worst,
        "left_out": { "others": pupil.others, "nameless": pupil.nameless, "copies": pupil.copies },
        "warnings": warnings,
    })
}

fn totals(summary: &Summary) -> Value {
    let mut fields = json!({ "games": summary.games().len(), "accuracy": summary.accuracy() });
    for result in GameResult::ALL {
        fields[result.name()] = json!(summary.games_with(result));
    }
    for reason in Reason::ALL {
        fields["mistakes"][reason.name()] = json!(summary.count(reason).0);
    }
    fields
}

fn game_to_json(reviewed: &ReviewedGame) -> Value {
    let game = reviewed.game;
    let size = game.game.size();
    json!({
        "number": reviewed.number,
        "source": game.place,
        "color": game.color.name(),
        "opponent": game.opponent(),
        "date": game.tree.date(),
        "rule": game.game.rule().to_string(),
        "size": [size.width(), size.height()],
        "moves": game.game.moves().len(),
        "result": reviewed.result().name(),
        "accuracy": reviewed.accuracy,
        "mistakes": reviewed.mistakes.iter().map(move_to_json).collect::<Value>(),
    })
}

pub fn to_text(summary: &Summary, rows: Rows) -> String {
    let name = printable(&summary.pupil().name);
    let mut text = format!("{name}: {}\n", counted(summary.games().len(), "game"));
    for remark in summary.remarks() {
        let _ = writeln!(text, "{remark}");
    }
    text += "\n          games  won  drawn  lost  unfinished  accuracy\n";
    for color in Color::BOTH {
        text += &results(&format!("as {color}"), &summary.as_color(color));
    }
    text += &results("all", summary);
    text += "\nmistakes            moves  games\n";
    for reason in Reason::ALL {
        let (moves, games) = summary.count(reason);
        let _ = writeln!(text, "{reason:<18} {moves:>6} {games:>6}");
    }
    text += "\ngame  as     result      moves  accuracy  mistakes  against\n";
    for game in summary.games() {
        text += &game_line(game);
    }
    let worst = summary.worst();
    text += if worst.is_empty() {
        "\nNo mistakes found.\n"
    } else {
        "\nThe worst mistakes\n"
    };
    for (game, reviewed) in worst {
        let _ = writeln!(text, "\n{}\n{}", printable(&game.title()), reviewed.heading());
        for sentence in reviewed.sentences() {
            let _ = writeln!(text, "    {sentence}");
        }
        let _ = writeln!(text, "\n{}", diagram(reviewed).rows(rows));
    }
    text.trim_end().into()
}

fn results(name: &str, summary: &Summary) -> String {
    let games = summary.games().len();
    let [won, drawn, lost, unfinished] = GameResult::ALL.map(|result| summary.games_with(result));
    let accuracy = percent(summary.accuracy());
    format!("{name:<8} {games:>6} {won:>4} {drawn:>6} {lost:>5} {unfinished:>11} {accuracy:>9}\n")
}

fn game_line(reviewed: &ReviewedGame) -> String {
    let game = reviewed.game;
    format!(
        "{:>4}  {:<5}  {:<10} {:>6} {:>9} {:>9}  {}, {} ({})\n",
        reviewed.number,
        game.color.to_string(),
        reviewed.result().name(),
        game.game.moves().len(),
        percent(reviewed.accuracy),
        reviewed.mistakes.len(),
        excerpt(&game.opponent().unwrap_or("?".into())),
        reviewed.rule_and_board(),
        printable(&game.place),
    )
}

/// The position before a mistake.
fn diagram(reviewed: &ReviewedMove) -> Diagram {
    let diagram = Diagram::new(reviewed.position()).bare();
    let diagram = diagram.label(reviewed.played, "?").label(reviewed.best, "A");
    diagram.crop_to_stones(1).caption("? was played, and A is better.")
}

fn percent(share: Option<f64>) -> String {
    share.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share))
}
