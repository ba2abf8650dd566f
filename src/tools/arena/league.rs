//! The leagues of Gomocup.

use std::str::FromStr;

use anyhow::{Context, Result};

use crate::{Rule, Size};

/// Gomocup's limit, in MiB.
pub const MEMORY: u64 = 350;

/// Each with its side, and the seconds for a move and for a game.
const LEAGUES: [(&str, Rule, usize, [u64; 2]); 6] = [
    ("fastgame", Rule::Freestyle, 20, [5, 120]),
    ("freestyle15", Rule::Freestyle, 15, [30, 180]),
    ("freestyle20", Rule::Freestyle, 20, [30, 180]),
    ("standard", Rule::Standard, 15, [30, 180]),
    ("renju", Rule::Renju, 15, [30, 180]),
    ("caro", Rule::Caro, 15, [30, 180]),
];
const FINAL_SECONDS: [u64; 2] = [300, 1000];

#[derive(Clone, Copy)]
pub struct League {
    pub rule: Rule,
    pub size: Size,
    pub turn_ms: u64,
    pub match_ms: u64,
}

impl FromStr for League {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let of_final = text.strip_suffix("-final");
        let (_, rule, side, seconds) = LEAGUES
            .into_iter()
            .find(|league| league.0 == of_final.unwrap_or(&text))
            .with_context(|| {
                format!(
                    "the leagues are {}, each also with -final",
                    LEAGUES.map(|league| league.0).join(", ")
                )
            })?;
        let [turn_ms, match_ms] = of_final
            .map_or(seconds, |_| FINAL_SECONDS)
            .map(|seconds| 1000 * seconds);
        Ok(Self {
            rule,
            size: Size::square(side)?,
            turn_ms,
            match_ms,
        })
    }
}
