//! The engine, which stands on the rules alone: a request or a job in, reports and an answer out.

// Each of these imports only from those before it.
pub(crate) mod threats;

pub mod proof;

pub(crate) mod eval;

pub(crate) mod search;
pub(crate) mod solver;

pub(crate) mod advice;
mod attention;
mod balance;
pub(crate) mod bench;
mod choice;
mod evaluation;
mod job;
mod leaf;
mod level;
mod limits;
mod memory;
mod opening;
mod player;
mod request;
mod run;
#[cfg(not(target_family = "wasm"))]
mod runner;
mod solve;
mod suggestion;
mod swap2;
mod symmetries;
mod thinking;
mod weights;

pub use choice::Choice;
pub use evaluation::Evaluation;
pub use job::Job;
pub use level::Level;
pub use limits::Limits;
pub use player::Engine;
pub use request::Request;
pub use run::{Progress, SlicedJob};
#[cfg(not(target_family = "wasm"))]
pub use runner::{JobError, JobHandle, Runner};
pub use solve::{Answer, Solver};
pub use suggestion::GameResult;
pub use swap2::Swap2;
pub(crate) use symmetries::Symmetries;
pub use weights::Weights;
pub(crate) use weights::with_evaluator;

#[cfg(test)]
mod tests;
