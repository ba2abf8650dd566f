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

// A `Deepener` follows one of two plans, and hands their work to the `worker`s of a `pool`:
// - `preparation` grows an opening by drop-out expansion.
// - `scheduler` picks what the `prover` is to prove. That searches a graph of `and_or` nodes, which `proof_graph`
//   loads and stores, by the `tasks`. Those try the `proof_cache` first.
// An `Audit` gives the same workers one `inspection` for each position.
mod allowance;
mod and_or;
mod audit;
mod deepener;
mod graph;
mod inspection;
mod line;
mod marks;
mod memory;
mod pool;
mod preparation;
mod proof_cache;
mod proof_graph;
mod prover;
mod scheduler;
mod settings;
mod summary;
mod tasks;
mod worker;

pub use audit::Audit;
pub use deepener::Deepener;
pub use settings::{DeepenError, Settings, Status};
pub use summary::Summary;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    inspection::{Hole, HoleKind},
    line::line_ends,
    summary::MoveSummary,
};

#[cfg(test)]
mod tests;
