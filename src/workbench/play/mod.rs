//! A game in progress between people or engines: turns, opening rules, clocks, undo and results.
//!
//! A [`Play`] has no clock and no engine of its own. Its caller gives it the time, as a
//! [`Duration`](std::time::Duration) since any fixed moment, runs its [jobs](Play::job), and tells
//! the players of its [events](Event).
//!
//! ```
//! use std::time::Duration;
//!
//! use fivefold::play::{Play, Setup, Termination};
//! use fivefold::{Color, Outcome, Rule, Size};
//!
//! let second = Duration::from_secs(1);
//! let mut setup = Setup::new(Rule::Renju, Size::default());
//! setup.game_limit = Some(60 * second);
//!
//! let mut play = Play::new(setup, Duration::ZERO)?;
//! let events = play.apply("h8".parse()?, 5 * second)?;
//! assert_eq!(events[0].to_string(), "Black plays h8");
//! assert_eq!(play.time_left(Color::Black, 9 * second).game, Some(55 * second));
//!
//! play.tick(65 * second);
//! assert_eq!(play.result(), Some((Outcome::Win(Color::Black), Termination::Time)));
//! # Ok::<(), fivefold::play::PlayError>(())
//! ```

mod clock;
mod error;
mod event;
mod history;
mod job;
mod opening;
mod record;
mod setup;
mod state;
#[cfg(test)]
mod tests;
mod undo;

pub use error::PlayError;
pub use event::{Event, Termination};
pub use setup::{Player, Setup};
pub use state::Play;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{clock::TimeLeft, setup::BadPlayer};
