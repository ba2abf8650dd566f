//! Reading a file whole, and replacing one in a single step.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::draft::fill_draft;
use super::error::{FileError, FileErrorKind};
use super::paths::real_path;
use crate::text::with_line_feeds;

/// A hash of a file's contents, which tells whether somebody else has saved. Its time would miss a
/// save within one tick of the clock, and take a mere copy by a backup program for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }

    /// `None` if no ordinary file is there.
    pub fn of_file(path: &Path) -> Result<Option<Self>, FileError> {
        if !path.is_file() {
            return Ok(None);
        }
        let hash = || {
            let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
            let mut hasher = DefaultHasher::new();
            while let bytes @ [_, ..] = input.fill_buf()? {
                hasher.write(bytes);
                let length = bytes.len();
                input.consume(length);
            }
            Ok(Some(Self(hasher.finish())))
        };
        hash().map_err(|error| FileError::new(path, FileErrorKind::Read(error)))
    }
}

/// What a write may replace.
#[derive(Clone, Copy)]
pub(super) enum Replaces {
    Anything,
    Nothing,
    /// The file in this state. `None` is no file.
    Only(Option<Stamp>),
}

/// The bytes of a file of at most `most_mib` MiB.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read(path: &Path, most_mib: u64) -> Result<Vec<u8>, FileError> {
    let limit = most_mib.saturating_mul(1 << 20);
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes));
    read.map_err(|error| FileError::new(path, FileErrorKind::Read(error)))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path, FileErrorKind::TooLarge(limit)));
    }
    Ok(bytes)
}

/// The text of a file of up to 16 MiB, with a line feed for each line end. It is in UTF-8 unless it
/// has another byte-order mark.
///
/// # Errors
/// As for [`read`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(with_line_feeds(&encoding_rs::UTF_8.decode(&read(path, 16)?).0))
}

/// Gives the file at `path` these contents. Through a link, it is the file behind that gets replaced.
///
/// # Errors
/// If it cannot be written. It is then as it was.
pub fn write(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    write_with(path, |output| output.write_all(contents))
}

/// The same for whatever `fill` writes.
///
/// # Errors
/// As for [`write()`].
pub fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    put(path, Replaces::Anything, fill)
}

/// The same as [`write()`] for a file that must be a new one.
///
/// # Errors
/// Also if it exists.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), FileError> {
    put(path, Replaces::Nothing, |output| output.write_all(contents))
}

/// Writes a draft beside the file, and renames it.
pub(super) fn put(
    path: &Path,
    replaces: Replaces,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let failed = |error| FileError::new(path, FileErrorKind::Write(error));
    // A device or a pipe cannot be replaced, and has nothing to lose.
    if path.exists() && !path.is_file() {
        return File::create(path).and_then(|mut file| fill(&mut file)).map_err(failed);
    }
    check(path, Replaces::Anything)?;
    let target = real_path(path);
    let draft = draft_for(&target, fill).map_err(failed)?;
    // Two Fivefolds take turns, and the second then finds the first one's save. Windows would refuse
    // to read or replace a locked file.
    let _turn = (cfg!(unix) && target.exists()).then(|| File::open(&target).inspect(|file| drop(file.lock())));
    check(path, replaces)?;
    let renamed = match replaces {
        Replaces::Nothing | Replaces::Only(None) => draft.persist_noclobber(&target),
        _ => draft.persist(&target),
    };
    match renamed {
        Ok(_) => Ok(()),
        Err(failure) => check(path, replaces).and(Err(failed(failure.error))),
    }
}

/// Refuses a file that may not be replaced. One that has been deleted may be written again.
pub(super) fn check(path: &Path, replaces: Replaces) -> Result<(), FileError> {
    let refusal = |kind| Err(FileError::new(path, kind));
    let Ok(old) = path.metadata() else {
        return match real_path(path).parent().map(fs::metadata) {
            Some(Err(error)) => refusal(FileErrorKind::Write(error)),
            _ => Ok(()),
        };
    };
    match replaces {
        _ if old.is_dir() => refusal(FileErrorKind::Write(ErrorKind::IsADirectory.into())),
        Replaces::Nothing => refusal(FileErrorKind::Exists),
        Replaces::Only(stamp) if Stamp::of_file(path)? != stamp => refusal(FileErrorKind::ChangedOnDisk),
        _ if old.permissions().readonly() => refusal(FileErrorKind::ReadOnly),
        _ => Ok(()),
    }
}

/// A file beside `target` with its permissions, which is deleted when it is dropped.
fn draft_for(target: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<NamedTempFile> {
    // It is made like any other file, so that it does not end up private to its owner.
    let folder = target.parent().unwrap_or(target);
    let draft = tempfile::Builder::new()
        .prefix(".fivefold-draft-")
        .make_in(folder, |path| File::create_new(path))?;
    fill_draft(draft.as_file(), target, fill)?;
    Ok(draft)
}
