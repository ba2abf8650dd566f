//! The rules of the five leagues, written to be obvious rather than fast.

mod board;
mod cell;
mod color;
mod error;
pub(crate) mod five_tuple;
mod foul;
mod game;
mod notation;
pub mod opening;
mod point;
mod random_opening;
mod rule;
mod size;
pub(crate) mod symmetry;

pub(crate) use board::Board;
pub(crate) use cell::Cell;
pub use color::Color;
pub use error::Error;
pub use foul::{Foul, FoulKind};
pub use game::{Game, Outcome};
pub use notation::parse_moves;
pub use point::Point;
pub(crate) use point::{Direction, GRID, MAX_SIDE};
pub(crate) use random_opening::random_opening;
pub use rule::Rule;
pub use size::Size;
pub use symmetry::Symmetry;

#[cfg(test)]
pub(crate) mod testing;
