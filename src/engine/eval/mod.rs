//! Judging a position and its moves without searching.

mod accumulator;
mod change_log;
mod evaluator;
pub(crate) mod features;
mod format_1;
mod head;
pub(crate) mod layout;
mod network;
mod parameters;
pub(crate) mod simd;
mod tuples;
mod update_stack;

#[cfg(feature = "train")]
pub(crate) use change_log::ChangeLog;
pub(crate) use evaluator::{Candidate, Evaluator, Risk, VALUE_SCALE, centilog};
pub(crate) use network::Network;
pub(crate) use parameters::Parameters;
pub use parameters::WeightsError;
pub(crate) use simd::{Kernels, with_best_kernels};
pub(crate) use tuples::Tuples;
#[cfg(feature = "train")]
pub(crate) use update_stack::{Change, Changes, Sums, UpdateStack};
