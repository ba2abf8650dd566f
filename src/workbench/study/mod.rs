//! Working on a game, a library or a database: walking it, editing it, and undoing that.
//!
//! A [`Study`] owns a tree and stands at one of its nodes. A [`DatabaseStudy`] takes the same
//! [`Walk`]s and [`Edit`]s to a database. Neither runs the engine: a front end does, and hands in
//! the solver's answer.
//!
//! ```
//! use fivefold::study::{Edit, Study, Walk};
//! use fivefold::{GameTree, Rule, Size};
//!
//! let mut study = Study::new(GameTree::new(Some(Rule::Renju), Size::default()))?;
//! study.edit(Edit::line("h8 i9 j6", Size::default())?)?;
//! study.edit(Edit::Comment("Rarely played".into()))?;
//! study.edit(Edit::Delete)?;
//! study.undo()?;
//! study.walk(Walk::Back)?;
//! assert!(study.has_changes() && study.tree().to_sgf().contains("C[Rarely played]"));
//! # Ok::<(), fivefold::study::StudyError>(())
//! ```

mod change;
mod database;
mod edit;
mod error;
mod finding;
mod history;
mod state;
#[cfg(test)]
mod tests;

pub use database::DatabaseStudy;
pub use edit::{Edit, Walk};
pub use error::StudyError;
pub use finding::{Finding, is_same_position};
pub use state::Study;
