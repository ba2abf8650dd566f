//! A gomoku, renju and caro engine.

// Imports point one way, from the bottom of this list towards the top.
mod cache;
#[cfg(feature = "tools")]
mod files;
mod rules;
mod text;

mod five_tuple;
mod threats;

mod eval;

mod search;

mod engine;

mod protocol;
#[cfg(feature = "tools")]
mod tools;

#[cfg(feature = "train")]
mod train;

pub use engine::{Choice, Engine, Level, Limits};
pub use rules::{Color, Error, Game, Outcome, Point, Rule, Size};
pub use search::Score;

/// The entry points of this package's own programs. They are not part of the library.
#[doc(hidden)]
pub mod programs {
    pub use crate::protocol::main as brain;
    #[cfg(feature = "tools")]
    pub use crate::tools::main as tools;
    #[cfg(feature = "train")]
    pub use crate::train::main as train;
}
