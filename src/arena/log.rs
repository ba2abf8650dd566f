//! The dialogue with each engine, written down on request.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::error::Error;
use crate::support::text::printable;

#[derive(Clone, Default)]
pub struct Log {
    output: Option<Arc<Output>>,
    /// Which game and engine the lines are about. Clones share it.
    subject: Arc<Mutex<String>>,
}

struct Output {
    file: File,
    path: PathBuf,
    start: Instant,
    failure: Mutex<Option<io::Error>>,
}

impl Log {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = OpenOptions::new().create(true).append(true).open(path);
        let output = Output {
            file: file.map_err(Error::writing(path))?,
            path: path.to_owned(),
            start: Instant::now(),
            failure: Mutex::default(),
        };
        Ok(Self {
            output: Some(Arc::new(output)),
            subject: Arc::default(),
        })
    }

    pub fn about(&self, subject: String) -> Self {
        Self {
            output: self.output.clone(),
            subject: Arc::new(Mutex::new(subject)),
        }
    }

    pub fn change_subject(&self, subject: String) {
        if let Ok(mut current) = self.subject.lock() {
            *current = subject;
        }
    }

    /// `mark` is `>` for a line to the engine, `<` for one from it, and `!` for one on its stderr.
    pub fn write(&self, mark: char, line: &str) {
        let Some(output) = &self.output else { return };
        let seconds = output.start.elapsed().as_secs_f64();
        let Ok(subject) = self.subject.lock() else { return };
        let entry = format!("{seconds:.3} {subject} {mark} {}\n", printable(line));
        // A full disk must not cost an engine its game, so the failure waits for `check`.
        if let Err(error) = (&output.file).write_all(entry.as_bytes())
            && let Ok(mut failure) = output.failure.lock()
        {
            *failure = Some(error);
        }
    }

    /// Whether every line since the last check has been written.
    pub fn check(&self) -> Result<(), Error> {
        if let Some(output) = &self.output
            && let Ok(mut failure) = output.failure.lock()
            && let Some(error) = failure.take()
        {
            return Err(Error::Write(output.path.clone(), error));
        }
        Ok(())
    }
}
