//! The leagues of Gomocup.

use std::str::FromStr;
use std::time::Duration;

use super::error::Error;
use crate::{Rule, Size};

/// The seconds for a move and for a game.
const FAST_SECONDS: [u64; 2] = [5, 120];
const USUAL_SECONDS: [u64; 2] = [30, 180];
const FINAL_SECONDS: [u64; 2] = [300, 1000];
/// Gomocup draws a game of renju at this many stones, with those of the opening.
const RENJU_DRAW: usize = 200;

/// A league of Gomocup. It reads from `fastgame`, `freestyle15`, `freestyle20`, `standard`, `renju`
/// or `caro`, with `-final` after it for the times of the finals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct League {
    /// Its rule.
    pub rule: Rule,
    /// Its board.
    pub size: Size,
    /// The time for a move.
    pub turn: Duration,
    /// The time for a game.
    pub clock: Duration,
    /// The number of stones at which a game is drawn, if that is before the board is full.
    pub draw_after: Option<usize>,
}

impl FromStr for League {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_lowercase();
        let of_final = name.strip_suffix("-final");
        let (rule, side, seconds) = match of_final.unwrap_or(&name) {
            "fastgame" => (Rule::Freestyle, 20, FAST_SECONDS),
            "freestyle15" => (Rule::Freestyle, 15, USUAL_SECONDS),
            "freestyle20" => (Rule::Freestyle, 20, USUAL_SECONDS),
            "standard" => (Rule::Standard, 15, USUAL_SECONDS),
            "renju" => (Rule::Renju, 15, USUAL_SECONDS),
            "caro" => (Rule::Caro, 15, USUAL_SECONDS),
            _ => return Err(Error::BadLeague(text.to_owned())),
        };
        let seconds = if of_final.is_some() { FINAL_SECONDS } else { seconds };
        let [turn, clock] = seconds.map(Duration::from_secs);
        Ok(Self {
            rule,
            size: Size::square(side).expect("a league's board has a legal size"),
            turn,
            clock,
            draw_after: (rule == Rule::Renju).then_some(RENJU_DRAW),
        })
    }
}
