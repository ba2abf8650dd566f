//! The nodes that all threads of a job may use together.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// No search asks for more, so that the sum over the threads does not overflow.
const LARGEST_GRANT: u64 = 1 << 50;

pub(super) struct Allowance {
    most: u64,
    /// The nodes that are used, and those that running searches have asked for.
    taken: AtomicU64,
}

impl Allowance {
    pub fn new(most: u64) -> Self {
        Self {
            most,
            taken: AtomicU64::new(0),
        }
    }

    pub fn left(&self) -> u64 {
        self.most.saturating_sub(self.taken.load(Relaxed))
    }

    /// Runs a `search` with the nodes that are `wanted`, or with as many as are left. It must [`spend`](Self::spend)
    /// what it uses.
    pub fn grant<T>(&self, wanted: u64, search: impl FnOnce(u64) -> T) -> T {
        let wanted = wanted.min(LARGEST_GRANT);
        let left = self.most.saturating_sub(self.taken.fetch_add(wanted, Relaxed));
        let result = search(wanted.min(left).max(1));
        self.taken.fetch_sub(wanted, Relaxed);
        result
    }

    pub fn spend(&self, nodes: u64) {
        self.taken.fetch_add(nodes, Relaxed);
    }
}
