//! Searching with the database at hand, which is saved now and then.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::messages::warn;
use fivefold::advice::{self, Advisor};
use fivefold::database::{Position, Purpose};
use fivefold::files::DatabaseFile;
use fivefold::{Engine, Game, Limits, Report, Request};

/// How often advice puts its values into the database, for the timed saves to find.
const STORING_INTERVAL: Duration = Duration::from_secs(10);

pub struct Searcher {
    database: Mutex<Option<DatabaseFile>>,
}

impl Searcher {
    pub fn new(database: Option<DatabaseFile>) -> Self {
        Self {
            database: Mutex::new(database),
        }
    }

    /// Says so if the database is of no use for this game.
    pub fn note_on(&self, game: &Game) -> Option<String> {
        let is_unused = self.database().is_some() && Position::of(game).is_none();
        is_unused.then(|| "A .db has no place for this rule, board or set-up, so the database is not used.".into())
    }

    /// The best lines of an analysis, which the database may spare or correct, and then keeps.
    pub fn search(&self, engine: &mut Engine, request: &Request) -> Result<Report> {
        let probe = self
            .database()
            .as_ref()
            .map(|file| file.database().probe(request, Purpose::Analysis));
        let Some(probe) = probe else {
            return Ok(engine.analyse(request, |_| ())?);
        };
        let mut stored = Ok(());
        let store = |report: &Report, excluded: &[_]| {
            if let Some(file) = self.database().as_mut() {
                stored = file
                    .edit()
                    .map(|database| database.store(request.game(), report, excluded));
            }
        };
        let report = probe.search(engine, |_| (), store)?;
        stored?;
        Ok(report)
    }

    /// Goes on with an `advisor` from the stored values, and stores what it finds.
    pub fn advise(&self, engine: &mut Engine, advisor: &mut Advisor, limits: &Limits, halt: &AtomicBool) -> Result<()> {
        if let Some(file) = self.database().as_ref() {
            advice::recall(advisor, engine, file.database());
        }
        let store = |advisor: &Advisor| match self.database().as_mut() {
            Some(file) => file.edit().map(|database| advice::store(advisor, database)),
            None => Ok(()),
        };
        let game = advisor.game().clone();
        let mut stored_at = Instant::now();
        engine.advise(advisor, &Request::new(&game, limits).stop_on(halt), &mut |advisor| {
            if stored_at.elapsed() >= STORING_INTERVAL {
                // The last store tells of a failure.
                let _ = store(advisor);
                stored_at = Instant::now();
            }
        })?;
        Ok(store(advisor)?)
    }

    /// Saves the database every few minutes while `work` runs, whether that searches or waits for input.
    pub fn saving_meanwhile<T>(&self, work: impl FnOnce() -> T) -> T {
        let (working, done) = channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                    if let Some(Err(error)) = self.database().as_mut().map(DatabaseFile::autosave) {
                        warn(&error.to_string());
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

    fn database(&self) -> MutexGuard<'_, Option<DatabaseFile>> {
        self.database.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
