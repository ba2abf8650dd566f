//! Advice in English, for the terminal and for the page.

use std::fmt::Write;

use crate::engine::advice::{Advice, Candidate, Decision, PLAYABLE, Row, Value};
use crate::engine::search::Score;
use crate::rules::opening::{Action, OpeningRule, Phase, RenjuOpening};
use crate::rules::{Game, Point};

/// Follows a value that is not settled.
const DOUBT: &str = "?";

/// A chance of winning, such as `58%`, or `win` or `loss` if that is forced. Doubt adds a `?`.
#[must_use]
pub fn percent(score: Score, is_settled: bool) -> String {
    let doubt = if is_settled { "" } else { DOUBT };
    match score.forced_in() {
        Some(_) if score > Score::DRAW => "win".into(),
        Some(_) => "loss".into(),
        None => format!("{:.0}%{doubt}", (100.0 * score.win_chance()).clamp(1.0, 99.0)),
    }
}

pub(super) fn worth(value: Option<Value>) -> String {
    value.map_or("-".into(), |value| percent(value.score, value.is_settled))
}

pub(super) fn chance(fifth: &Candidate) -> String {
    percent(fifth.line.score, fifth.is_settled)
}

pub(super) fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(between)
}

/// The words for an advice under its rule.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    /// The opening rule.
    pub rule: OpeningRule,
    /// The advice.
    pub advice: &'a Advice,
}

impl Wording<'_> {
    /// The rule and the stones, such as `soosyrv-8 after h8 h9 h6 (D11 Zuisei)`.
    #[must_use]
    pub fn title(&self) -> String {
        let game = &self.advice.game;
        match game.stones() {
            [] => format!("{} from the empty board", self.rule),
            stones => format!("{} after {}{}", self.rule, joined(stones, " "), name_of(game)),
        }
    }

    /// The plan, the table and the remarks.
    #[must_use]
    pub fn text(&self) -> String {
        let mut parts = vec![self.plan(), self.table(), self.remarks().join("\n")];
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    /// A line for each turn that is left.
    #[must_use]
    pub fn plan(&self) -> String {
        let deeds: Vec<_> = self.advice.plan.iter().map(deed).collect();
        let width = deeds.iter().map(String::len).fold("best".len(), usize::max);
        let mut text = format!("turn   {:width$}  chance  next best", "best");
        for (decision, deed) in self.advice.plan.iter().zip(deeds) {
            let (color, value) = (decision.color.to_string(), aligned(&worth(decision.value)));
            let line = format!("{color:5}  {deed:width$}  {value:>7} {}", others(decision));
            let _ = write!(text, "\n{}", line.trim_end());
        }
        text
    }

    /// The plan in one line.
    #[must_use]
    pub fn plan_in_short(&self) -> String {
        joined(
            self.advice
                .plan
                .iter()
                .map(|turn| format!("{}: {}", turn.color, deed(turn))),
            ", ",
        )
    }

    fn table(&self) -> String {
        if self.advice.table.is_empty() {
            return String::new();
        }
        let columns = self.columns();
        let mut text = format!("{}\n4th  chance", self.table_title());
        for name in &columns {
            let _ = write!(text, "  {name}");
        }
        text += "  5th moves, with Black's chance";
        for row in &self.advice.table {
            let mut line = format!("{:<4} {:>7}", row.fourth, aligned(&worth(row.value)));
            for (name, count) in columns.iter().zip(self.counts(row)) {
                let _ = write!(line, " {count:>width$} ", width = name.len());
            }
            for fifth in &row.fifths {
                let _ = write!(line, " {:<3} {:<5}", fifth.point(), chance(fifth));
            }
            let _ = write!(text, "\n{}", line.trim_end());
        }
        text
    }

    pub(super) fn table_title(&self) -> String {
        let Advice {
            game, opening_stones, ..
        } = self.advice;
        let name = Game::from_moves(game.rule(), game.size(), opening_stones).map(|game| name_of(&game));
        let kind = if self.advice.has_offers { "best" } else { "evenest" };
        let stones = joined(opening_stones, " ");
        format!(
            "Fourth moves after {stones}{}, and their {kind} fifth moves",
            name.unwrap_or_default()
        )
    }

    /// The names of the [counts](Self::counts).
    pub(super) fn columns(&self) -> Vec<&'static str> {
        let has_declare = self.advice.table.iter().any(|row| row.declare.is_some());
        let columns = [("playable", self.advice.has_offers), ("declare", has_declare)];
        columns
            .into_iter()
            .filter(|column| column.1)
            .map(|column| column.0)
            .collect()
    }

    /// The playable fifth moves of a row, with a `+` if more may be, and the number to declare.
    pub(super) fn counts(&self, row: &Row) -> Vec<String> {
        let more = if row.playable == row.fifths.len() { "+" } else { "" };
        let playable = self.advice.has_offers.then(|| format!("{}{more}", row.playable));
        playable
            .into_iter()
            .chain(row.declare.map(|count| count.to_string()))
            .collect()
    }

    /// What follows for a position of four stones, and whether the advice is settled.
    #[must_use]
    pub fn remarks(&self) -> Vec<String> {
        let advice = self.advice;
        let mut remarks = Vec::new();
        let is_keeping = advice.plan.first().is_some_and(|first| first.phase == Phase::Keep);
        if let Some(row) = advice.own_row().filter(|_| advice.has_offers && !is_keeping) {
            let count = self.counts(row).swap_remove(0).replace('+', " or more");
            let least = 100.0 * PLAYABLE;
            remarks.push(format!("Playable fifth moves, of {least:.0}% or more: {count}."));
            if let Some(count) = row.declare {
                remarks.push(format!("With White, declare {count}."));
                remarks.push(match row.stay_up_to {
                    0 => "With Black, swap whatever is declared.".into(),
                    count if count == row.fifths.len() => "With Black, do not swap, whatever is declared.".into(),
                    1 => "With Black, swap if more than 1 is declared.".into(),
                    count => format!("With Black, swap if more than {count} are declared."),
                });
            }
        }
        remarks.extend(
            advice
                .next_move
                .map(|point| format!("Normal play then begins with {point}.")),
        );
        remarks.push(match &advice.unsettled[..] {
            _ if advice.is_settled() => "The values that this advice rests on are settled.".into(),
            [] => "This advice is a guess: the searches have not reached all that it rests on.".into(),
            points => format!(
                "This advice rests on values that are still moving ({DOUBT}): {}. More time may change it.",
                joined::<&Point>(points, " ")
            ),
        });
        remarks
    }
}

/// Leaves room for a `?`, so that the digits of a column line up.
fn aligned(value: &str) -> String {
    if value.ends_with(DOUBT) {
        value.into()
    } else {
        format!("{value} ")
    }
}

fn name_of(game: &Game) -> String {
    RenjuOpening::of(game)
        .map(|name| format!(" ({name})"))
        .unwrap_or_default()
}

pub(super) fn deed(decision: &Decision) -> String {
    let verb = match decision.phase {
        Phase::Place(_) => "place ",
        Phase::Declare(_) => "declare ",
        Phase::Offer => "offer ",
        Phase::Keep => "keep ",
        Phase::Choose(_) => "",
    };
    let actions = decision.actions.iter().map(|&action| word(decision.phase, action));
    format!("{verb}{}", joined(actions, " "))
}

pub(super) fn others(decision: &Decision) -> String {
    let other =
        |&(action, value): &(Action, Value)| format!("{}: {}", word(decision.phase, action), worth(Some(value)));
    joined(decision.others.iter().map(other), ", ")
}

fn word(phase: Phase, action: Action) -> String {
    match (phase, action) {
        (_, Action::AddTwo) => "add two".into(),
        (Phase::Choose(_), Action::Declare(count)) => format!("offer {count}"),
        _ => action.to_string(),
    }
}
