//! Long work that leaves Python free to run its other threads and to hear Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;

use crate::errors::BusyError;

/// How often Python's signal handlers get to run.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
const STACK: usize = 32 << 20;

/// Does `work` on a thread of its own, and passes what it sends to `on_news` on this one. If that or a
/// signal handler raises, it sets `stop`, waits for the work to end, and raises the same.
///
/// So the work never waits for the GIL, and Python never runs on a stack that the search has grown.
pub fn attend<T: Send, N: Send>(
    py: Python<'_>,
    stop: &AtomicBool,
    work: impl FnOnce(&Sender<N>) -> T + Send,
    mut on_news: impl FnMut(N) -> PyResult<()>,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, mut receiver) = mpsc::channel();
        let builder = thread::Builder::new().name("fivefold".into()).stack_size(STACK);
        let worker = builder.spawn_scoped(scope, move || work(&sender))?;
        let mut listen = || loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(news) => on_news(news)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            }
            py.check_signals()?;
        };
        let heard = listen();
        if heard.is_err() {
            stop.store(true, Relaxed);
        }
        let result = py.detach(|| worker.join());
        heard?;
        Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}

/// Takes a lock without waiting, since whoever holds it may need the GIL, or be this very thread.
pub fn take<'a, T>(mutex: &'a Mutex<T>, name: &str) -> PyResult<MutexGuard<'a, T>> {
    match mutex.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => Err(BusyError::new_err(format!(
            "this {name} is busy: give each thread one of its own"
        ))),
    }
}
