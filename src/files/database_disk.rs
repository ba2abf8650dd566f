//! A database's file on the disk, which Rapfi may write to at any time: it takes no lock, and writes in place.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind};
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use super::destination::Destination;
use super::error::DatabaseFileError;
use super::stamp::Stamp;
use crate::records::ReadOptions;
use crate::records::database::{Database, DatabaseError};

/// A file that is being written is given `PAUSE` to settle, up to `TRIES` times.
const PAUSE: Duration = Duration::from_millis(250);
const TRIES: usize = 40;

#[derive(Clone)]
pub(super) struct Disk {
    pub path: PathBuf,
    pub options: ReadOptions,
}

impl Disk {
    /// Notes that the file now holds this `database`, whose encoding may be another than it was opened with.
    pub fn follow(&mut self, database: &Database) {
        self.options.encoding = database.undeclared_encoding().or(self.options.encoding);
    }

    /// What the file holds, unless it is missing or empty, as a file dialogue may leave it, and its state.
    pub fn load(&self) -> Result<(Option<Database>, Option<Stamp>), DatabaseFileError> {
        let unreadable = |cause: io::Error| DatabaseFileError::Read {
            path: self.path.clone(),
            cause,
        };
        for _ in 0..TRIES {
            let file = match self.path.metadata() {
                Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(unreadable(cause)),
                Ok(data) if data.is_dir() => return Err(unreadable(ErrorKind::IsADirectory.into())),
                Ok(data) if data.is_file() => File::open(&self.path).map_err(unreadable)?,
                _ => return Ok((None, None)),
            };
            let stamp = Stamp::of(&file).map_err(unreadable)?;
            let input = BufReader::with_capacity(1 << 16, &file);
            let database = (stamp.length() > 0).then(|| Database::read(input, stamp.length(), &self.options));
            if !matches!(database, Some(Ok(_))) && is_fresh(&file) {
                thread::sleep(PAUSE);
            }
            if stamp.fits(&file.metadata().map_err(unreadable)?) {
                let database = database.transpose().map_err(|cause| DatabaseFileError::Contents {
                    path: self.path.clone(),
                    cause,
                });
                return Ok((database?, Some(stamp)));
            }
        }
        Err(DatabaseFileError::Busy {
            path: self.path.clone(),
        })
    }

    /// Runs `attempt` while no other Fivefold saves, and again if some other program has saved meanwhile.
    pub fn update<T>(
        &self,
        mut attempt: impl FnMut(&mut Destination) -> Result<T, DatabaseFileError>,
    ) -> Result<T, DatabaseFileError> {
        let mut locked_attempt = || attempt(&mut Destination::locked(&self.path)?);
        for _ in 1..TRIES {
            match locked_attempt() {
                Err(DatabaseFileError::Busy { .. }) => thread::sleep(PAUSE),
                result => return result,
            }
        }
        locked_attempt()
    }

    pub fn cannot_merge(&self, cause: DatabaseError) -> DatabaseFileError {
        DatabaseFileError::Merge {
            path: self.path.clone(),
            cause,
        }
    }
}

fn is_fresh(file: &File) -> bool {
    let modified = file.metadata().and_then(|data| data.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < PAUSE))
}
