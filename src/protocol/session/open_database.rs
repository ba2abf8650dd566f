//! Which database is open, if any.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::sink::Sink;
use crate::files::{DatabaseFile, DatabaseFileError};
use crate::records::ReadOptions;
use crate::records::database::{Database, Probe, Purpose};
use crate::support::text::printable;
use crate::{Game, Point, Report, Request};

/// The file that `INFO usedatabase 1` opens unless another has been named.
const USUAL_FILE: &str = "fivefold.db";

/// The open file, which other threads save too. Nobody writes to the output while holding it.
#[derive(Clone, Default)]
pub struct SharedFile(Arc<Mutex<Slot>>);

#[derive(Default)]
pub struct Slot {
    pub file: Option<DatabaseFile>,
    /// Why a save in the background has failed, until the user is told.
    pub failure: Option<DatabaseFileError>,
}

impl SharedFile {
    pub fn lock(&self) -> MutexGuard<'_, Slot> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn probe<'a>(&self, request: &Request<'a>, purpose: Purpose) -> Probe<'a> {
        match &self.lock().file {
            Some(file) => file.database().probe(request, purpose),
            None => Database::new().probe(request, purpose),
        }
    }

    /// Stores what a search has found, if the database may be changed.
    pub fn store(&self, game: &Game, report: &Report, excluded: &[Point]) {
        if let Some(Ok(database)) = self.lock().file.as_mut().map(DatabaseFile::edit) {
            database.store(game, report, excluded);
        }
    }

    pub fn save(&self) -> Result<(), DatabaseFileError> {
        let mut slot = self.lock();
        slot.failure = None;
        slot.file.as_mut().map_or(Ok(()), DatabaseFile::save)
    }
}

#[derive(Default)]
pub struct OpenDatabase {
    pub shared: SharedFile,
    /// For the databases and libraries that do not say their encoding.
    pub read_options: ReadOptions,
    pub autosave_interval: Option<Duration>,
    /// Called when there first is a database.
    pub on_first_open: Option<Box<dyn FnOnce(SharedFile)>>,
    /// The file that was open last.
    path: Option<PathBuf>,
    is_read_only: bool,
}

impl OpenDatabase {
    /// Saves the one that is open, and opens another. If either fails, the first stays open.
    pub fn open(&mut self, path: &Path, sink: &mut Sink) -> Result<()> {
        ensure!(path.file_name().is_some(), "the database needs the name of a file");
        self.save(sink)?;
        let file = announced("LOAD", path, sink, || DatabaseFile::open(path, &self.read_options))?;
        self.adopt(file, sink);
        Ok(())
    }

    /// Makes this the one that is open.
    pub fn adopt(&mut self, mut file: DatabaseFile, sink: &mut Sink) {
        for note in file.database().notes() {
            sink.message(note);
        }
        if file.database().is_encoding_unknown() {
            sink.message("That text is kept as it is. To read it, name its encoding in FIVEFOLD_ENCODING.");
        }
        file.set_read_only(self.is_read_only);
        if let Some(interval) = self.autosave_interval {
            file.set_autosave_interval(interval);
        }
        self.path = Some(file.path().into());
        self.shared.lock().file = Some(file);
        if let Some(on_first_open) = self.on_first_open.take() {
            on_first_open(self.shared.clone());
        }
    }

    pub fn save(&mut self, sink: &mut Sink) -> Result<()> {
        let has_changes = self.shared.lock().file.as_ref().is_some_and(DatabaseFile::has_changes);
        match &self.path {
            Some(path) if has_changes => announced("SAVE", path, sink, || self.shared.save()),
            _ => Ok(()),
        }
    }

    /// Saves it and closes it. If it cannot be saved, it stays open.
    pub fn close(&mut self, sink: &mut Sink) -> Result<()> {
        self.save(sink)?;
        self.shared.lock().file = None;
        Ok(())
    }

    /// Tells of a save in the background that has failed.
    pub fn tell_failure(&self, sink: &mut Sink) {
        let failure = self.shared.lock().failure.take();
        if let Some(failure) = failure {
            sink.complain(&failure.into());
        }
    }

    /// Acts on an INFO key, if it is one of the database's.
    pub fn set(&mut self, key: &str, value: &str, sink: &mut Sink) -> Result<()> {
        let is_open = self.shared.lock().file.is_some();
        match (key, value) {
            ("usedatabase", "1") if !is_open => self.open(&self.path.clone().unwrap_or(USUAL_FILE.into()), sink)?,
            ("usedatabase", "0") => self.close(sink)?,
            ("database_readonly", _) => {
                self.is_read_only = value == "1";
                if let Some(file) = &mut self.shared.lock().file {
                    file.set_read_only(self.is_read_only);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Yixin-Board shows a box from the first message to the second, which must come even on a failure.
fn announced<T>(
    verb: &str,
    path: &Path,
    sink: &mut Sink,
    job: impl FnOnce() -> Result<T, DatabaseFileError>,
) -> Result<T> {
    let name = printable(&path.display().to_string());
    sink.message(format_args!("DATABASE {verb} START {name}"));
    let result = job();
    sink.message(format_args!("DATABASE {verb} DONE"));
    Ok(result?)
}
