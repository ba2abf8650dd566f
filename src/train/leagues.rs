//! The rules and boards that self-play and tuning are played on.

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random::Random;
use crate::rules::MAX_SIDE;
use crate::{Rule, Size};

/// The leagues and their shares of the games. A side of 0 stands for any size.
const LEAGUES: [(Rule, usize, u32); 7] = [
    (Rule::Freestyle, 15, 18),
    (Rule::Freestyle, 20, 20),
    (Rule::Freestyle, 0, 3),
    (Rule::Standard, 15, 19),
    (Rule::Renju, 15, 28),
    (Rule::Caro, 15, 8),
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
