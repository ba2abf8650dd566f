//! The levels of play. The weaker ones look less far ahead, and now and then overlook a threat.

use std::fmt;
use std::str::FromStr;

use crate::rules::Error;
use crate::support::text::excerpt;

/// How strongly the [`Engine`](crate::Engine) plays, weakest first. It prints and parses as `five-tuple`, `club`
/// and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// Does not look ahead, and often overlooks an open three.
    Beginner,
    /// The classic five-tuple scorer: it sees the whole board, but does not look ahead.
    FiveTuple,
    /// Looks a few moves ahead, and sometimes overlooks a threat.
    Club,
    /// Sees most combinations, and seldom overlooks a threat.
    Expert,
    /// Full strength.
    #[default]
    Max,
}

impl Level {
    const ALL: [Self; 5] = [Self::Beginner, Self::FiveTuple, Self::Club, Self::Expert, Self::Max];

    fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::FiveTuple => "five-tuple",
            Self::Club => "club",
            Self::Expert => "expert",
            Self::Max => "max",
        }
    }

    /// The most nodes for a move; `Some(0)` for no search at all.
    pub(super) fn nodes(self) -> Option<u64> {
        match self {
            Self::Beginner | Self::FiveTuple => Some(0),
            Self::Club => Some(600),
            Self::Expert => Some(150_000),
            Self::Max => None,
        }
    }

    /// How much worse than the best a move of the opening may score, and yet be chosen.
    pub(super) fn latitude(self) -> Option<i32> {
        match self {
            Self::Club => Some(90),
            Self::Expert => Some(60),
            Self::Beginner | Self::FiveTuple | Self::Max => None,
        }
    }

    /// The chances that it overlooks an open three, and the threat of a four-three.
    pub(super) fn lapses(self) -> Option<[f64; 2]> {
        match self {
            Self::Beginner => Some([0.4, 0.8]),
            Self::Club => Some([0.1, 0.3]),
            Self::Expert => Some([0.03, 0.1]),
            Self::FiveTuple | Self::Max => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or_else(|| Error::BadLevel(excerpt(text)))
    }
}
