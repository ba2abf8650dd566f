//! What an opening rule can refuse.

use super::{Phase, Zone};
use crate::rules::{Color, Error, Point, Size};

/// Why an opening could not begin, or an action was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OpeningError {
    /// The text does not name an opening rule.
    #[error(
        "'{0}' is not an opening rule: use swap2, soosyrv-8, taraguchi-10, yamaguchi, rif, swap, swap-3, pro or long-pro"
    )]
    BadRule(String),
    /// The text does not name an action.
    #[error("'{0}' is not a point, a number, swap, stay or add")]
    BadAction(String),
    /// The opening rule is one of renju's, and the board has another size.
    #[error("that opening rule is played on 15x15")]
    NeedsRenjuBoard,
    /// The board has no room for the stone that must lie far from the centre.
    #[error("a board of {0} is too small for this opening rule")]
    BoardTooSmall(Size),
    /// The game has stones, or White is to move.
    #[error("an opening rule starts from the empty board, with Black to move")]
    NotEmpty,
    /// The stones of a position cannot have been placed in turn.
    #[error("the stones are not those of Black and White moving in turn")]
    NotInTurn,
    /// The number of fifth moves has been declared before these stones, and is not given.
    #[error("the number of fifth moves that has been declared is missing")]
    Undeclared,
    /// Normal play has begun.
    #[error("the opening is over")]
    Over,
    /// The stone must lie in this zone.
    #[error("{0} is not {1}")]
    OutsideZone(Point, Zone),
    /// The first point is the same as the second, an earlier offer, by the symmetry of the stones.
    #[error("{0} is the same as {1}, which has been offered")]
    SymmetricOffer(Point, Point),
    /// Only an offered point can be kept.
    #[error("{0} has not been offered")]
    NotOffered(Point),
    /// This player has something else to do.
    #[error("{0} is to {1}")]
    WrongPhase(Color, Phase),
    /// The rules of the game refuse the point.
    #[error(transparent)]
    Illegal(#[from] Error),
}
