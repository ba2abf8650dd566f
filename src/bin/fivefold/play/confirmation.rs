//! The questions that a game asks.

use std::fmt;

use fivefold::{Color, Level, Point};

/// Something that waits for a yes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    /// Put to the opponent of this side.
    Undo(Color),
    /// A move that the player has been warned of.
    Risk(Point),
    Resign,
    Restart,
    Quit,
    /// Against the level that the results suggest, if the opponent follows them.
    PlayAgain(Option<Level>),
}

impl fmt::Display for Confirmation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undo(color) => write!(f, "{}, may {color} take that move back?", !*color),
            Self::Risk(point) => write!(f, "Play {point} anyway?"),
            Self::Resign => f.write_str("Resign this game?"),
            Self::Restart => f.write_str("Throw this game away and restart?"),
            Self::Quit => f.write_str("Leave this game unfinished?"),
            Self::PlayAgain(None) => f.write_str("Play again?"),
            Self::PlayAgain(Some(level)) => write!(f, "Play again, against level {level}?"),
        }?;
        f.write_str(" (y/n)")
    }
}
