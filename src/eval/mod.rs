//! Judging a position and its moves without searching.

mod accumulator;
mod evaluator;
pub(crate) mod features;
pub(crate) mod layout;
mod network;
mod parameters;
pub(crate) mod simd;
mod trail;
mod tuples;

pub(crate) use evaluator::{Candidate, Evaluator, VALUE_SCALE, centilog};
pub(crate) use network::Network;
pub(crate) use parameters::Parameters;
pub use parameters::WeightsError;
pub(crate) use simd::{Kernels, with_best_kernels};
#[cfg(feature = "train")]
pub(crate) use trail::{Change, Sums, Trail};
pub(crate) use tuples::Tuples;
