//! Lazy SMP: extra threads search the same position, and share only the transposition table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;

use super::root::Root;
use super::worker::{Shared, Worker};
use super::{Report, Task, TranspositionTable};
use crate::eval::Evaluator;
use crate::threats::Position;

/// Sends the helpers home even if the caller's `on_depth` panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Searches until the budget runs out, calling `on_depth` after each depth.
pub(crate) fn search<E: Evaluator>(
    task: &Task,
    tt: &TranspositionTable,
    evaluator: impl Fn(&Position) -> E + Sync,
    on_depth: &mut dyn FnMut(&Report),
) -> Report {
    let shared = Shared {
        task,
        tt,
        nodes: AtomicU64::new(0),
        finished: AtomicBool::new(false),
    };
    let root = || {
        let position = Position::new(task.game);
        Root::new(Worker::new(&shared, evaluator(&position), position))
    };
    let mut report = thread::scope(|scope| {
        for helper in 1..task.threads {
            // If the system refuses a thread, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || root().assist(helper));
        }
        let _dismissal = SetOnDrop(&shared.finished);
        root().lead(on_depth)
    });
    report.nodes = shared.nodes.into_inner();
    report
}
