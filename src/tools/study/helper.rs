//! The engine on a thread of its own, so that the screen never waits for it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::{Engine, Game, Limits, Method, Point, Report, Request, Solution};

const LINES: usize = 4;
const SOLVING_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Analyse,
    Solve,
    Defend,
}

pub enum Finding {
    Progress(Report),
    Win(Solution),
    /// The opponent's win after each move.
    Replies(Vec<(Point, Solution)>),
}

pub struct Helper {
    engine: Arc<Mutex<Engine>>,
    /// Of the job in hand.
    stop: Arc<AtomicBool>,
    findings: Receiver<Finding>,
}

impl Helper {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine: Arc::new(Mutex::new(engine)),
            stop: Arc::default(),
            findings: channel().1,
        }
    }

    /// Drops the job in hand, and whatever that has yet to tell.
    pub fn rest(&mut self) {
        std::mem::take(&mut self.stop).store(true, Relaxed);
        self.findings = channel().1;
    }

    pub fn start(&mut self, job: Job, game: Game) {
        self.rest();
        let (engine, stop, (sender, findings)) = (self.engine.clone(), self.stop.clone(), channel());
        self.findings = findings;
        std::thread::spawn(move || {
            let mut engine = engine.lock().ok().filter(|_| !stop.load(Relaxed))?;
            let request = |limits| Request::new(&game, &limits).stop_on(&stop);
            let solver = |engine: &Engine, ask: &dyn Fn(&crate::Solver) -> Finding| {
                Some(ask(&engine
                    .solver(&request(Limits::default().turn(SOLVING_TIME)), Method::Threats)
                    .ok()?))
            };
            let finding = match job {
                Job::Analyse => {
                    let tell = |report: &Report| drop(sender.send(Finding::Progress(report.clone())));
                    Finding::Progress(engine.analyse(&request(Limits::infinite()).lines(LINES), tell).ok()?)
                }
                Job::Solve => solver(&engine, &|solver| Finding::Win(solver.win()))?,
                Job::Defend => solver(&engine, &|solver| Finding::Replies(solver.replies()))?,
            };
            sender.send(finding).ok()
        });
    }

    pub fn finding(&self) -> Option<Finding> {
        self.findings.try_recv().ok()
    }
}
