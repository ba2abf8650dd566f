//! Puzzles: finding forced wins in games, setting them to a player, and printing them.
//!
//! A [`Finder`] takes a game and gives each [`Puzzle`] in it. An [`Attempt`] judges a player's moves
//! and defends, and a [`Sheet`] is a page to print. A puzzle is stored as an ordinary record.
//!
//! ```
//! use fivefold::puzzles::{Attempt, Puzzle, Status};
//! use fivefold::records::ReadOptions;
//! use fivefold::{Engine, GameTree, Level, Limits};
//!
//! let tree = GameTree::from_text("f8g8h8i6i7/e8i5a1a3o1/black", ReadOptions::default())?;
//! let mut attempt = Attempt::new(&Puzzle::all_in(&tree)?[0]);
//! let (mut engine, limits) = (Engine::new(Level::Max), Limits::default().nodes(20_000));
//! attempt.finish(&mut engine, &limits)?;
//! while let (Status::ToPlay, Some(&point)) = (attempt.status(), attempt.winning_line().first()) {
//!     attempt.play(point)?;
//!     attempt.finish(&mut engine, &limits)?;
//! }
//! # assert_ne!(attempt.status(), Status::Failed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod check;
mod finder;
mod grade;
mod puzzle;
mod record;
mod repeats;
mod sheet;
mod sift;
mod solution;
#[cfg(test)]
mod tests;

pub use attempt::{Attempt, AttemptError, Refutation, Status};
pub use check::Reply;
pub use finder::Finder;
pub use grade::Grade;
pub use puzzle::Puzzle;
pub use repeats::Repeats;
pub use sheet::Sheet;
