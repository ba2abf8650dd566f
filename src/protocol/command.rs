//! What a manager can ask for.

use super::yixin;
use crate::rules::{Point, Size};

/// Whose a stone is. The protocol never speaks of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Swap2Board(Vec<Point>),
    Takeback(Point),
    Play(Point),
    /// A key in lower case, and its value.
    Info(String, String),
    About,
    Stop,
    End,
    Yixin(yixin::Command),
    /// A known command that cannot be read, and why.
    Malformed(String),
    Unknown(String),
}
