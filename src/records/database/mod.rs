//! The analysis database, in the format of Rapfi and Yixin-Board: positions up to symmetry, with
//! verdicts, scores, comments and board texts.
//!
//! A [`Database`] is held in memory, and comes from and goes to bytes. `files::DatabaseFile` keeps one in a file.
//!
//! ```
//! use fivefold::database::{Database, DatabaseValue, Position};
//! use fivefold::{Rule, Size, parse_moves};
//!
//! let after = |moves| Position::after(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap();
//! let mut database = Database::new();
//! database.store_if_better(&after("h8i9j10"), DatabaseValue::win(10));
//! // The same opening in a mirror.
//! let (point, value) = database.children(&after("h8g9"))[0];
//! assert_eq!(format!("{point} {}", value.tag()), "f10 w11");
//! ```

mod branch;
mod bytes;
mod claim;
mod corrections;
mod encoding;
mod error;
mod export;
mod growth;
#[cfg(not(target_family = "wasm"))]
mod journal;
mod maintenance;
mod move_order;
mod position;
mod probe;
mod record;
mod rule_change;
mod scores;
mod store;
mod trees;
mod undo;
mod verdicts;

pub use crate::records::database_value::{DatabaseValue, Source, Verdict};
pub use error::DatabaseError;
#[cfg(not(target_family = "wasm"))]
pub(crate) use journal::Changes;
pub use position::Position;
#[cfg(not(target_family = "wasm"))]
pub(crate) use probe::LONG_SEARCH;
pub(crate) use probe::stored_choice;
pub use probe::{Probe, Purpose};
pub use store::Database;
pub(crate) use undo::Snapshot;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    branch::branch_of,
    error::{Damage, DatabaseNote},
    export::Export,
    maintenance::{Filter, Scope},
    position::PositionKey,
    store::Entry,
    verdicts::Conflicts,
};

#[cfg(all(test, feature = "tools"))]
mod tests;
