//! The rules of the five leagues, written to be obvious rather than fast.

mod board;
mod color;
mod error;
mod foul;
mod game;
mod point;
mod rule;
mod size;

pub(crate) use board::{Board, Cell};
pub use color::Color;
pub use error::Error;
pub use game::{Game, Outcome};
pub use point::Point;
pub(crate) use point::{Direction, GRID, parse_moves};
pub use rule::Rule;
pub use size::Size;

#[cfg(test)]
pub(crate) mod testing;
