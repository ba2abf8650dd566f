//! What an opening rule asks of a player, and what the player answers.

use std::fmt;

use crate::rules::{Point, Size};

/// What a player does. It reads and prints as `h8`, `swap`, `stay`, `add` or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Places, offers or keeps a stone, as the [`Phase`] asks.
    Point(Point),
    /// Exchanges the players' colours.
    Swap,
    /// Keeps the players' colours.
    Stay,
    /// In swap2, goes on to place two more stones, after which the opponent chooses.
    AddTwo,
    /// Says how many fifth moves are to be offered.
    Declare(usize),
}

/// What is asked of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// To place the next stone, which need not be of the player's own colour.
    Place(Zone),
    /// To swap or stay, or else to take this third way.
    Choose(Option<Action>),
    /// To declare a number of fifth moves, from one to this.
    Declare(usize),
    /// To offer a fifth move.
    Offer,
    /// To keep one of the offers.
    Keep,
}

/// Where a stone may go, by the number of lines between it and the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Zone {
    /// Any point.
    Anywhere,
    /// At this distance or less: 1 is the central 3x3.
    Within(usize),
    /// Farther than this distance.
    Beyond(usize),
}

impl Zone {
    /// Whether `point` lies in the zone, on a board of `size`.
    #[must_use]
    pub fn contains(self, size: Size, point: Point) -> bool {
        let centre = size.centre();
        let distance = point.x().abs_diff(centre.x()).max(point.y().abs_diff(centre.y()));
        match self {
            Self::Anywhere => true,
            Self::Within(most) => distance <= most,
            Self::Beyond(least) => distance > least,
        }
    }
}

impl From<Point> for Action {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Swap => f.write_str("swap"),
            Self::Stay => f.write_str("stay"),
            Self::AddTwo => f.write_str("add"),
            Self::Declare(count) => count.fmt(f),
        }
    }
}

/// The words that follow "Black is to".
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(zone) => write!(f, "place a stone {zone}"),
            Self::Choose(None) => f.write_str("say swap or stay"),
            Self::Choose(Some(Action::AddTwo)) => f.write_str("say swap, stay, or add for two more stones"),
            Self::Choose(Some(count)) => write!(f, "say swap, stay, or {count} to offer {count} fifth moves"),
            Self::Declare(most) => write!(f, "say how many fifth moves, 1 to {most}"),
            Self::Offer => f.write_str("offer a fifth move"),
            Self::Keep => f.write_str("keep one of the offers"),
        }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |distance: usize| distance.saturating_mul(2).saturating_add(1);
        match *self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Within(0) => f.write_str("in the centre"),
            Self::Within(distance) => write!(f, "within the central {0}x{0}", side(distance)),
            Self::Beyond(distance) => write!(f, "outside the central {0}x{0}", side(distance)),
        }
    }
}
