//! The ladder of levels. A lower one looks less far ahead, and attends to less of the board.

use std::fmt;
use std::str::FromStr;

use crate::rules::Error;
use crate::support::text::excerpt;

/// How strongly the [`Engine`](crate::Engine) plays: a number from 1 to 20, or one of five names. It prints and
/// parses as `7`, `club`, `five-tuple` and so on.
///
/// A name plays as its number does, but is not equal to it, since it prints as the name. Compare
/// [numbers](Level::number).
///
/// ```
/// use fivefold::Level;
///
/// assert_eq!(Level::new(7)?, "7".parse()?);
/// assert_eq!(Level::Max.number(), Some(20));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Level 6, which does not look ahead.
    Beginner,
    /// The classic five-tuple scorer: it sees the whole board, but does not look ahead. It has no number.
    FiveTuple,
    /// Level 13, which looks a few moves ahead.
    Club,
    /// Level 19, which sees most combinations.
    Expert,
    /// Level 20: full strength.
    #[default]
    Max,
    /// One of the [ladder](Level::LADDER), from [`Level::new`].
    #[non_exhaustive]
    Numbered(u8),
}

/// How a level finds its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// The classic scorer.
    FiveTuple,
    /// As that scorer, but it counts only the rows that take no more than this much effort to notice.
    Glance { attention: u32 },
    /// A search of these `nodes`, over the moves that threats call for and the `breadth` best at a glance.
    Search { breadth: usize, nodes: u64 },
    /// The whole search, within the caller's limits.
    Full,
}

const ALL_MOVES: usize = usize::MAX;

/// Matches between neighbours set these, with `scripts/measure_rungs.py`.
const STYLES: [Style; 20] = [
    Style::glance(7),
    Style::glance(9),
    Style::glance(10),
    Style::glance(14),
    Style::glance(16),
    Style::glance(21),
    Style::glance(32),
    Style::search(1, 1),
    Style::search(2, 1),
    Style::search(3, 30),
    Style::search(5, 60),
    Style::search(10, 100),
    Style::search(ALL_MOVES, 250),
    Style::search(ALL_MOVES, 700),
    Style::search(ALL_MOVES, 2_000),
    Style::search(ALL_MOVES, 6_000),
    Style::search(ALL_MOVES, 18_000),
    Style::search(ALL_MOVES, 50_000),
    Style::search(ALL_MOVES, 150_000),
    Style::Full,
];

impl Style {
    const fn glance(attention: u32) -> Self {
        Self::Glance { attention }
    }

    const fn search(breadth: usize, nodes: u64) -> Self {
        Self::Search { breadth, nodes }
    }
}

impl Level {
    /// Levels 1 to 20, in that order.
    pub const LADDER: [Self; 20] = {
        let mut ladder = [Self::Max; 20];
        let mut index = 0;
        while index < ladder.len() {
            ladder[index] = Self::Numbered(index as u8 + 1);
            index += 1;
        }
        ladder
    };

    pub(super) const TOP: u8 = Self::LADDER.len() as u8;
    const NAMED: [Self; 5] = [Self::Beginner, Self::FiveTuple, Self::Club, Self::Expert, Self::Max];

    /// The level with this number.
    ///
    /// # Errors
    /// Unless it is from 1 to 20.
    pub fn new(number: u8) -> Result<Self, Error> {
        match number {
            1..=Self::TOP => Ok(Self::Numbered(number)),
            _ => Err(Error::BadLevel(number.to_string())),
        }
    }

    /// Its place on the ladder. Only `five-tuple` has none.
    #[must_use]
    pub fn number(self) -> Option<u8> {
        (self != Self::FiveTuple).then_some(self.nearest_number())
    }

    /// The number of the level that is nearest in strength.
    pub(super) fn nearest_number(self) -> u8 {
        match self {
            Self::Beginner => 6,
            Self::FiveTuple => 7,
            Self::Club => 13,
            Self::Expert => 19,
            Self::Max => Self::TOP,
            Self::Numbered(number) => number,
        }
    }

    /// Whether it is level 20, by number or by name.
    #[must_use]
    pub fn is_full_strength(self) -> bool {
        self.style() == Style::Full
    }

    pub(super) fn style(self) -> Style {
        self.number()
            .map_or(Style::FiveTuple, |number| STYLES[usize::from(number) - 1])
    }

    /// The most nodes for a move; `Some(0)` for no search at all.
    pub(super) fn nodes(self) -> Option<u64> {
        match self.style() {
            Style::FiveTuple | Style::Glance { .. } => Some(0),
            Style::Search { nodes, .. } => Some(nodes),
            Style::Full => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Beginner => f.pad("beginner"),
            Self::FiveTuple => f.pad("five-tuple"),
            Self::Club => f.pad("club"),
            Self::Expert => f.pad("expert"),
            Self::Max => f.pad("max"),
            Self::Numbered(number) => f.pad(&number.to_string()),
        }
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_meant = |level: &Self| level.to_string().eq_ignore_ascii_case(text.trim());
        let mut levels = Self::LADDER.into_iter().chain(Self::NAMED);
        levels.find(is_meant).ok_or_else(|| Error::BadLevel(excerpt(text)))
    }
}
