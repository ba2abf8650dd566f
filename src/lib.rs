//! A gomoku, renju and caro engine.
//!
//! Most people want the programs `pbrain-fivefold` and `fivefold`. The library is the small core
//! that they share: a [`Game`] that knows the rules, and an [`Engine`] that chooses moves. A
//! [`Request`] asks it for more: several lines, a [`Report`] after each depth, or a stop from another
//! thread. The folder `examples` has two whole programs.
//!
//! ```
//! use fivefold::{Engine, Game, Level, Limits, Rule, Size};
//!
//! let mut game = Game::new(Rule::Standard, Size::square(15)?);
//! game.play("h8".parse()?)?;
//!
//! let mut engine = Engine::new(Level::Max);
//! let choice = engine.choose(&game, &Limits::default().nodes(5_000))?;
//! game.play(choice.point)?;
//! assert_eq!(game.undo(), Some(choice.point));
//! # Ok::<(), fivefold::Error>(())
//! ```

// Each group imports only from the groups above it.
mod clock;
mod prefetch;
mod random;
mod slices;
pub mod text;

mod rules;

mod five_tuple;
pub mod opening;
pub mod proof;
pub mod records;
mod threats;

pub mod diagram;
mod eval;

mod search;
mod solver;

mod engine;

pub mod database;
pub mod play;
pub mod review;
pub mod study;

#[cfg(not(target_family = "wasm"))]
pub mod files;

#[cfg(feature = "tools")]
pub mod arena;
#[cfg(not(target_family = "wasm"))]
mod protocol;
#[cfg(feature = "tools")]
mod tools;

#[cfg(feature = "train")]
mod train;

pub use engine::*;
pub use eval::WeightsError;
pub use proof::{Defence, Flaw, Proof};
pub use records::{GameTree, Node, NodeId, RecordError, Step};
pub use rules::*;
pub use search::{Pv, Report, Score};
pub use solver::{Method, Solution};

/// The entry points of this package's own programs. They are no part of the library.
#[doc(hidden)]
pub mod programs {
    #[cfg(not(target_family = "wasm"))]
    pub use crate::protocol::main as brain;
    #[cfg(feature = "tools")]
    pub use crate::tools::main as tools;
    #[cfg(feature = "train")]
    pub use crate::train::main as train;
}
