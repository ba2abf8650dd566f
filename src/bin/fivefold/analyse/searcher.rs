//! Searching with the database at hand, until the limits or an interruption.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};

use fivefold::database::{Position, Query};
use fivefold::files::DatabaseFile;
use fivefold::text::printable;
use fivefold::{Answer, Game, Job, Point, Report, Runner};

/// How soon an interruption is noticed.
const PATIENCE: Duration = Duration::from_millis(20);

/// The lines that a search is to give.
pub struct Wanted<'a> {
    pub lines: usize,
    pub is_distinct: bool,
    pub excluded: &'a [Point],
}

impl Wanted<'_> {
    pub const BEST: Self = Self {
        lines: 1,
        is_distinct: false,
        excluded: &[],
    };
}

pub struct Searcher<'a> {
    runner: Runner,
    database: Mutex<Option<DatabaseFile>>,
    halt: &'a AtomicBool,
}

impl<'a> Searcher<'a> {
    pub fn new(runner: Runner, database: Option<DatabaseFile>, halt: &'a AtomicBool) -> Self {
        Self {
            runner,
            database: Mutex::new(database),
            halt,
        }
    }

    pub fn clear_hash(&self) {
        self.runner.clear_hash();
    }

    /// Says so if the database is of no use for this game.
    pub fn note_on(&self, game: &Game) -> Option<String> {
        let is_unused = self.database().is_some() && Position::of(game).is_none();
        is_unused.then(|| "A .db has no place for this rule, board or set-up, so the database is not used.".into())
    }

    /// The best lines of an analysis, which the database may spare or correct, and then keeps.
    pub fn search(&self, job: Job, wanted: &Wanted) -> Result<Report> {
        let job = job.lines(wanted.lines).distinct(wanted.is_distinct);
        let advice = self.database().as_ref().map(|file| {
            let query = Query::default().lines(wanted.lines).distinct(wanted.is_distinct);
            file.database().consult(job.game(), &query.excluding(wanted.excluded))
        });
        let Some(mut advice) = advice else {
            return self.run(job.excluding(wanted.excluded.into()));
        };
        advice.search(|excluded| {
            let report = self.run(job.clone().excluding(excluded.into()))?;
            if let Some(file) = self.database().as_mut() {
                file.edit()?.remember(job.game(), &report, excluded);
            }
            Ok(report)
        })
    }

    /// Saves the database every few minutes while `work` runs, whether that searches or waits for input.
    pub fn saving_meanwhile<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, done) = channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                    if let Some(Err(error)) = self.database().as_mut().map(DatabaseFile::autosave) {
                        let _ = writeln!(io::stderr(), "warning: {}", printable(&error.to_string()));
                    }
                }
            });
            let _working = working;
            work()
        })
    }

    pub fn save(&self) -> Result<()> {
        if let Some(file) = self.database().as_mut() {
            file.save()?;
        }
        Ok(())
    }

    fn run(&self, job: Job) -> Result<Report> {
        let mut handle = self.runner.start(job);
        loop {
            match handle.wait(PATIENCE).transpose()? {
                Some(Answer::Analysis(report)) => return Ok(report),
                Some(_) => bail!("the engine gave no analysis"),
                None if self.halt.load(Relaxed) => handle.stop(),
                None => {}
            }
        }
    }

    fn database(&self) -> MutexGuard<'_, Option<DatabaseFile>> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
