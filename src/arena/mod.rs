//! Matches between Gomocup engines, their statistics, and balanced openings to play them from.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use fivefold::arena::{EngineConfig, Event, Match, Settings};
//!
//! let engines = vec![EngineConfig::new("./pbrain-new", None)?, EngineConfig::new("./pbrain-old", None)?];
//! let mut settings = Settings::default();
//! settings.games = 20;
//!
//! let mut tournament = Match::new(engines, settings)?;
//! tournament.run(&AtomicBool::new(false), |event, standings| {
//!     if let Event::Finished(game) = event {
//!         println!("game {}: {game}", standings.games());
//!     }
//! })?;
//! println!("{:?}", tournament.standings().tally(0, 1).pairs.elo());
//! # Ok::<(), fivefold::arena::Error>(())
//! ```

mod adjudication;
mod archive;
mod book;
mod engine_config;
mod error;
mod fault;
mod generator;
mod journal;
mod journal_line;
mod league;
mod log;
mod names;
mod opening_source;
mod pgn;
mod played;
mod player;
mod process;
mod program;
mod questions;
pub(crate) mod rating;
mod referee;
mod schedule;
mod settings;
mod sprt;
mod standings;
mod statistics;
mod stopwatch;
mod terms;
#[cfg(test)]
mod tests;
mod tournament;

pub use adjudication::{DrawAdjudication, WinAdjudication};
pub use engine_config::{EngineConfig, Restart};
pub use error::Error;
pub use played::Played;
pub use settings::Settings;
pub use standings::{Standings, Tally};
pub use tournament::{Event, Match};

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    book::{Book, BookError},
    engine_config::Allowance,
    error::{Change, MissingQuestion},
    fault::{Fault, FaultKind},
    generator::Generator,
    league::League,
    process::withheld_variables,
    rating::{Elo, HeadToHead, RatingError, fit_ratings},
    settings::Openings,
    sprt::{Hypothesis, Sprt},
    standings::Standing,
    statistics::Pairs,
};
