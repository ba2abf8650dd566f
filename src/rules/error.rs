//! What the rules can refuse.

use super::point::{MAX_SIDE, MIN_SIDE, Point};

/// Why a size, a name or a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text or numbers do not give a board of 5 to 25 points a side.
    #[error("'{0}' is not a board size: a side has {MIN_SIDE} to {MAX_SIDE} points")]
    BadSize(String),
    /// The text does not name a point.
    #[error("'{0}' is not a point such as h8 or 7,7")]
    BadPoint(String),
    /// The text does not name a rule.
    #[error("'{0}' is not a rule: use freestyle (0), standard (1), renju (4), caro-overline (8) or caro (9)")]
    BadRule(String),
    /// The text does not name a level.
    #[error("'{0}' is not a level: use 1 to 20, beginner, five-tuple, club, expert or max")]
    BadLevel(String),
    /// The text does not name a colour.
    #[error("'{0}' is neither black nor white")]
    BadColor(String),
    /// The text does not name a method of the solver.
    #[error("'{0}' is not a method: use fours, threats or any")]
    BadMethod(String),
    /// The point lies outside the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// The point is taken.
    #[error("{0} is occupied")]
    Occupied(Point),
    /// Renju forbids the point to Black. [`Error::foul`] says why.
    #[error("{0} is forbidden to Black")]
    Forbidden(Point),
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// A search was to leave out all the legal moves.
    #[error("every legal move is excluded")]
    AllExcluded,
    /// Swap2 has nothing to decide with this many stones on the board.
    #[error("swap2 takes 0, 3 or 5 stones, not {0}")]
    NotSwap2(usize),
}
