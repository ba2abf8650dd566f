//! What the rules can refuse.

use std::fmt;

use super::{Point, Size};

/// Why a size, a name or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text or numbers do not give a board of 5 to 25 points a side.
    BadSize(String),
    /// The text does not name a point.
    BadPoint(String),
    /// The text does not name a rule.
    BadRule(String),
    /// The text does not name a level.
    BadLevel(String),
    /// The point lies outside the board.
    OffBoard(Point),
    /// The point is taken.
    Occupied(Point),
    /// Renju forbids the point to Black.
    Forbidden(Point),
    /// The game has ended.
    GameOver,
}

impl Error {
    /// The start of some outside text, short enough to repeat in a message.
    pub(crate) fn excerpt(text: &str) -> String {
        const LONGEST: usize = 40;
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let mut excerpt: String = text.chars().take(LONGEST).map(printable).collect();
        if text.chars().nth(LONGEST).is_some() {
            excerpt.push_str("...");
        }
        excerpt
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSize(text) => {
                write!(f, "'{text}' is not a board size: a side has {} to {} points", Size::MIN_SIDE, Size::MAX_SIDE)
            }
            Self::BadPoint(text) => write!(f, "'{text}' is not a point such as h8 or 7,7"),
            Self::BadRule(text) => write!(
                f,
                "'{text}' is not a rule: use freestyle (0), standard (1), renju (4), \
                 caro-overline (8) or caro (9)"
            ),
            Self::BadLevel(text) => write!(f, "'{text}' is not a level: use beginner, five-tuple, club, expert or max"),
            Self::OffBoard(point) => write!(f, "{point} is off the board"),
            Self::Occupied(point) => write!(f, "{point} is occupied"),
            Self::Forbidden(point) => write!(f, "{point} is forbidden to Black"),
            Self::GameOver => f.write_str("the game is over"),
        }
    }
}

impl std::error::Error for Error {}
