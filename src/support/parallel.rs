//! Work on several threads, whose results do not depend on their number.

use std::collections::HashMap;
use std::sync::mpsc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// As many threads as are `wanted`, or else one for each core.
pub fn threads(wanted: Option<u16>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    wanted.map_or(cores, usize::from)
}

/// A pool of exactly this many threads.
pub fn pool(threads: usize) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().num_threads(threads);
    builder.build().expect("the system starts the threads")
}

/// Does the `jobs` on several threads, each with a `state` of its own, and lets `take` have the results in the order
/// of their jobs as they come. Once that returns, each thread only finishes one more job.
pub fn map_in_order<J: Send, S, R: Send, T>(
    threads: usize,
    jobs: impl Iterator<Item = J> + Send,
    state: impl Fn() -> S + Send + Sync,
    work: impl Fn(&mut S, J) -> R + Send + Sync,
    take: impl FnOnce(&mut dyn Iterator<Item = R>) -> T,
) -> T {
    let (sender, results) = mpsc::channel();
    pool(threads).in_place_scope(move |scope| {
        scope.spawn(move |_| {
            let jobs = jobs.enumerate().par_bridge().panic_fuse();
            jobs.try_for_each_init(state, |state, (number, job)| {
                sender.send((number, work(state, job))).ok()
            });
        });
        let mut early = HashMap::new();
        take(&mut (0..).map_while(move |due| {
            while !early.contains_key(&due) {
                early.extend([results.recv().ok()?]);
            }
            early.remove(&due)
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_endless_jobs_end_with_their_taker() {
        let squares = map_in_order(3, 0u64.., || (), |(), n| n * n, |all| all.take(100).collect::<Vec<_>>());
        assert!(squares.into_iter().eq((0..100).map(|n| n * n)));
    }
}
