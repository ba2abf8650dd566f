//! Proving that there is a forced win, or that there is none.
//!
//! It settles one position in memory, and gives a checked proof. The prover of `deepen` is apart from it: that keeps
//! its work in a database from run to run, and calls this at its leaves.

mod extract;
mod graph;
mod leaf;
mod method;
mod moves;
mod pns;
mod table;
mod threads;
mod vcf;
mod worker;

pub(crate) use leaf::{Leaf, LeafSearch, find_leaf};
pub use method::{Method, Solution};
pub(crate) use table::ProofTable;
pub(crate) use threads::{SolveTask, solve};

#[cfg(test)]
mod tests;
