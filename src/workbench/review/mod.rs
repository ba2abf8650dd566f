//! The review of a game: each move's chances, the mistakes, and the wins that were let go.
//!
//! A [`Review`] does no searching itself. It gives out one [`Job`](crate::Job) for each position and
//! takes in its report, so that a front end can show progress, stop, or search on another thread.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use fivefold::review::Review;
//! use fivefold::{Engine, Game, Level, Limits, Rule, Size, parse_moves};
//!
//! let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a3j8a5c3")?)?;
//! let mut engine = Engine::new(Level::Max);
//! let mut review = Review::new(&game);
//! while let Some(job) = review.next_job(&Limits::default().nodes(1_000)) {
//!     review.accept(engine.run(&job, |_| ControlFlow::Continue(()))?);
//! }
//! assert!(review.moves()[6].lost_win.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod curve;
mod opening_stones;
mod page;
mod reviewed_move;
mod state;
#[cfg(test)]
mod tests;

pub use reviewed_move::ReviewedMove;
pub use state::Review;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{page::ReviewPage, reviewed_move::LostWin};
