//! The endless analysis beside the board, and the solver's turns in its place.

use std::time::Duration;

use fivefold::study::is_same_position;
use fivefold::{Answer, Game, Job, JobError, JobHandle, Limits, Method, Report, Runner};

pub const MOST_LINES: usize = 26;
const SOLVING_TIME: Duration = Duration::from_secs(30);

pub struct Analysis {
    pub is_on: bool,
    pub lines: usize,
    runner: Runner,
    handle: Option<JobHandle<Done>>,
    pub is_solving: bool,
    /// The position that the job and the report are of.
    game: Option<Game>,
    pub report: Option<Report>,
}

enum Done {
    Analysis(Report),
    Solver(Answer),
}

/// What the engine has to tell.
pub enum News {
    Report,
    Solved(Answer),
    Failed(JobError),
}

impl Analysis {
    pub fn new(runner: Runner, lines: usize) -> Self {
        Self {
            is_on: true,
            lines,
            runner,
            handle: None,
            is_solving: false,
            game: None,
            report: None,
        }
    }

    /// Turns to `game`, unless it is at work on that position.
    pub fn follow(&mut self, game: &Game) {
        if !self.game.as_ref().is_some_and(|own| is_same_position(own, game)) {
            self.restart(game);
        }
    }

    pub fn restart(&mut self, game: &Game) {
        self.handle = None;
        self.report = None;
        self.is_solving = false;
        self.game = Some(game.clone());
        if self.is_on && game.outcome().is_none() {
            let lines = self.lines;
            let job = Job::analyse(game.clone(), Limits::infinite()).with(move |request| request.lines(lines));
            self.handle = Some(self.runner.start(job.map(Done::Analysis)));
        }
    }

    /// Puts one of the solver's jobs in the place of the analysis.
    pub fn solve(&mut self, game: &Game, job: fn(Game, Method, Limits) -> Job<Answer>) {
        let limits = Limits::default().turn(SOLVING_TIME);
        let job = job(game.clone(), Method::Threats, limits);
        self.handle = Some(self.runner.start(job.map(Done::Solver)));
        self.is_solving = true;
    }

    pub fn poll(&mut self) -> Option<News> {
        let handle = self.handle.as_mut()?;
        let Some(result) = handle.wait(Duration::ZERO) else {
            let report = handle.report().filter(|&new| Some(new) != self.report.as_ref())?;
            self.report = Some(report.clone());
            return Some(News::Report);
        };
        self.handle = None;
        if self.is_solving {
            // The next `follow` takes up the analysis again.
            self.is_solving = false;
            self.game = None;
        }
        Some(match result {
            Ok(Done::Analysis(report)) => {
                self.report = Some(report);
                News::Report
            }
            Ok(Done::Solver(answer)) => News::Solved(answer),
            Err(error) => News::Failed(error),
        })
    }
}
