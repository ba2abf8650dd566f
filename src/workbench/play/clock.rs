//! What a side's clock shows.

use std::time::Duration;

/// The time that a side has left under each limit, where the game has that limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLeft {
    /// For the present move.
    pub turn: Option<Duration>,
    /// For the rest of the game.
    pub game: Option<Duration>,
}

impl TimeLeft {
    /// The time until the first of them runs out.
    #[must_use]
    pub fn least(self) -> Option<Duration> {
        self.turn.into_iter().chain(self.game).min()
    }
}
