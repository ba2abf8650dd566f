//! The one way to replace a file: lock it, write a draft, check that nobody else has saved, and rename.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IntoInnerError, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempPath};

use super::error::{FileError, FileErrorKind};
use super::formats::is_database;
use super::lock::Lock;
use super::paths::{companion, is_at, real_path};
use super::stamp::Stamp;

/// A file that is to be written, and the state that it may be replaced in.
///
/// Make one before the work begins: a name that will not do is then refused at once, and whatever another
/// program saves there during the work is never overwritten. A write replaces the file in one step, and
/// through a link it is the file behind that gets replaced.
#[derive(Clone, Debug)]
pub struct Destination {
    path: PathBuf,
    replaces: Replaces,
    lock: Option<Arc<Lock>>,
}

#[derive(Clone, Copy, Debug)]
enum Replaces {
    Nothing,
    Only(Stamp),
    Anything,
}

/// Gives the file at `path` these contents, whatever it holds. That suits a file that only this program writes.
///
/// # Errors
/// If it cannot be written. It is then as it was.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    Destination::of(path, Replaces::Anything).write(contents)
}

/// Makes a new file with these contents.
///
/// # Errors
/// If it exists, or cannot be written.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    Destination::of(path, Replaces::Nothing).write(contents)
}

impl Destination {
    /// A file that does not exist yet.
    ///
    /// # Errors
    /// If it exists, or its folder does not.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        let destination = Self::of(path, Replaces::Nothing);
        destination.check()?;
        Ok(destination)
    }

    /// A file whose present contents, if it has any, may be replaced.
    ///
    /// # Errors
    /// If it is read-only or cannot be read, or its folder does not exist.
    pub fn replacing(path: &Path) -> Result<Self, FileError> {
        Self::of(path, Replaces::Anything).check()?;
        Self::as_it_is(path)
    }

    /// A file that is to be read, changed and written back. Other Fivefolds wait with their saves until this is
    /// dropped, and this waits for theirs.
    ///
    /// # Errors
    /// As for [`Self::replacing`], or if it cannot be locked.
    pub fn locked(path: &Path) -> Result<Self, FileError> {
        Self::of(path, Replaces::Anything).check()?;
        if is_a_device(path) {
            return Err(FileError::new(
                path,
                FileErrorKind::Write(io::Error::other("it is no ordinary file")),
            ));
        }
        let mut lock = Lock::wait(path)?;
        // A database is shared from its first save on.
        if is_database(path) {
            lock.keep_file();
        }
        Ok(Self {
            lock: Some(Arc::new(lock)),
            ..Self::as_it_is(path)?
        })
    }

    /// A file that is only being opened, and so may be read-only.
    pub(super) fn as_it_is(path: &Path) -> Result<Self, FileError> {
        let replaces = match Stamp::at(path)? {
            Some(stamp) => Replaces::Only(stamp),
            None if is_a_device(path) => Replaces::Anything,
            None => Replaces::Nothing,
        };
        Ok(Self::of(path, replaces))
    }

    fn of(path: &Path, replaces: Replaces) -> Self {
        Self {
            path: path.into(),
            replaces,
            lock: None,
        }
    }

    /// Its path, as it was given.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The state that the file was found or last left in. `None` if there was no file.
    pub(crate) fn stamp(&self) -> Option<Stamp> {
        match self.replaces {
            Replaces::Only(stamp) => Some(stamp),
            Replaces::Nothing | Replaces::Anything => None,
        }
    }

    /// Refuses a file that may not be replaced. One that has been deleted may be written again.
    pub(super) fn check(&self) -> Result<(), FileError> {
        let refusal = |kind| Err(FileError::new(&self.path, kind));
        let Ok(old) = self.path.metadata() else {
            return match real_path(&self.path).parent().map(fs::metadata) {
                Some(Err(error)) => refusal(FileErrorKind::Write(error)),
                _ => Ok(()),
            };
        };
        match self.replaces {
            _ if old.is_dir() => refusal(FileErrorKind::Write(ErrorKind::IsADirectory.into())),
            Replaces::Nothing => refusal(FileErrorKind::Exists),
            Replaces::Only(stamp) if Stamp::at(&self.path)? != Some(stamp) => refusal(FileErrorKind::ChangedOnDisk),
            _ if old.permissions().readonly() => refusal(FileErrorKind::ReadOnly),
            _ => Ok(()),
        }
    }

    /// Gives the file these contents. A later write may replace them in turn.
    ///
    /// # Errors
    /// If another program has saved there meanwhile, or the system refuses. The file is then as it was.
    pub fn write(&mut self, contents: &[u8]) -> Result<(), FileError> {
        self.write_with(|output| output.write_all(contents))
    }

    /// Gives the file whatever `fill` writes.
    ///
    /// # Errors
    /// As for [`Self::write`], or if `fill` fails.
    pub fn write_with(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
        let failed = |error| FileError::new(&self.path, FileErrorKind::Write(error));
        if is_a_device(&self.path) {
            return File::create(&self.path)
                .and_then(|mut file| fill(&mut file))
                .map_err(failed);
        }
        let _lock = self.lock.is_none().then(|| Lock::wait(&self.path)).transpose()?;
        let target = real_path(&self.path);
        let draft = draft_for(&target, fill).map_err(failed)?;
        let stamp = Stamp::of(draft.as_file()).map_err(failed)?;
        self.check()?;
        // On a drive without locks, another program's draft may have taken this one's name.
        if !is_at(draft.as_file(), draft.path()) {
            let _ = draft.keep();
            return Err(FileError::new(&self.path, FileErrorKind::ChangedOnDisk));
        }
        debug_assert_eq!(
            draft.path().parent(),
            target.parent(),
            "only a rename within a folder is one step"
        );
        let renamed = match self.replaces {
            Replaces::Nothing => draft.persist_noclobber(&target),
            Replaces::Only(_) | Replaces::Anything => draft.persist(&target),
        };
        if let Err(failure) = renamed {
            return self.check().and(Err(failed(failure.error)));
        }
        self.replaces = Replaces::Only(stamp);
        Ok(())
    }
}

/// A device or a pipe cannot be replaced, and has nothing to lose.
fn is_a_device(path: &Path) -> bool {
    path.metadata().is_ok_and(|data| !data.is_file() && !data.is_dir())
}

/// A file beside `target` with its permissions and the new contents, which is deleted when it is dropped.
fn draft_for(target: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    // It has one name, so that the next save clears away what a killed program has left.
    let name = companion(target, "fivefold-draft");
    let _ = fs::remove_file(&name);
    let draft = NamedTempFile::from_parts(File::create_new(&name)?, TempPath::try_from_path(name)?);
    if let Ok(old) = target.metadata() {
        // Some file systems have no permissions.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut output = BufWriter::with_capacity(1 << 16, draft.as_file());
    fill(&mut output)?;
    output.into_inner().map_err(IntoInnerError::into_error)?.sync_data()?;
    Ok(draft)
}
