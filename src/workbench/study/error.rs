//! What a study refuses.

use crate::records::RecordError;
use crate::records::database::DatabaseError;
use crate::rules::Error;

/// Why a step or an edit was refused. Nothing has changed then.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StudyError {
    /// The rules do not allow the move, or the point is off the board.
    #[error(transparent)]
    Illegal(#[from] Error),
    /// The line is not legal, the node is not in the tree, or a text is no record.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The database cannot hold it.
    #[error(transparent)]
    Database(#[from] DatabaseError),
    /// Pasted text has set-up stones, which are no line of moves.
    #[error("a set-up cannot be pasted: place its stones instead")]
    PastedSetUp,
    /// The root cannot be deleted.
    #[error("the start cannot be deleted")]
    DeletingTheStart,
    /// The symmetry would take the board to one of another shape.
    #[error("only a square board can be turned")]
    NotSquare,
    /// The proof is of another position.
    #[error("the proof is of another position")]
    OtherPosition,
    /// The answer is to a job that neither solves nor looks for defences.
    #[error("only the solver's answers can be added")]
    NotFromTheSolver,
    /// A database has no place for passes, set-ups, marks, details or an order of variations.
    #[error("a database holds only moves, comments and board texts")]
    NotInADatabase,
    /// No edit is left to undo.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// Nothing has been undone since the last edit.
    #[error("there is nothing to redo")]
    NothingToRedo,
}
