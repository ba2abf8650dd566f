//! Pictures of a position, as text and as SVG.

mod grid;

pub use grid::{BadRows, Rows, column_letter, is_star};
