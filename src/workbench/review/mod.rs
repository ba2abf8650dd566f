//! The review of a game: each move's chances, and the mistakes with their reasons.
//!
//! A [`Review`] does no searching itself. It gives out one [`Job`](crate::Job) after another and
//! takes in their reports, so that a front end can show progress, stop, or search on another thread.
//! An [`Explanation`] says what any move does, and a [`Danger`] why one loses at once.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use fivefold::review::{Reason, Review};
//! use fivefold::{Engine, Game, Level, Limits, Rule, Size, parse_moves};
//!
//! let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a3j8a5c3")?)?;
//! let mut engine = Engine::new(Level::Max);
//! let mut review = Review::new(&game);
//! while let Some(job) = review.next_job(&Limits::default().nodes(1_000)) {
//!     review.accept(engine.run(&job, |_| ControlFlow::Continue(()))?);
//! }
//! let last = &review.moves()[6];
//! assert_eq!(last.mistake.as_ref().map(|mistake| mistake.reason), Some(Reason::MissedWin));
//! println!("{last}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(super) mod card;
mod comparison;
mod curve;
mod explanation;
mod line;
mod mistake;
mod opening_stones;
mod oversight;
mod page;
mod reviewed_move;
mod sentences;
mod state;
mod tactic;
#[cfg(test)]
mod tests;
mod words;

pub use explanation::{Danger, Explanation};
pub(crate) use mistake::MISTAKE;
pub use mistake::{Grade, Mistake, Reason};
pub(crate) use opening_stones::stones_under;
pub use reviewed_move::ReviewedMove;
pub use state::Review;
pub use tactic::{Tactic, TacticKind};

// For this package's own front ends.
#[doc(hidden)]
pub use self::{page::ReviewPage, reviewed_move::LostWin};
