//! Learning a [`Book`](crate::book::Book) by heart.
//!
//! A [`Drill`] plays the opponent's moves and asks for the player's. Each position that it asks about is a card of
//! spaced repetition, and the [`Progress`] says when each is due. Times are in milliseconds since 1970.

mod error;
mod memory;
mod progress;
mod repertoire;
mod state;
#[cfg(test)]
mod tests;

pub use error::DrillError;
pub use memory::Memory;
pub use progress::Progress;
pub use repertoire::{MOST_POSITIONS, Scope};
pub use state::{Comment, Drill, Status, Tally};
