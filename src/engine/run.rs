//! Running a job on the caller's thread, at once or in slices.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::{Engine, Job, Request};
use crate::engine::search::Report;
use crate::rules::Error;
use crate::support::clock::Instant;
use crate::support::slices::{Poller, run_slice, run_to_end};

/// The time from one call of a job's callback to the next.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// How far a [`Job`] has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of moves tried, on all threads.
    pub nodes: u64,
    /// The time since the job began to run.
    pub elapsed: Duration,
    /// The lines of a job that chooses or analyses, if they are new since the last `Progress`.
    pub report: Option<Report>,
}

impl Engine {
    /// Does a job on this thread.
    ///
    /// It calls `poll` about every millisecond, with each new report, and at the end. Once that
    /// breaks, the job soon gives its best answer so far.
    ///
    /// # Errors
    /// If the game or the opening is over.
    pub fn run<T>(&mut self, job: &Job<T>, poll: impl FnMut(Progress) -> ControlFlow<()>) -> Result<T, Error> {
        let tracker = Tracker::new();
        let poll = RefCell::new(poll);
        let tell = || {
            tracker.set_alarm(POLL_INTERVAL);
            if poll.borrow_mut()(tracker.take_progress()).is_break() {
                tracker.stop.store(true, Relaxed);
            }
        };
        let on_nodes = |nodes| {
            if tracker.count(nodes) {
                tell();
            }
            false
        };
        let mut on_report = |report: &Report| {
            tracker.keep(report);
            tell();
        };
        let answer = run_to_end(self.answer(job, &tracker.stop, &on_nodes, &mut on_report));
        tell();
        answer
    }

    /// Starts a job that works only when it is [advanced](SlicedJob::advance), and gives the engine
    /// back when it is [finished](SlicedJob::finish). Its time starts with the first slice, and runs on
    /// between slices.
    pub fn start<T: 'static>(mut self, job: Job<T>) -> SlicedJob<T> {
        let tracker = Rc::new(Tracker::new());
        let shared = tracker.clone();
        let work = async move {
            shared.start.set(Instant::now());
            let on_nodes = |nodes| shared.count(nodes);
            let answer = self
                .answer(&job, &shared.stop, &on_nodes, &mut |report| shared.keep(report))
                .await;
            (self, answer)
        };
        SlicedJob {
            work: Box::pin(work),
            tracker,
            result: None,
        }
    }

    async fn answer<T>(
        &mut self,
        job: &Job<T>,
        stop: &AtomicBool,
        poll: Poller<'_>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<T, Error> {
        let request = Request::new(&job.game, &job.limits).stop_on(stop);
        (job.work)(self.watched_thinking(poll), request, on_report).await
    }
}

/// A [`Job`] that runs a slice at a time, for a thread that must also hear messages, as a browser's
/// worker must. Each slice goes on where the last one stopped, with all that it had found.
///
/// ```
/// use std::time::Duration;
///
/// use fivefold::{Engine, Game, Job, Level, Limits, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, &["h8".parse()?, "i9".parse()?])?;
/// let mut job = Engine::new(Level::Max).start(Job::analyse(game, Limits::infinite()));
/// while !job.is_done() {
///     let progress = job.advance(Duration::from_millis(50));
///     // A worker would post the progress here, and read its messages.
///     if progress.nodes > 20_000 {
///         break;
///     }
/// }
/// let (engine, report) = job.finish();
/// assert!(report?.depth > 0);
/// # Ok::<(), fivefold::Error>(())
/// ```
#[must_use = "it holds the engine, and does nothing until it is advanced"]
pub struct SlicedJob<T> {
    work: Pin<Box<dyn Future<Output = Finished<T>>>>,
    tracker: Rc<Tracker>,
    result: Option<Finished<T>>,
}

type Finished<T> = (Engine, Result<T, Error>);

impl<T> SlicedJob<T> {
    /// Works for about this `time`, or until the job is done. Even a slice of no time gets a little
    /// further. Of the reports that fall in the slice, it gives the last.
    pub fn advance(&mut self, time: Duration) -> Progress {
        if self.result.is_none() {
            self.tracker.set_alarm(time);
            self.result = run_slice(self.work.as_mut());
        }
        self.tracker.take_progress()
    }

    /// Whether it has its answer.
    #[must_use]
    pub fn is_done(&self) -> bool {
        self.result.is_some()
    }

    /// Gives the engine back with the answer, which is the best so far if the job was not done.
    pub fn finish(self) -> (Engine, Result<T, Error>) {
        self.tracker.stop.store(true, Relaxed);
        self.tracker.set_alarm(Duration::MAX);
        self.result.unwrap_or_else(|| run_to_end(self.work))
    }
}

impl<T> fmt::Debug for SlicedJob<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedJob")
            .field("is_done", &self.is_done())
            .finish_non_exhaustive()
    }
}

/// What passes between a running job and its caller.
struct Tracker {
    start: Cell<Instant>,
    /// When the caller next wants to hear of the job, if ever.
    alarm: Cell<Option<Instant>>,
    stop: AtomicBool,
    nodes: Cell<u64>,
    /// The latest, until the caller has had it.
    report: Cell<Option<Report>>,
}

impl Tracker {
    fn new() -> Self {
        let now = Instant::now();
        Self {
            start: Cell::new(now),
            alarm: Cell::new(Some(now)),
            stop: AtomicBool::new(false),
            nodes: Cell::new(0),
            report: Cell::new(None),
        }
    }

    fn set_alarm(&self, after: Duration) {
        self.alarm.set(Instant::now().checked_add(after));
    }

    /// Notes the `nodes` so far, and says whether the alarm is due.
    fn count(&self, nodes: u64) -> bool {
        self.nodes.set(self.nodes.get().max(nodes));
        self.alarm.get().is_some_and(|alarm| Instant::now() >= alarm)
    }

    fn keep(&self, report: &Report) {
        self.count(report.nodes);
        self.report.set(Some(report.clone()));
    }

    fn take_progress(&self) -> Progress {
        Progress {
            nodes: self.nodes.get(),
            elapsed: self.start.get().elapsed(),
            report: self.report.take(),
        }
    }
}
