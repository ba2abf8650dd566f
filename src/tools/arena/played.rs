//! A game that has been played, as it is counted and kept.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::fault::Fault;
use crate::{Color, Game, Outcome, Point, Rule, Size};

#[derive(Clone, Serialize, Deserialize)]
pub struct Played {
    /// Its place in the match, from zero. Games `2n` and `2n + 1` are a pair.
    pub number: u64,
    /// Who had Black and White, as indices of entrants.
    pub engines: [usize; 2],
    /// How many of the moves were given as the opening.
    pub given: usize,
    pub moves: Vec<Move>,
    /// `None` for a draw.
    pub black_won: Option<bool>,
    /// The loser's fault, if that decided the game.
    pub forfeit: Option<Fault>,
    /// For each colour.
    pub effort: [Effort; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Move {
    pub point: String,
    pub ms: u64,
    /// As the engine reported them.
    pub score: Option<String>,
    pub depth: Option<u32>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Effort {
    pub time: Duration,
    pub answers: u32,
    /// In bytes, if it could be measured.
    pub memory: Option<u64>,
}

impl Played {
    pub fn winner(&self) -> Option<Color> {
        self.black_won
            .map(|black_won| if black_won { Color::Black } else { Color::White })
    }

    pub fn points(&self) -> Result<Vec<Point>> {
        Ok(self
            .moves
            .iter()
            .map(|played| played.point.parse())
            .collect::<Result<_, _>>()?)
    }

    pub fn opening(&self, rule: Rule, size: Size) -> Result<Game> {
        Ok(Game::from_moves(
            rule,
            size,
            self.points()?.get(..self.given).unwrap_or_default(),
        )?)
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.winner().map_or(Outcome::Draw, Outcome::Win);
        match self.winner().zip(self.forfeit.as_ref()) {
            Some((winner, fault)) => write!(f, "{outcome}, as {} {}", !winner, fault.reason),
            None => write!(f, "{outcome} after {} moves", self.moves.len()),
        }
    }
}

impl Move {
    /// Takes the score and the depth from a line such as `MESSAGE depth 9-14 ev -35`, if it has them.
    pub fn note(&mut self, line: &str) {
        let words: Vec<_> = line
            .split(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        for pair in words
            .windows(2)
            .filter(|pair| pair[1].len() < 12 && pair[1].contains(|c: char| c.is_ascii_digit()))
        {
            match pair[0].to_lowercase().as_str() {
                "depth" | "dep" => {
                    self.depth = pair[1]
                        .split('-')
                        .next()
                        .and_then(|depth| depth.parse().ok())
                        .or(self.depth);
                }
                "ev" | "eval" | "evaluation" | "score" | "val" | "value" => self.score = Some(pair[1].into()),
                _ => {}
            }
        }
    }
}
