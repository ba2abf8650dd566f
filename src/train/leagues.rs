//! The rules and boards that self-play and tuning are played on.

use std::fmt;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::game_record::GameRecord;
use crate::rules::MAX_SIDE;
use crate::support::random::Random;
use crate::{Rule, Size};

/// The leagues and their shares of the games. A side of 0 stands for any size.
const LEAGUES: [(Rule, usize, u32); 7] = [
    (Rule::Freestyle, 15, 14),
    (Rule::Freestyle, 20, 24),
    (Rule::Freestyle, 0, 3),
    (Rule::Standard, 15, 14),
    (Rule::Renju, 15, 27),
    (Rule::Caro, 15, 14),
    (Rule::CaroOverline, 15, 4),
];

/// A random league, of the `only` rule if there is one.
pub fn choose(only: Option<Rule>, rng: &mut Random) -> Result<(Rule, Size)> {
    let &(rule, side, _) = LEAGUES.choose_weighted(rng, |league| {
        league.2 * u32::from(only.is_none_or(|rule| rule == league.0))
    })?;
    let mut side = || {
        if side == 0 {
            rng.random_range(7..=MAX_SIDE)
        } else {
            side
        }
    };
    Ok((rule, Size::new(side(), side())?))
}

/// A league in which networks are judged.
#[derive(Clone, Copy)]
pub struct League {
    pub rule: Rule,
    side: usize,
}

/// The leagues of the validation set.
pub const MEASURED: [League; 5] = [
    League::new(Rule::Freestyle, 20),
    League::new(Rule::Renju, 15),
    League::new(Rule::Freestyle, 15),
    League::new(Rule::Standard, 15),
    League::new(Rule::Caro, 15),
];
/// The leagues of the gate. Their games are the least often drawn, and so say the most.
pub const GATED: [League; 2] = [MEASURED[0], MEASURED[1]];

impl League {
    const fn new(rule: Rule, side: usize) -> Self {
        Self { rule, side }
    }

    pub fn size(self) -> Size {
        Size::square(self.side).expect("a league has a legal size")
    }

    pub fn holds(self, record: &GameRecord) -> bool {
        record.rule == self.rule && record.size == self.size()
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rule, self.side)
    }
}
