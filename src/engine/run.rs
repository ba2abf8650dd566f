//! Running a job on the caller's thread, at once or in slices.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::job::{Answer, Goal, Job, Progress};
use super::{Engine, Request};
use crate::engine::search::Report;
use crate::rules::Error;
use crate::support::clock::Instant;
use crate::support::slices::{Poller, run_slice, run_to_end};

/// The time from one call of a job's callback to the next.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

impl Engine {
    /// Does a job on this thread.
    ///
    /// It calls `poll` about every millisecond, with each new report, and at the end. Once that
    /// breaks, the job soon gives its best answer so far.
    ///
    /// # Errors
    /// If the game or the opening is over.
    pub fn run(&mut self, job: &Job, mut poll: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Answer, Error> {
        self.run_dyn(job, &mut poll)
    }

    /// It is not generic, so that the search is compiled in this crate and not in each caller's.
    #[inline(never)]
    fn run_dyn(&mut self, job: &Job, poll: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<Answer, Error> {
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
    #[inline(never)]
    pub fn start(mut self, job: Job) -> SlicedJob {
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

    async fn answer(
        &mut self,
        job: &Job,
        stop: &AtomicBool,
        poll: Poller<'_>,
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Answer, Error> {
        let request = &Request::new(&job.game, &job.limits)
            .lines(job.lines)
            .excluding(&job.excluded)
            .distinct(job.is_distinct)
            .stop_on(stop);
        let mut thinking = self.watched_thinking(job.level, poll);
        let solver = |method| thinking.engine.solver(request, method);
        Ok(match job.goal {
            Goal::Move => Answer::Move(thinking.choose(request, on_report).await?),
            Goal::Analysis => Answer::Analysis(thinking.search(request, &request.moves(), on_report).await?),
            Goal::Opening(ref opening) => Answer::Actions(thinking.open(opening, request).await?),
            Goal::BalanceOne(target) => Answer::Balanced(thinking.balance_one(request, target).await?),
            Goal::BalanceTwo(target) => Answer::Balanced(thinking.balance_two(request, target).await?),
            Goal::Win(method) => Answer::Win(solver(method)?.find_win(poll).await),
            Goal::ShortestWin(method) => {
                let (solution, is_certain) = solver(method)?.find_shortest_win(poll).await;
                Answer::ShortestWin { solution, is_certain }
            }
            Goal::FirstMoves(method) => Answer::FirstMoves(solver(method)?.find_first_moves(poll).await),
            Goal::Replies(method) => Answer::Replies(solver(method)?.find_replies(poll).await),
        })
    }
}

/// A [`Job`] that runs a slice at a time, for a thread that must also hear messages, as a browser's
/// worker must. Each slice goes on where the last one stopped, with all that it had found.
///
/// ```
/// use std::time::Duration;
///
/// use fivefold::{Answer, Engine, Game, Job, Level, Limits, Rule, Size};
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
/// let (engine, answer) = job.finish();
/// assert!(matches!(answer?, Answer::Analysis(_)));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[must_use = "it holds the engine, and does nothing until it is advanced"]
pub struct SlicedJob {
    work: Pin<Box<dyn Future<Output = Finished>>>,
    tracker: Rc<Tracker>,
    result: Option<Finished>,
}

type Finished = (Engine, Result<Answer, Error>);

impl SlicedJob {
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
    pub fn finish(self) -> (Engine, Result<Answer, Error>) {
        self.tracker.stop.store(true, Relaxed);
        self.tracker.set_alarm(Duration::MAX);
        self.result.unwrap_or_else(|| run_to_end(self.work))
    }
}

impl fmt::Debug for SlicedJob {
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
