//! The rules and boards that self-play and tuning are played on.

use std::fmt;

use anyhow::Result;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::episode::Episode;
use crate::arena::Book;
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

/// A league in which networks are judged.
#[derive(Clone, Copy)]
pub struct League {
    rule: Rule,
    side: usize,
    book: &'static str,
}

pub const FREESTYLE_20: League = League {
    rule: Rule::Freestyle,
    side: 20,
    book: include_str!("../../books/freestyle20.txt"),
};
const RENJU: League = League {
    rule: Rule::Renju,
    side: 15,
    book: include_str!("../../books/renju.txt"),
};

/// The leagues of the yardstick and the gate.
pub const JUDGED: [League; 2] = [FREESTYLE_20, RENJU];

impl League {
    pub fn holds(self, episode: &Episode) -> bool {
        episode.rule == self.rule && Size::square(self.side).is_ok_and(|size| size == episode.size)
    }

    pub fn book(self) -> Result<Book> {
        Ok(Book::parse(self.book, self.rule, Size::square(self.side)?)?)
    }
}

impl fmt::Display for League {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rule, self.side)
    }
}
