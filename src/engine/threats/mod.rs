//! The position as the search sees it: what a stone on each empty point would threaten, kept up
//! to date move by move, and the wins and defences that follow from that without a search.

mod lines;
mod neighbours;
mod position;
mod set;
mod shape;
mod tactics;
mod threat;
mod zobrist;

pub(crate) use lines::{HALF_LINES, Line, half_line_cells, half_line_number, half_line_numbers};
pub(crate) use position::{Played, Position};
pub(crate) use set::PointSet;
pub(crate) use tactics::{Blocks, StaticResult};
pub(crate) use threat::Threat;
pub(crate) use zobrist::Key;

#[cfg(test)]
mod tests;
