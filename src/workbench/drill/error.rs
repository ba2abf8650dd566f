//! Why there can be no drill.

use crate::Color;

/// Why a drill cannot begin, or its progress cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrillError {
    /// The book has no good move for that side.
    #[error("it has no move for {0} to learn")]
    Nothing(Color),
    /// The book does not have the position to begin at.
    #[error("it does not have the position to begin at")]
    NoSuchPosition,
    /// The text is no drill's progress, for this reason.
    #[error("it is not a drill's progress, or is damaged: {0}")]
    Damaged(String),
    /// The progress has this version of the format.
    #[error("it has version {0} of the format, which needs a later Fivefold")]
    LaterVersion(u64),
}
