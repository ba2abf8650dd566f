//! Proving that there is a forced win, or that there is none.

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
