//! What the explorer has found, for people and for scripts.

use std::fmt::Write;

use serde_json::{Value, json};

use super::player;
use crate::collection::percentages;
use crate::messages::{counted, state};
use crate::source::{JSON_VERSION, Subject};
use fivefold::diagram::Diagram;
use fivefold::explore::{Found, GameInfo, Hit, Profile, Tally};
use fivefold::files::CollectionFiles;
use fivefold::text::printable;
use fivefold::{Color, Outcome, opening::RenjuOpening};

/// The moves that get a letter on the board, and those that get a row on the page.
const MOST_LETTERS: usize = 8;
const MOST_ROWS: usize = 20;
const BAR_WIDTH: usize = 20;
const LONGEST_COMMENT: usize = 200;

pub struct Answer<'a> {
    pub files: &'a CollectionFiles,
    pub subject: Option<&'a Subject>,
    pub found: &'a Found,
    pub profile: Option<Profile>,
    pub has_database: bool,
    pub notes: Vec<String>,
    pub most_games: usize,
}

impl Answer<'_> {
    pub fn page(&self) -> String {
        let all = counted(self.files.collection().len(), "game");
        let mut heading = format!("{} of {all}", self.found.total.games);
        let mut notes = self.notes.clone();
        if let Some(subject) = self.subject {
            let game = &subject.game;
            let mut diagram = Diagram::new(game).rows(subject.rows);
            for (letter, next) in ('a'..).zip(&self.found.moves).take(MOST_LETTERS) {
                diagram = diagram.label(next.point, &letter.to_string());
            }
            let opening = RenjuOpening::of(game).map(|opening| format!(", {opening}"));
            let size = game.size();
            let opening = opening.unwrap_or_default();
            let state = state(game);
            heading = format!("{diagram}\n\n{size}{opening}, {state}: {heading}");
            notes.extend_from_slice(&subject.notes);
        }
        let notes: Vec<_> = notes.iter().map(|note| printable(note)).collect();
        let profile = self.profile.as_ref().filter(|_| self.found.total.games > 0);
        let player = profile.map(|profile| player::to_text(profile, self.has_database));
        let mut parts = vec![
            heading,
            self.table(),
            player.unwrap_or_default(),
            self.list(),
            notes.join("\n"),
        ];
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    /// The number of games, and then each move with its games, Black's wins, the draws and White's wins.
    pub fn one_line(&self) -> String {
        let counts = |tally: Tally| format!("{} {} {} {}", tally.games, tally.black, tally.draws, tally.white);
        let mut parts = vec![counts(self.found.total)];
        for next in &self.found.moves {
            parts.push(format!("{} {}", next.point, counts(next.tally)));
        }
        parts.join("; ")
    }

    pub fn json(&self, skipped: &[String]) -> String {
        let counts = |tally: Tally| json!({ "games": tally.games, "black": tally.black, "draws": tally.draws, "white": tally.white });
        let mut moves = Vec::new();
        for next in &self.found.moves {
            let mut fields = counts(next.tally);
            fields["move"] = json!(next.point.to_string());
            moves.push(fields);
        }
        let mut fields = counts(self.found.total);
        fields["moves"] = json!(moves);
        fields["list"] = self.listed().map(|(hit, entry)| self.game_json(hit, entry)).collect();
        if let Some(profile) = &self.profile {
            fields["player"] = player::to_json(profile);
        }
        fields["searched"] = json!(self.files.collection().len());
        fields["skipped"] = json!(skipped);
        fields["version"] = json!(JSON_VERSION);
        let mut notes = self.notes.clone();
        if let Some(subject) = self.subject {
            subject.describe(&mut fields);
            notes.extend_from_slice(&subject.notes);
        }
        fields["notes"] = json!(notes);
        fields.to_string()
    }

    fn game_json(&self, hit: &Hit, entry: GameInfo) -> Value {
        let mut fields = json!({
            "file": self.files.path_of(entry).to_string_lossy(),
            "number": entry.index() + 1,
            "event": entry.event(),
            "date": entry.date(),
            "rule": entry.rule().to_string(),
            "size": [entry.size().width(), entry.size().height()],
            "result": entry.outcome().map(Outcome::name),
            "length": entry.stones().len(),
            "at": hit.stones,
            "next": hit.next.map(|point| point.to_string()),
            "comment": hit.comment.and_then(|index| entry.comments().nth(index)),
        });
        for color in Color::BOTH {
            fields[color.name()] = json!(entry.player(color));
        }
        fields
    }

    fn listed(&self) -> impl Iterator<Item = (&Hit, GameInfo<'_>)> {
        let hits = self.found.games.iter().take(self.most_games);
        hits.filter_map(|hit| Some((hit, self.files.collection().get(hit.id)?)))
    }

    fn table(&self) -> String {
        let Found { total, moves, .. } = self.found;
        if total.games == 0 {
            return String::new();
        }
        let mut text = String::from("  move   games      Black wins          draws      White wins\n");
        for (index, (letter, next)) in ('a'..).zip(moves).take(MOST_ROWS).enumerate() {
            let has_letter = self.subject.is_some() && index < MOST_LETTERS;
            let letter = if has_letter { letter } else { ' ' };
            let _ = writeln!(text, "{letter} {:<4}{}", next.point, row(next.tally));
        }
        if moves.len() > MOST_ROWS {
            let _ = writeln!(text, "  and {}", counted(moves.len() - MOST_ROWS, "rarer move"));
        }
        format!("{text}  all {}", row(*total))
    }

    fn list(&self) -> String {
        let mut lines = Vec::new();
        for (hit, entry) in self.listed() {
            let path = printable(&self.files.path_of(entry).to_string_lossy());
            let place = match hit.next {
                Some(next) if self.subject.is_some() => format!("{next:<4} "),
                _ if self.subject.is_some() => "end  ".into(),
                _ if hit.stones > 0 => format!("move {} ", hit.stones),
                _ => String::new(),
            };
            lines.push(format!("{place}{} ({path} #{})", entry.heading(), entry.index() + 1));
            if let Some(comment) = hit.comment.and_then(|index| entry.comments().nth(index)) {
                let shown: String = printable(comment).chars().take(LONGEST_COMMENT).collect();
                let rest = if comment.chars().nth(LONGEST_COMMENT).is_some() {
                    "..."
                } else {
                    ""
                };
                lines.push(format!("     {shown}{rest}"));
            }
        }
        let more = self.found.games.len().saturating_sub(self.most_games);
        if more > 0 && self.most_games > 0 {
            lines.push(format!("and {more} more, which --list shows"));
        }
        lines.join("\n")
    }
}

fn row(tally: Tally) -> String {
    let [black, draws, white] = percentages(tally);
    let row = format!(
        "{:>8} {:>10} {black:>4} {:>9} {draws:>4} {:>10} {white:>4}  {}",
        tally.games,
        tally.black,
        tally.draws,
        tally.white,
        bar(tally)
    );
    row.trim_end().into()
}

/// The results in the signs of the board: `X` for Black's wins, `=` for draws and `O` for White's.
fn bar(tally: Tally) -> String {
    let decided = tally.black + tally.draws + tally.white;
    if decided == 0 {
        return String::new();
    }
    let columns = |games: usize| (games * BAR_WIDTH + decided / 2) / decided;
    let black = columns(tally.black);
    let not_white = columns(tally.black + tally.draws);
    "X".repeat(black) + &"=".repeat(not_white - black) + &"O".repeat(BAR_WIDTH - not_white)
}
