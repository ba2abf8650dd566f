//! What happens in a game, for a front end to tell.

use std::fmt;

use crate::rules::opening::{Action, Phase};
use crate::rules::{Color, Outcome, Point};

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Termination {
    /// The winner made a winning row.
    Five,
    /// No point is empty.
    FullBoard,
    /// Every empty point is forbidden to Black.
    NoLegalMove,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The record that the game was resumed from gives the result, for some other reason or none.
    Recorded,
}

/// Something that has happened. A colour is the one that the player had at that moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A move of normal play.
    Played(Color, Point),
    /// A player placed a stone of the opening, of either colour.
    Placed(Color, Point),
    /// A player offered a fifth move.
    Offered(Color, Point),
    /// A player kept one of the offers.
    Kept(Color, Point),
    /// A player took the other colour.
    Swapped(Color),
    /// A player declined to swap.
    Stayed(Color),
    /// A player of swap2 chose to place two more stones.
    AddedTwo(Color),
    /// A player said how many fifth moves are to be offered.
    Declared(Color, usize),
    /// This side wants its last move back, and waits for the other's consent.
    UndoRequested(Color),
    /// This side's request was refused.
    UndoRefused(Color),
    /// These stones were taken back, the latest first, with whatever the opening had settled since. If the game
    /// had ended, it goes on.
    TakenBack(Vec<Point>),
    /// A result that was not reached on the board was set aside.
    Reopened,
    /// The game ended.
    Ended(Outcome, Termination),
}

impl Event {
    /// What it is for the player of `color` to do `action` in a `phase` of the opening.
    pub(super) fn of_opening(color: Color, phase: Phase, action: Action) -> Self {
        match (action, phase) {
            (Action::Point(point), Phase::Offer) => Self::Offered(color, point),
            (Action::Point(point), Phase::Keep) => Self::Kept(color, point),
            (Action::Point(point), _) => Self::Placed(color, point),
            (Action::Swap, _) => Self::Swapped(color),
            (Action::Stay, _) => Self::Stayed(color),
            (Action::AddTwo, _) => Self::AddedTwo(color),
            (Action::Declare(count), _) => Self::Declared(color, count),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Played(color, point) => write!(f, "{color} plays {point}"),
            Self::Placed(color, point) => write!(f, "{color} places {point}"),
            Self::Offered(color, point) => write!(f, "{color} offers {point}"),
            Self::Kept(color, point) => write!(f, "{color} keeps {point}"),
            Self::Swapped(color) => write!(f, "{color} swaps, and has {} now", !color),
            Self::Stayed(color) => write!(f, "{color} stays"),
            Self::AddedTwo(color) => write!(f, "{color} adds two stones"),
            Self::Declared(color, count) => write!(f, "{color} declares {count}"),
            Self::UndoRequested(color) => write!(f, "{color} asks to take a move back"),
            Self::UndoRefused(color) => write!(f, "{} refuses", !color),
            Self::TakenBack(_) => f.write_str("Taken back"),
            Self::Reopened => f.write_str("The result is set aside, and the game goes on"),
            Self::Ended(Outcome::Win(winner), Termination::Resignation) => write!(f, "{} resigns", !winner),
            Self::Ended(Outcome::Win(winner), Termination::Time) => write!(f, "{} has run out of time", !winner),
            Self::Ended(outcome, _) => outcome.fmt(f),
        }
    }
}
