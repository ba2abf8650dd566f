//! A gomoku, renju and caro engine.
//!
//! Most people want the programs `pbrain-fivefold` and `fivefold`. The library is their core. It starts with
//! a [`Game`] that knows the rules, and an [`Engine`] that chooses moves:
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
//!
//! | To | Use |
//! |---|---|
//! | ask for several lines, or a [`Report`] after each depth | [`Request`] |
//! | think in the background or in slices, and stop at any time | [`Job`], [`Runner`], [`SlicedJob`] |
//! | label positions with a value and a policy | [`Evaluation`] |
//! | prove a win by VCF, VCT or any moves | [`Solver`], [`proof`] |
//! | keep a game's turns, opening rule and clocks | [`play`], [`opening`] |
//! | read, edit, write and draw games | [`records`], [`diagram`] |
//! | store positions, and search with what is stored | [`database`] |
//! | judge a game, search a collection, or find puzzles | [`review`], [`explore`], [`puzzles`] |
//! | prepare openings, and prove deep wins | [`deepen`] |
//!
//! None of these opens a file or prints, and all but the `Runner` build for WebAssembly. On other targets,
//! `files` opens and saves, and `arena` plays matches. The folder `examples` has whole programs.
//!
//! These pages are the API. Whatever else is public serves the terminal, the browser app and the Python package,
//! and may change in any release.

// Each group imports only from the groups above it.
mod support;

mod rules;

mod engine;

pub mod records;

mod workbench;

#[cfg(not(target_family = "wasm"))]
pub mod files;

#[cfg(feature = "tools")]
pub mod arena;
#[cfg(not(target_family = "wasm"))]
mod protocol;

#[cfg(feature = "train")]
mod train;

pub use engine::Evaluation;
pub use engine::GameResult;
pub use engine::eval::WeightsError;
pub use engine::proof::{self, Defence, Flaw, Proof};
pub use engine::search::{Pv, Report, Score};
pub use engine::solver::{Method, Solution};
pub use engine::{Answer, Choice, Engine, Job, Level, Limits, Progress, Request, SlicedJob, Solver, Swap2, Weights};
#[cfg(not(target_family = "wasm"))]
pub use engine::{JobError, JobHandle, Runner};
pub use records::{GameTree, Node, NodeId, RecordError, Step, database, diagram};
pub use rules::{Color, Error, Foul, FoulKind, Game, Outcome, Point, Rule, Size, opening, parse_moves};
pub use workbench::{deepen, explore, play, puzzles, review};

// What is hidden, here and in the modules, is public only for this package's own front ends.
#[doc(hidden)]
pub use {
    rules::Symmetry,
    support::text,
    workbench::{advice, book, pupil, study},
};

#[cfg(feature = "drill")]
#[doc(hidden)]
pub use workbench::drill;

/// The entry points of this package's own programs. They are no part of the library.
#[doc(hidden)]
pub mod programs {
    pub use crate::engine::bench::run as bench;

    #[cfg(not(target_family = "wasm"))]
    pub use crate::protocol::{main as brain, serve_player};

    #[cfg(feature = "train")]
    pub use crate::train::main as train;
}

#[cfg(feature = "tools")]
#[doc(hidden)]
pub use support::parallel::{map_in_order, threads};
