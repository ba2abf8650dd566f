//! A game that has been played, as it is counted and kept.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use crate::{Color, Game, Outcome};

/// A finished game of a match. It prints as its result, with the reason for a forfeit.
#[derive(Clone, Debug)]
pub struct Played {
    pub(super) number: u64,
    pub(super) engines: [usize; 2],
    pub(super) game: Game,
    /// How many of the moves were given as the opening.
    pub(super) given: usize,
    /// One for each move.
    pub(super) reports: Vec<MoveReport>,
    pub(super) winner: Option<Color>,
    pub(super) forfeit: Option<Fault>,
    /// Whether the engines' scores ended it.
    pub(super) is_adjudicated: bool,
    /// For each colour.
    pub(super) effort: [Effort; 2],
    pub(super) ignored: [Vec<String>; 2],
}

/// Its fields are part of the journal's format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoveReport {
    pub ms: u64,
    /// As the engine reported them.
    pub score: Option<String>,
    pub depth: Option<u32>,
}

/// What an engine spent on one game. Its fields are part of the journal's format.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    pub time: Duration,
    pub answers: u32,
    /// In bytes, if it could be measured.
    pub memory: Option<u64>,
}

impl Played {
    /// Its place in the schedule, from zero. Games `2n` and `2n + 1` are a pair.
    #[must_use]
    #[doc(hidden)]
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Who had Black and White in the end, as indices of [`Match::engines`](super::Match::engines).
    #[must_use]
    #[doc(hidden)]
    pub fn engines(&self) -> [usize; 2] {
        self.engines
    }

    /// The moves, with the opening and without an illegal last one.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The result, whether the board, a forfeit, the engines' scores or the limit of stones decided it.
    #[must_use]
    pub fn outcome(&self) -> Outcome {
        self.winner.map_or(Outcome::Draw, Outcome::Win)
    }

    /// The loser's fault, if that decided the game.
    #[must_use]
    #[doc(hidden)]
    pub fn forfeit(&self) -> Option<&Fault> {
        self.forfeit.as_ref()
    }

    /// The arguments and settings that the engine with this colour says it has ignored.
    #[must_use]
    #[doc(hidden)]
    pub fn ignored(&self, color: Color) -> &[String] {
        &self.ignored[color]
    }

    /// The position that the engines were given.
    pub(super) fn opening(&self) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > self.given {
            game.undo();
        }
        game
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome();
        match (self.winner, &self.forfeit) {
            (Some(winner), Some(fault)) => write!(f, "{outcome}, as {} {fault}", !winner),
            _ if self.is_adjudicated => write!(f, "{outcome} by adjudication after {} moves", self.game.moves().len()),
            _ => write!(f, "{outcome} after {} moves", self.game.moves().len()),
        }
    }
}

impl MoveReport {
    /// The mover's score as a number. A forced result, such as `+M7` or `-M6`, is infinite.
    pub fn value(&self) -> Option<f64> {
        let score = self.score.as_deref()?;
        match score.split_once(['M', 'm']) {
            Some(("" | "+", _)) => Some(f64::INFINITY),
            Some(("-", _)) => Some(f64::NEG_INFINITY),
            _ => score.parse().ok(),
        }
    }

    /// Takes the score and the depth from a line such as `MESSAGE depth 9-14 ev -35`, if it has them.
    pub fn note(&mut self, line: &str) {
        let is_separator = |c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c);
        let words: Vec<_> = line.split(is_separator).filter(|word| !word.is_empty()).collect();
        for (key, &value) in words.iter().zip(words.iter().skip(1)) {
            if value.len() >= 12 || !value.contains(|c: char| c.is_ascii_digit()) {
                continue;
            }
            match key.to_lowercase().as_str() {
                "depth" | "dep" => {
                    let least = value.split('-').next().unwrap_or_default();
                    self.depth = least.parse().ok().or(self.depth);
                }
                "ev" | "eval" | "evaluation" | "score" | "val" | "value" => self.score = Some(value.into()),
                _ => {}
            }
        }
    }
}
