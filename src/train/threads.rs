//! Sharing work among the cores.

use std::thread;

/// As many as were `asked` for, or one for each core.
pub fn count(asked: Option<u16>) -> usize {
    asked.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Does each job on a thread of its own.
pub fn in_parallel<J: Send, T: Send>(mut jobs: impl Iterator<Item = J>, work: impl Fn(J) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let first = jobs.next();
        let others: Vec<_> = jobs.map(|job| scope.spawn(|| work(job))).collect();
        first
            .map(&work)
            .into_iter()
            .chain(
                others
                    .into_iter()
                    .map(|other| other.join().expect("training does not panic")),
            )
            .collect()
    })
}
