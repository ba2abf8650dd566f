//! The rules of the five leagues, written to be obvious rather than fast.

mod board;
mod cell;
mod color;
mod diagram;
mod error;
mod foul;
mod game;
#[cfg(feature = "tools")]
mod names;
mod notation;
mod opening;
mod point;
mod procedure;
mod rule;
mod size;
pub(crate) mod symmetry;

pub(crate) use board::Board;
pub(crate) use cell::Cell;
pub use color::Color;
pub(crate) use diagram::Diagram;
#[cfg(feature = "tools")]
pub(crate) use diagram::{Rows, column_letter, is_star};
pub use error::Error;
pub use game::{Game, Outcome};
#[cfg(feature = "tools")]
pub(crate) use names::opening_name;
pub(crate) use notation::parse_moves;
pub(crate) use opening::random_opening;
#[cfg(feature = "train")]
pub(crate) use point::MAX_SIDE;
pub use point::Point;
pub(crate) use point::{Direction, GRID};
pub(crate) use procedure::{Act, Duty, Opening, OpeningRule, Zone};
pub use rule::Rule;
pub use size::Size;
pub(crate) use symmetry::Symmetry;

#[cfg(test)]
pub(crate) mod testing;
