//! Pictures of a position, as text and as SVG.
//!
//! ```
//! use fivefold::diagram::Diagram;
//! use fivefold::{Game, Rule, Size, parse_moves};
//!
//! let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8 i9 g8")?)?;
//! let diagram = Diagram::new(&game).numbered_from(2).label("i8".parse()?, "A").crop_to_stones(0);
//! assert_eq!(diagram.to_string(), "   g  h  i\n 9 .  .  2 \n 8 3  X  A ");
//! assert!(diagram.svg().starts_with("<svg"));
//! # Ok::<(), fivefold::Error>(())
//! ```

mod canvas;
mod chart;
mod content;
mod grid;
pub(crate) mod page;
mod svg;
#[cfg(test)]
mod tests;
mod text;

pub use content::Diagram;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    chart::chart,
    grid::{BadRows, Rows, column_letter, is_star},
};
