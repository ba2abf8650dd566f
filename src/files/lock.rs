//! The lock by which Fivefolds take turns with a file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::error::{FileError, FileErrorKind};
use super::formats::is_database;
use super::paths::{companion, is_at};

/// The lock of a file, which is held until this is dropped or the program ends.
///
/// It is taken on the empty file `NAME.lock` beside the real one, since a save replaces the file itself, and
/// Windows lets nobody read a locked file. A database keeps its lock file, for any program that shares it.
/// Any other is deleted on release.
#[derive(Debug)]
pub struct Lock {
    _file: File,
    /// The lock file, if it is to be deleted.
    temporary: Option<PathBuf>,
}

impl Lock {
    /// Takes the lock of the file at `path`, which need not exist, and waits while another has it.
    ///
    /// # Errors
    /// If the lock file cannot be made.
    pub(crate) fn wait(path: &Path) -> Result<Self, FileError> {
        loop {
            if let Some(lock) = Self::take(path, |file| file.lock().map_err(TryLockError::Error))? {
                return Ok(lock);
            }
        }
    }

    /// Takes the lock of the file at `path`, or gives `None` if another has it.
    ///
    /// # Errors
    /// If the lock file cannot be made.
    pub fn try_take(path: &Path) -> Result<Option<Self>, FileError> {
        Self::take(path, File::try_lock)
    }

    /// Leaves the lock file in place on release.
    pub(super) fn keep_file(&mut self) {
        self.temporary = None;
    }

    fn take(path: &Path, lock: fn(&File) -> Result<(), TryLockError>) -> Result<Option<Self>, FileError> {
        let name = companion(path, "lock");
        loop {
            let file = open(&name).map_err(|error| FileError::new(path, FileErrorKind::Write(error)))?;
            match lock(&file) {
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(error)) if error.kind() == ErrorKind::Interrupted => continue,
                // Some network drives have no locks. The check before a file is replaced still guards it there.
                Ok(()) | Err(TryLockError::Error(_)) => {}
            }
            // The last holder may have deleted the file that this one was waiting on.
            if is_at(&file, &name) {
                let is_ours = file.metadata().is_ok_and(|data| data.len() == 0);
                let stays = !is_ours || path.exists() && is_database(path);
                return Ok(Some(Self {
                    _file: file,
                    temporary: (!stays).then_some(name),
                }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if let Some(name) = &self.temporary {
            let _ = fs::remove_file(name);
        }
    }
}

fn open(name: &Path) -> io::Result<File> {
    let opened = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(name);
    // Another user's lock file may be only readable, which is enough.
    opened.or_else(|error| File::open(name).map_err(|_| error))
}
