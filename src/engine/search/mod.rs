//! The alpha-beta search: a position and a budget in, the best lines out.

mod buckets;
mod correction;
mod depth;
mod history;
mod make_move;
mod mate;
mod node;
mod params;
mod picker;
mod pv;
mod pvs;
mod report;
mod root;
mod root_moves;
mod score;
mod task;
mod threads;
mod time;
mod tt;
mod tunable;
mod vcf;
mod wins;
mod worker;

pub(crate) use params::Params;
pub use report::{Pv, Report};
pub(crate) use root_moves::urgent_points;
pub use score::Score;
pub(crate) use task::Task;
pub(crate) use threads::search;
pub(crate) use time::Budget;
pub(crate) use tt::TranspositionTable;
#[cfg(any(feature = "train", feature = "tune"))]
pub(crate) use tunable::Tunable;
#[cfg(feature = "train")]
pub(crate) use vcf::is_won_at_horizon;
pub(crate) use wins::{Tables, WinTable};

#[cfg(test)]
mod tests;
