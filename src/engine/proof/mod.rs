//! Proofs of forced wins, and their check by the plain rules alone.

mod check;
#[cfg(feature = "formats")]
mod json;
mod lines;
mod tree;
mod trial;
mod walk;
mod zone;

pub(crate) use check::Checker;
pub use check::Flaw;
#[cfg(feature = "formats")]
pub use json::ProofError;
pub use lines::Defence;
pub use tree::Proof;
pub(crate) use tree::{Attack, Reply};
pub(crate) use zone::Zone;
