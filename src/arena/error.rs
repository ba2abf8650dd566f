//! What can keep a match from being played.

/// Why a match cannot begin or go on, or why there are no more openings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board has no more balanced openings than these.
    #[error("found only {0} different balanced openings")]
    TooFewOpenings(usize),
}
