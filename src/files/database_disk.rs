//! A database's file on the disk: its lock, its state, and replacing it only if nobody else has.

use std::fs::{self, File, Metadata};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use super::draft::fill_draft;
use super::paths::real_path;
use crate::database::{Database, DatabaseError};
use crate::records::Hints;

/// Rapfi takes no lock and writes in place. A file that is being written is given `PAUSE` to settle,
/// up to `TRIES` times.
const PAUSE: Duration = Duration::from_millis(250);
const TRIES: usize = 40;

/// Why the file of a database cannot be read or saved. Each names the path that it was opened by.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields are the file and the cause")]
pub enum DatabaseFileError {
    /// The system refuses to read it.
    #[error("cannot read the database {}: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    /// It is no whole database, and so is never overwritten.
    #[error("cannot read the database {}: {cause}", path.display())]
    Contents { path: PathBuf, cause: DatabaseError },
    /// The system refuses to write it.
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    /// It is open only for reading, or the file is marked as read-only.
    #[error("cannot write {}: it is read-only", path.display())]
    ReadOnly { path: PathBuf },
    /// What another program has saved there cannot take this one's changes.
    #[error("cannot merge with what another program has saved to {}: {cause}", path.display())]
    Merge { path: PathBuf, cause: DatabaseError },
    /// Another program keeps writing to it.
    #[error("cannot use {}: another program keeps writing to it", path.display())]
    Busy { path: PathBuf },
    /// It has been deleted or emptied, which only a full save mends.
    #[error("{} is gone, and will be written again at the next full save", path.display())]
    Gone { path: PathBuf },
}

/// Tells whether somebody else has saved. The default stands for no file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells apart two saves of one length within one tick of a coarse clock.
    inode: u64,
}

impl Stamp {
    fn of(data: &Metadata) -> Self {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(data);
        #[cfg(not(unix))]
        let inode = 0;
        Self {
            length: data.len(),
            modified: data.modified().ok(),
            inode,
        }
    }

    pub fn has_contents(&self) -> bool {
        self.length > 0
    }

    fn is_fresh(&self) -> bool {
        let age = self.modified.and_then(|time| time.elapsed().ok());
        age.is_some_and(|age| age < PAUSE)
    }
}

#[derive(Clone)]
pub(super) struct Disk {
    path: PathBuf,
    hints: Hints,
}

impl Disk {
    pub fn new(path: PathBuf, hints: &Hints) -> Self {
        Self { path, hints: *hints }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn stamp(&self) -> Stamp {
        self.path.metadata().map(|data| Stamp::of(&data)).unwrap_or_default()
    }

    /// What the file holds, unless it is missing or empty, as a file dialogue may leave it.
    pub fn load(&self) -> Result<(Option<Database>, Stamp), DatabaseFileError> {
        for _ in 0..TRIES {
            let stamp = self.stamp();
            let database = self.read(stamp.length);
            if !matches!(database, Ok(Some(_))) && stamp.is_fresh() {
                thread::sleep(PAUSE);
            }
            if self.stamp() == stamp {
                return Ok((database?, stamp));
            }
        }
        Err(self.busy())
    }

    fn read(&self, length: u64) -> Result<Option<Database>, DatabaseFileError> {
        let path = self.path.clone();
        if path.is_dir() {
            let cause = ErrorKind::IsADirectory.into();
            return Err(DatabaseFileError::Read { path, cause });
        }
        match File::open(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(DatabaseFileError::Read { path, cause }),
            Ok(_) if length == 0 => Ok(None),
            Ok(file) => match Database::read(BufReader::with_capacity(1 << 16, file), length, &self.hints) {
                Ok(database) => Ok(Some(database)),
                Err(cause) => Err(DatabaseFileError::Contents { path, cause }),
            },
        }
    }

    /// Runs `attempt` while no other Fivefold saves, and again for as long as it gives `None`.
    pub fn with_lock<T>(
        &self,
        mut attempt: impl FnMut() -> Result<Option<T>, DatabaseFileError>,
    ) -> Result<T, DatabaseFileError> {
        // The file itself cannot be locked, since saving replaces it.
        let path = self.target().with_added_extension("lock");
        // Another user's lock file may be only readable, which is enough.
        let lock = File::create(&path).or_else(|error| File::open(&path).map_err(|_| error));
        let lock = lock.map_err(|cause| self.cannot_write(cause))?;
        // Some network drives have no locks. The check before the file is replaced still guards it there.
        while lock.lock().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {}
        for _ in 0..TRIES {
            if let Some(result) = attempt()? {
                return Ok(result);
            }
            thread::sleep(PAUSE);
        }
        Err(self.busy())
    }

    pub fn replace(&self, database: &Database) -> Result<(), DatabaseFileError> {
        // Every save leaves a lock file, so without one a new file gets none either.
        let has_lock_file = self.target().with_added_extension("lock").exists();
        if has_lock_file || self.path.exists() {
            self.with_lock(|| self.write(database, None))?;
        } else {
            self.write(database, None)?;
        }
        Ok(())
    }

    /// Replaces the file, and returns its new state. `None` if it was no longer in the `expected` one.
    pub fn write(&self, database: &Database, expected: Option<&Stamp>) -> Result<Option<Stamp>, DatabaseFileError> {
        let target = self.target();
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(DatabaseFileError::ReadOnly {
                path: self.path.clone(),
            });
        }
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(self.cannot_write(io::Error::other("it is no ordinary file")));
        }
        // The draft has one name, so that the next save clears away what a killed program has left.
        let draft = target.with_added_extension("fivefold-draft");
        let _ = fs::remove_file(&draft);
        let written = File::create_new(&draft).and_then(|file| {
            fill_draft(&file, &target, |output| database.write(output))?;
            let stamp = Stamp::of(&file.metadata()?);
            drop(file);
            if expected.is_some_and(|expected| *expected != self.stamp()) {
                return Ok(None);
            }
            fs::rename(&draft, &target)?;
            Ok(Some(stamp))
        });
        if !matches!(written, Ok(Some(_))) {
            let _ = fs::remove_file(&draft);
        }
        written.map_err(|cause| self.cannot_write(cause))
    }

    /// The file behind any links.
    fn target(&self) -> PathBuf {
        real_path(&self.path)
    }

    pub fn cannot_merge(&self, cause: DatabaseError) -> DatabaseFileError {
        DatabaseFileError::Merge {
            path: self.path.clone(),
            cause,
        }
    }

    fn cannot_write(&self, cause: io::Error) -> DatabaseFileError {
        DatabaseFileError::Write {
            path: self.path.clone(),
            cause,
        }
    }

    fn busy(&self) -> DatabaseFileError {
        DatabaseFileError::Busy {
            path: self.path.clone(),
        }
    }
}
