//! What a game in progress can refuse.

use crate::records::RecordError;
use crate::rules::opening::{OpeningError, OpeningRule};
use crate::rules::{Error, Foul, Point};

/// Why a game could not start, or something was refused. A refusal changes nothing.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The point is off the board or occupied.
    #[error(transparent)]
    Illegal(#[from] Error),
    /// Renju forbids the point to Black, for this reason.
    #[error("{0} is forbidden to Black: {1}")]
    Forbidden(Point, Foul),
    /// The opening rule refuses the board or the action.
    #[error(transparent)]
    Opening(#[from] OpeningError),
    /// The action belongs to an opening rule, and none is in force.
    #[error("no opening rule asks for that now")]
    NotInOpening,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The side that asks has done nothing that can be taken back.
    #[error("there is no move to take back")]
    NothingToUndo,
    /// Nobody has asked to take a move back.
    #[error("nothing was asked")]
    NotRequested,
    /// The game goes on already, or was decided on the board.
    #[error("there is no result to set aside")]
    NothingToReopen,
    /// The record cannot be played through.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The record did not open by the opening rule of the setup.
    #[error("the game did not open by the rule {0}")]
    OtherOpening(OpeningRule),
}
