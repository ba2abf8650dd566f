//! Threads that each work on a position of their own.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::allowance::Allowance;
use super::memory::cache_bytes;
use super::proof_cache::ProofCache;
use super::settings::Settings;
use super::worker::Worker;
use crate::support::slices::DEEP_STACK;

/// The longest wait for a result, after which the caller can see to its limits.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A piece of work for one thread.
pub(super) type Work<R> = Box<dyn FnOnce(&mut Worker) -> R + Send>;

/// Without threads, work is done as it is handed in.
pub(super) struct Pool<R> {
    /// The caller's own.
    pub worker: Worker,
    done: VecDeque<(R, u64)>,
    threads: Vec<JoinHandle<()>>,
    work: Option<Sender<Work<R>>>,
    results: Receiver<(R, u64)>,
    dismissed: Arc<AtomicBool>,
    running: usize,
    /// Of the work whose results have been taken.
    pub nodes: u64,
}

impl<R: Send + 'static> Pool<R> {
    /// All work together gets `most_nodes`.
    pub fn new(settings: &Settings, most_nodes: u64) -> Self {
        let (work, queue) = channel::<Work<R>>();
        let (sender, results) = channel();
        let queue = Arc::new(Mutex::new(queue));
        let dismissed = Arc::new(AtomicBool::new(false));
        let cache = Arc::new(ProofCache::new(cache_bytes(settings)));
        let allowance = Arc::new(Allowance::new(most_nodes));
        let mut threads = Vec::new();
        for _ in (0..settings.threads).filter(|_| settings.threads > 1) {
            let (queue, sender) = (queue.clone(), sender.clone());
            let mut worker = Worker::new(settings, cache.clone(), dismissed.clone(), allowance.clone());
            let serve = move || {
                while let Some(work) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
                    let result = work(&mut worker);
                    let _ = sender.send((result, worker.take_nodes()));
                }
            };
            // If the system refuses a thread, the others do the work.
            if let Ok(thread) = thread::Builder::new().stack_size(2 * DEEP_STACK).spawn(serve) {
                threads.push(thread);
            }
        }
        Self {
            worker: Worker::new(settings, cache, settings.stop.clone(), allowance),
            done: VecDeque::new(),
            threads,
            work: Some(work),
            results,
            dismissed,
            running: 0,
            nodes: 0,
        }
    }

    /// Some work is kept waiting, so that no thread has to wait for the caller.
    pub fn has_room(&self) -> bool {
        self.running <= self.threads.len() + self.threads.len() / 4 && !self.worker.is_spent()
    }

    pub fn is_idle(&self) -> bool {
        self.running == 0
    }

    pub fn start(&mut self, work: Work<R>) {
        self.running += 1;
        match &self.work {
            Some(queue) if !self.threads.is_empty() => drop(queue.send(work)),
            _ => {
                let result = work(&mut self.worker);
                self.done.push_back((result, self.worker.take_nodes()));
            }
        }
    }

    /// A result and its nodes, if one comes soon.
    pub fn next(&mut self) -> Option<(R, u64)> {
        let result = self.done.pop_front().or_else(|| self.wait())?;
        self.running -= 1;
        self.nodes += result.1;
        Some(result)
    }

    fn wait(&mut self) -> Option<(R, u64)> {
        if let Some(index) = self.threads.iter().position(JoinHandle::is_finished)
            && let Err(panic) = self.threads.swap_remove(index).join()
        {
            std::panic::resume_unwind(panic);
        }
        self.results.recv_timeout(POLL_INTERVAL).ok()
    }
}

impl<R> Drop for Pool<R> {
    fn drop(&mut self) {
        self.dismissed.store(true, Relaxed);
        self.work = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
