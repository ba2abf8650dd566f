//! The alpha-beta search: a position and a budget in, the best lines out.

mod depth;
mod fast;
mod history;
mod node;
mod params;
mod picker;
mod pvs;
mod report;
mod root;
mod score;
mod task;
mod threads;
mod time;
mod tt;
mod vcf;
mod worker;

pub use report::{Pv, Report};
pub use score::Score;
pub(crate) use task::Task;
pub(crate) use threads::search;
pub(crate) use time::Budget;
pub(crate) use tt::TranspositionTable;

#[cfg(test)]
mod tests;
