//! Matches between Gomocup engines, their statistics, and balanced openings to play them from.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! use fivefold::arena::{Entrant, Event, Match, Settings};
//!
//! let entrants = vec![Entrant::new("./pbrain-new", None)?, Entrant::new("./pbrain-old", None)?];
//! let mut settings = Settings::default();
//! settings.games = 20;
//!
//! let mut contest = Match::new(entrants, settings)?;
//! contest.run(&AtomicBool::new(false), |event, standings| {
//!     if let Event::Finished(game) = event {
//!         println!("game {}: {game}", standings.games());
//!     }
//! })?;
//! println!("{:?}", contest.standings().tally(0, 1).pairs.elo());
//! # Ok::<(), fivefold::arena::Error>(())
//! ```

mod archive;
mod book;
mod contest;
mod entrant;
mod entry;
mod error;
mod fault;
mod generator;
mod journal;
mod league;
mod log;
mod played;
mod player;
mod process;
mod program;
mod questions;
mod rating;
mod referee;
mod schedule;
mod settings;
mod standings;
mod statistics;
mod stopwatch;
mod supply;
mod terms;

pub use book::{Book, BookError, Notation};
pub use contest::{Event, Match};
pub use entrant::{Allowance, Entrant};
pub use error::{Change, Error, MissingQuestion};
pub use fault::{Fault, FaultKind};
pub use generator::Generator;
pub use league::League;
pub use played::Played;
pub use process::withheld_variables;
pub use rating::{Elo, HeadToHead, RatingError, fit_ratings};
pub use settings::{Openings, Settings};
pub use standings::{Standing, Standings, Tally};
pub use statistics::{Hypothesis, Pairs, Sprt};
