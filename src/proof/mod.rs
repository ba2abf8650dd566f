//! Proofs of forced wins, and their check by the plain rules alone.

mod check;
mod lines;
mod tree;
mod trial;

pub use check::Flaw;
pub use lines::Defence;
pub use tree::Proof;
pub(crate) use tree::{Attack, Reply};
