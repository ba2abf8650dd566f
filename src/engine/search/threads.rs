//! Lazy SMP: extra threads search the same position, and share only the tables.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::root::Root;
use super::worker::{Shared, Worker};
use super::{Report, Tables, Task};
use crate::engine::eval::Evaluator;
use crate::engine::threats::Position;
use crate::support::slices::{Poller, UNWATCHED, run_to_end, with_helpers};

/// Searches until the budget runs out, calling `on_depth` after each depth.
pub(crate) async fn search<E: Evaluator>(
    task: &Task<'_>,
    tables: Tables<'_>,
    evaluator: impl Fn(&Position) -> E + Sync,
    poll: Poller<'_>,
    on_depth: &mut dyn FnMut(&Report),
) -> Report {
    let shared = Shared {
        task,
        tables,
        nodes: AtomicU64::new(0),
        dismissed: AtomicBool::new(false),
    };
    let help = |helper| run_to_end(root(&shared, &evaluator, UNWATCHED).assist(helper));
    let lead = async { root(&shared, &evaluator, poll).lead(on_depth).await };
    let mut report = with_helpers(lead, task.threads, &shared.dismissed, help).await;
    report.nodes = shared.nodes.load(Relaxed);
    report
}

/// It is boxed to keep the futures that hold it small.
fn root<'a, E: Evaluator>(
    shared: &'a Shared<'a>,
    evaluator: impl Fn(&Position) -> E,
    poll: Poller<'a>,
) -> Box<Root<'a, E>> {
    let position = Position::new(shared.task.game);
    Box::new(Root::new(Worker::new(shared, evaluator(&position), position, poll)))
}
