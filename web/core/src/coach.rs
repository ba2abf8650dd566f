//! What a learner is told during a game: what a move does, why one loses at once, and whom to play next.

use fivefold::review::{Danger, Explanation, Tactic, TacticKind};
use fivefold::{GameResult, Level, Point};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::names;
use crate::fault::{kind_of, with_its_point};
use crate::message::{Message, Result};

/// Sentences about a move, and what they speak of on the board.
#[derive(Serialize, Tsify)]
pub struct Lesson {
    point: String,
    sentences: Vec<Message>,
    stones: Vec<String>,
    /// The empty points on which its threat would be carried out.
    targets: Vec<String>,
}

/// How a person's game against the engine ended. The browser stores this.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Scored {
    pub level: String,
    pub result: Score,
}

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Score {
    Win,
    Draw,
    Loss,
}

impl From<GameResult> for Score {
    fn from(result: GameResult) -> Self {
        match result {
            GameResult::Win => Self::Win,
            GameResult::Draw => Self::Draw,
            GameResult::Loss => Self::Loss,
        }
    }
}

impl From<Score> for GameResult {
    fn from(score: Score) -> Self {
        match score {
            Score::Win => Self::Win,
            Score::Draw => Self::Draw,
            Score::Loss => Self::Loss,
        }
    }
}

/// The level to play after these `games`, oldest first. One against an unknown level does not count.
#[wasm_bindgen(js_name = suggestedLevel)]
pub fn suggested_level(games: Vec<Ts<Scored>>) -> Result<String> {
    let mut results = Vec::new();
    for game in games {
        let Scored { level, result } = game.to_rust()?;
        results.extend(level.parse().map(|level| (level, result.into())));
    }
    Ok(Level::suggested(results).to_string())
}

impl From<Explanation> for Lesson {
    fn from(explanation: Explanation) -> Self {
        let Explanation { color, point, .. } = explanation;
        let stops = explanation.stops.as_ref().map(|threat| match threat.kind {
            TacticKind::Five => with_row("why.blocksFour", threat),
            TacticKind::OpenFour => with_row("why.stopsThree", threat),
            _ => Message::new("why.prevents").part("tactic", with_its_point(threat)),
        });
        let (own, targets) = own_part(&explanation);
        let mut sentences = Vec::new();
        if let Some(stops) = stops {
            sentences.push(stops.text("point", point).part("opponent", !color));
        }
        let is_old = |next: &&Tactic| explanation.makes.is_none() && !next.stones.contains(&point);
        if let Some(old) = explanation.threatens.as_ref().filter(is_old) {
            if sentences.is_empty() {
                sentences.push(Message::new("why.nothingNew").text("point", point));
            }
            let still = Message::new("why.stillThreatens").part("side", color);
            sentences.push(still.part("next", with_its_point(old)));
        } else if let Some(own) = own {
            let key = if sentences.is_empty() {
                "why.does"
            } else {
                "why.alsoDoes"
            };
            sentences.push(Message::new(key).text("point", point).part("deed", own));
        }
        if sentences.is_empty() {
            sentences.push(Message::new("why.quiet").text("point", point));
        }
        Self {
            point: point.to_string(),
            sentences,
            stones: names(&explanation.stones()),
            targets: names(&targets),
        }
    }
}

impl From<Danger> for Lesson {
    fn from(danger: Danger) -> Self {
        let reply = &danger.reply;
        let cause = match reply.kind {
            TacticKind::Five => with_row("danger.four", reply),
            TacticKind::OpenFour => with_row("danger.three", reply),
            _ => Message::new("danger.tactic").part("tactic", with_its_point(reply)),
        };
        Self {
            point: danger.point.to_string(),
            sentences: vec![cause.part("opponent", reply.color)],
            stones: names(&reply.stones),
            targets: names([&reply.point]),
        }
    }
}

/// What a move makes and threatens, and the points that those words name.
fn own_part(explanation: &Explanation) -> (Option<Message>, Vec<Point>) {
    let next = explanation.threatens.as_ref();
    let next_point = next.map(|next| next.point).into_iter().collect();
    let Some(made) = &explanation.makes else {
        let deed = next.map(|next| {
            let key = if next.kind.is_combination() {
                "why.threatens"
            } else {
                "why.prepares"
            };
            Message::new(key).part("next", with_its_point(next))
        });
        return (deed, next_point);
    };
    let (deed, targets) = match (made.kind, &made.fives[..], next) {
        (TacticKind::Trap, &[five], _) => (Message::new("why.makesTrap").text("forbidden", five), vec![five]),
        (TacticKind::OpenFour | TacticKind::DoubleFour, &[first, second, ..], _) => {
            let deed = Message::new("why.makesTwoFives")
                .text("first", first)
                .text("second", second);
            (deed, vec![first, second])
        }
        (_, _, Some(next)) => (
            Message::new("why.makesAndThreatens").part("next", with_its_point(next)),
            next_point,
        ),
        _ => (Message::new("why.makes"), Vec::new()),
    };
    (Some(deed.part("made", kind_of(made))), targets)
}

/// A message that names the row of a `tactic` by its ends.
fn with_row(key: &str, tactic: &Tactic) -> Message {
    let [first, last] = [tactic.stones.first(), tactic.stones.last()].map(|end| *end.unwrap_or(&tactic.point));
    Message::new(key).text("first", first).text("last", last)
}
