//! Growing a database unattended, proving wins into it, and auditing the wins that it claims.
//!
//! A [`Deepener`] works a slice at a time, so that its caller can save and show progress in between. All
//! that it finds goes into the [`Database`](crate::records::database::Database), from which a new one goes on. An
//! [`Audit`] checks a win by the rules alone.
//!
//! ```
//! use std::time::Duration;
//!
//! use fivefold::database::Database;
//! use fivefold::deepen::{Audit, Deepener, Settings, Status};
//! use fivefold::{Color, Game, Outcome, Rule, Size, parse_moves};
//!
//! let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a15h9o1i9")?)?;
//! let mut database = Database::new();
//! let mut prover = Deepener::prove([game.clone()], &Settings::default())?;
//! while prover.advance(&mut database, Duration::from_secs(1)) == Status::Working {}
//! assert_eq!(prover.summary(&database).outcome, Some(Outcome::Win(Color::Black)));
//!
//! let mut audit = Audit::new(&database, &game, Color::Black, &Settings::default())?;
//! while audit.advance(Duration::from_secs(1)) == Status::Working {}
//! assert!(audit.holds());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allowance;
mod analyst;
mod audit;
mod campaign;
mod deepener;
mod goal;
mod graph;
mod inspection;
mod line;
mod marks;
mod memory;
mod pool;
mod preparation;
mod proof_graph;
mod prover;
mod repertoire;
mod settings;
mod summary;
mod tasks;

pub use audit::Audit;
pub use deepener::Deepener;
pub use inspection::{Hole, HoleKind};
pub use line::line_ends;
pub use settings::{DeepenError, Settings, Status};
pub use summary::{MoveSummary, Summary};

#[cfg(test)]
mod tests;
