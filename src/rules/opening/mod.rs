//! The opening rules of tournaments: who must do what next, until normal play begins.
//!
//! ```
//! use fivefold::opening::{Action, Opening, OpeningRule, Phase};
//! use fivefold::{Color, Game, Rule, Size};
//!
//! let game = Game::new(Rule::Standard, Size::default());
//! let mut opening = Opening::start(OpeningRule::Swap3, game)?;
//! for word in ["h8", "j10", "c3"] {
//!     opening.apply(word.parse()?)?;
//! }
//! assert_eq!(opening.turn(), Some((Color::White, Phase::Choose(None))));
//! opening.apply(Action::Swap)?;
//! assert_eq!((opening.turn(), opening.opener()), (None, Color::White));
//! # Ok::<(), fivefold::opening::OpeningError>(())
//! ```

mod error;
mod names;
mod phase;
mod rule;
mod stage;
mod state;
#[cfg(test)]
mod tests;

pub use error::OpeningError;
pub use phase::{Action, Phase, Zone};
pub use rule::OpeningRule;
pub(crate) use rule::{ADDING_TWO, OFFERING, Turn};
pub use state::Opening;

// For this package's own front ends.
#[doc(hidden)]
pub use names::RenjuOpening;
