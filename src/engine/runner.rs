//! The engine on a thread of its own, so that a screen never waits for it.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;
use std::{io, thread};

use super::{Engine, Job, Progress};
use crate::engine::search::Report;
use crate::rules::Error;
use crate::support::slices::DEEP_STACK;

type Order = Box<dyn FnOnce(&mut Engine) + Send>;
type Poll<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// An [`Engine`] on a thread of its own, which does its jobs in the order of their starts. The
/// thread ends once the runner is dropped and its jobs are over.
///
/// ```
/// use std::time::Duration;
///
/// use fivefold::{Engine, Game, Job, Level, Limits, Rule, Runner, Size};
///
/// let runner = Runner::new(Engine::new(Level::Max))?;
/// let game = Game::new(Rule::Renju, Size::default());
/// let mut handle = runner.start(Job::choose(game, Limits::default().nodes(5_000)));
/// let choice = loop {
///     // A screen would read its keys here, and show `handle.report()`.
///     if let Some(result) = handle.wait(Duration::from_millis(20)) {
///         break result?;
///     }
/// };
/// assert!(choice.score.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Runner {
    orders: Sender<Order>,
}

/// Why a [`Runner`] has no answer to a job.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobError {
    /// The job cannot be done in its position.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The engine panicked, with this message. It goes on to the next job with empty tables.
    #[error("the engine failed: {0}")]
    Panicked(String),
}

/// A job that a [`Runner`] has been given. Dropping it calls the job off.
#[derive(Debug)]
pub struct JobHandle<T> {
    shared: Arc<Shared>,
    messages: Receiver<Message<T>>,
    report: Option<Report>,
}

#[derive(Debug, Default)]
struct Shared {
    stop: AtomicBool,
    nodes: AtomicU64,
}

enum Message<T> {
    Report(Report),
    Done(Result<T, JobError>),
}

impl Runner {
    /// Starts the thread.
    ///
    /// # Errors
    /// If the system refuses one.
    pub fn new(mut engine: Engine) -> io::Result<Self> {
        let (orders, inbox) = channel::<Order>();
        let builder = thread::Builder::new().name("engine".into()).stack_size(2 * DEEP_STACK);
        builder.spawn(move || {
            for order in inbox {
                order(&mut engine);
            }
        })?;
        Ok(Self { orders })
    }

    /// Does `job` as soon as the earlier ones are over, or have been called off.
    #[must_use = "dropping the handle calls the job off"]
    pub fn start<T: Send + 'static>(&self, job: Job<T>) -> JobHandle<T> {
        self.start_with(move |engine, poll| engine.run(&job, poll))
    }

    fn start_with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Engine, Poll) -> Result<T, Error> + Send + 'static,
    ) -> JobHandle<T> {
        let (sender, messages) = channel();
        let shared = Arc::<Shared>::default();
        let handle = JobHandle {
            shared: shared.clone(),
            messages,
            report: None,
        };
        // A message fails only if its handle is gone, and then nobody waits for it.
        let order = move |engine: &mut Engine| {
            let mut poll = |progress: Progress| {
                shared.nodes.store(progress.nodes, Relaxed);
                if let Some(report) = progress.report {
                    let _ = sender.send(Message::Report(report));
                }
                if shared.stop.load(Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let result = match catch_unwind(AssertUnwindSafe(|| work(engine, &mut poll))) {
                Ok(result) => result.map_err(JobError::Refused),
                Err(panic) => {
                    engine.clear_hash();
                    Err(JobError::Panicked(message_of(&*panic)))
                }
            };
            let _ = sender.send(Message::Done(result));
        };
        self.orders
            .send(Box::new(order))
            .expect("the thread outlives its runner");
        handle
    }
}

fn message_of(panic: &(dyn Any + Send)) -> String {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let literal = panic.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or("it panicked").to_owned()
}

impl<T> JobHandle<T> {
    /// The result, which it gives once, if that comes within `patience`. It returns `None` early
    /// when there is a new [report](JobHandle::report) to show.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T, JobError>> {
        let first = self.messages.recv_timeout(patience).ok()?;
        for message in std::iter::once(first).chain(self.messages.try_iter()) {
            match message {
                Message::Report(report) => self.report = Some(report),
                Message::Done(result) => return Some(result),
            }
        }
        None
    }

    /// The latest lines that [`JobHandle::wait`] has received.
    #[must_use]
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// The number of moves tried so far.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// Asks for the best answer so far, which [`JobHandle::wait`] soon gives.
    pub fn stop(&self) {
        self.shared.stop.store(true, Relaxed);
    }
}

impl<T> Drop for JobHandle<T> {
    fn drop(&mut self) {
        self.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Rule, Size, parse_moves};
    use crate::{Level, Limits};

    const PATIENCE: Duration = Duration::from_mins(10);

    fn analysis(moves: &str, limits: Limits) -> Job<Report> {
        let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap());
        Job::analyse(game.unwrap(), limits)
    }

    fn result(mut handle: JobHandle<Report>) -> Result<Report, JobError> {
        loop {
            if let Some(result) = handle.wait(PATIENCE) {
                return result;
            }
        }
    }

    #[test]
    fn an_endless_job_reports_until_it_is_stopped_or_called_off() {
        let runner = Runner::new(Engine::new(Level::Max)).unwrap();
        drop(runner.start(analysis("h8", Limits::infinite())));
        let mut handle = runner.start(analysis("h8i9", Limits::infinite()));
        while handle.report().is_none_or(|report| report.depth < 3) {
            assert_eq!(handle.wait(PATIENCE), None);
        }
        assert!(handle.nodes() > 0);
        handle.stop();
        assert!(result(handle).unwrap().depth >= 3);
    }

    #[test]
    fn an_error_and_a_panic_are_delivered_and_the_next_job_runs() {
        let runner = Runner::new(Engine::new(Level::Max)).unwrap();
        let limits = Limits::default().nodes(100);
        let refused = runner.start(analysis("a1a9b1b9c1c9d1d9e1", limits));
        let panicked = runner.start_with(|engine, _| panic!("at level {}", engine.level));
        let next = runner.start(analysis("h8", limits));
        drop(runner);
        assert_eq!(result(refused), Err(JobError::Refused(Error::GameOver)));
        assert_eq!(result(panicked), Err(JobError::Panicked("at level max".into())));
        assert!(result(next).is_ok());
    }
}
