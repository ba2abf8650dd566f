//! What a long job may use, and how it stands.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::engine::{Engine, Weights};
use crate::records::database::DatabaseError;

/// What a [`Deepener`](super::Deepener) or an [`Audit`](super::Audit) may use.
#[derive(Clone, Debug)]
pub struct Settings {
    pub(super) threads: usize,
    pub(super) weights: Weights,
    pub(super) memory: u64,
    pub(super) nodes: Option<u64>,
    pub(super) total_nodes: u64,
    pub(super) stop: Arc<AtomicBool>,
}

/// The caller's thread alone, the built-in network and 2 GiB.
impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            weights: Weights::default(),
            memory: 2 << 30,
            nodes: None,
            total_nodes: u64::MAX,
            stop: Arc::default(),
        }
    }
}

impl Settings {
    /// Works on this many threads, from 1 to 256. One is the caller's own. Several are threads of their own, which
    /// go on between slices with the positions that they have been given.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        let threads = threads.clamp(1, Engine::MAX_THREADS);
        Self { threads, ..self }
    }

    /// Judges positions by other weights.
    #[must_use]
    #[doc(hidden)]
    pub fn weights(self, weights: Weights) -> Self {
        Self { weights, ..self }
    }

    /// The bytes that a [`Deepener`](super::Deepener) may take, its database included.
    #[must_use]
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The nodes of each search in a preparation, 300,000 by default. In an audit they are the solver's for a
    /// position without a stored move, 1,000,000 by default. A proof sets its own.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        let nodes = Some(nodes);
        Self { nodes, ..self }
    }

    /// The nodes that a [`Deepener`](super::Deepener) may use in all. The search that reaches them is cut short.
    #[must_use]
    pub fn total_nodes(self, total_nodes: u64) -> Self {
        Self { total_nodes, ..self }
    }

    /// Ends the work soon after any thread sets `stop`.
    #[must_use]
    pub fn stop_on(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// How a job stands after a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is more to do.
    Working,
    /// There is nothing left to do.
    Done,
    /// It has been [stopped](Settings::stop_on).
    Stopped,
    /// The database and the open positions fill its [memory](Settings::memory).
    Full,
    /// It has used all its [nodes](Settings::total_nodes).
    OutOfNodes,
}

/// Why a job cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeepenError {
    /// A database has no place for the rule, the board or the stones.
    #[error("{}, with Black and White moving in turn", DatabaseError::Unsupported)]
    Unsupported,
    /// There is no position whose game is still going on.
    #[error("the game is over")]
    GameOver,
    /// The positions differ in their rule or their board.
    #[error("the lines differ in their rule or their board")]
    Mixed,
    /// The positions do not fit in its [memory](Settings::memory).
    #[error("the positions take at least {} MiB", bytes.div_ceil(1 << 20))]
    OutOfMemory {
        /// How much they take.
        bytes: u64,
    },
}
