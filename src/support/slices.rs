//! Work that can pause, and go on later where it stopped.
//!
//! The outer loops of the search and the solver are `async` functions, used as plain coroutines: the
//! compiler keeps their variables over a [`pause`]. There is no runtime, and nothing ever waits. The
//! recursion inside them is ordinary code, which unwinds for a pause as it does for a stop, and
//! finds its way back by its tables.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::thread;

/// A line of the solver can fill the board, and each of its moves takes several frames.
pub(crate) const DEEP_STACK: usize = 2 << 20;

/// What the leading thread calls often, with the nodes so far. It answers whether to pause.
pub(crate) type Poller<'a> = &'a dyn Fn(u64) -> bool;

/// For work that nobody watches, and for helper threads.
pub(crate) const UNWATCHED: Poller<'static> = &|_| false;

/// Ends the slice.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    })
    .await;
}

/// Reports the `nodes` so far, and pauses if asked to.
pub(crate) async fn checkpoint(poll: Poller<'_>, nodes: u64) {
    if poll(nodes) {
        pause().await;
    }
}

/// Does `work` until it pauses, or has its result.
pub(crate) fn run_slice<W: Future + ?Sized>(work: Pin<&mut W>) -> Option<W::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does all of `work`.
pub(crate) fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = run_slice(work.as_mut()) {
            return result;
        }
    }
}

/// Does `work` with [`DEEP_STACK`] bytes to spare, on a new stack if the thread's own has fewer.
#[cfg(not(target_family = "wasm"))]
pub(crate) async fn with_deep_stack<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    poll_fn(|context| stacker::maybe_grow(DEEP_STACK, DEEP_STACK, || work.as_mut().poll(context))).await
}

/// The linker gives WebAssembly a stack of 1 MiB, which is enough for optimised code.
#[cfg(target_family = "wasm")]
pub(crate) async fn with_deep_stack<T>(work: impl Future<Output = T>) -> T {
    work.await
}

/// Sends the helpers home even if the leader panics.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Does `lead` on this thread, and `help` with its number on each of the other `threads`. The
/// helpers must return once they are `dismissed`, and start anew with each slice.
pub(crate) async fn with_helpers<T>(
    lead: impl Future<Output = T>,
    threads: usize,
    dismissed: &AtomicBool,
    help: impl Fn(usize) + Sync,
) -> T {
    if threads == 1 {
        return lead.await;
    }
    let mut lead = pin!(lead);
    let help = &help;
    let slice = |context: &mut Context| {
        dismissed.store(false, Relaxed);
        thread::scope(|scope| {
            for helper in 1..threads {
                // If the system refuses a thread, the others do the work.
                let _ = thread::Builder::new()
                    .stack_size(DEEP_STACK)
                    .spawn_scoped(scope, move || help(helper));
            }
            let _dismissal = SetOnDrop(dismissed);
            lead.as_mut().poll(context)
        })
    };
    let result = poll_fn(slice).await;
    dismissed.store(false, Relaxed);
    result
}
