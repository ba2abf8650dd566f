//! Proving that there is a forced win, or that there is none.

mod battle;
mod extract;
mod graph;
mod method;
mod moves;
mod pns;
mod race;
mod solved;
mod vcf;

pub use method::{Method, Solution};
pub(crate) use race::{Question, solve};
pub(crate) use solved::Solved;

#[cfg(test)]
mod tests;
