//! Puzzles: finding forced wins in games, setting them to a player, and printing them.
//!
//! A [`Finder`] takes a game and gives each [`Puzzle`] in it. [`Puzzle::of_mistake`] makes one of a reviewed
//! move that missed or allowed a forced win. A puzzle is stored as an ordinary record.
//!
//! ```
//! use std::ops::ControlFlow;
//!
//! use fivefold::puzzles::Finder;
//! use fivefold::{Game, Rule, Size, Weights, parse_moves};
//!
//! let moves = parse_moves("f8e8g8b13h8c13i6m2i7m3a1m4o15d13")?;
//! let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves)?;
//! for puzzle in Finder::new(Weights::default()).find(&game, || ControlFlow::Continue(())) {
//!     println!("{:?} in {}", puzzle.solution(), puzzle.to_tree().to_sgf());
//! }
//! # Ok::<(), fivefold::Error>(())
//! ```

mod answers;
mod attempt;
mod check;
mod finder;
mod grade;
mod missed;
mod parry;
mod puzzle;
mod record;
mod repeats;
mod sheet;
mod sift;
mod solution;
#[cfg(test)]
mod tests;

pub use finder::Finder;
pub use puzzle::{Goal, Puzzle};

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    attempt::{Attempt, AttemptError, Refutation, Status},
    check::Reply,
    grade::Grade,
    missed::Missed,
    repeats::Repeats,
    sheet::Sheet,
};
