//! Why a file cannot be opened or saved.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::WeightsError;
use crate::records::database::DatabaseError;
use crate::records::{Format, RecordError};
use crate::workbench::book::BookError;

/// A file that cannot be opened or saved, and why. A failed save leaves the file as it was.
#[derive(Debug)]
pub struct FileError {
    path: PathBuf,
    kind: Box<FileErrorKind>,
}

/// What is wrong with a file.
#[derive(Debug)]
pub enum FileErrorKind {
    /// The system refuses to read it.
    Read(io::Error),
    /// The system refuses to write it.
    Write(io::Error),
    /// It is marked as read-only.
    ReadOnly,
    /// It has more than this many bytes.
    TooLarge(u64),
    /// It was to be a new file.
    Exists,
    /// Another program has saved to it since it was opened or last saved.
    ChangedOnDisk,
    /// Saving in place would lose something that the file holds and its tree does not.
    HoldsMore,
    /// Its name ends in no format that can be written.
    UnknownFormat,
    /// Its contents cannot be read as games.
    Record(RecordError),
    /// The games cannot be written in its format or its encoding.
    Unwritable(RecordError),
    /// The games cannot be made a database.
    Database(DatabaseError),
    /// It is a database, which cannot be read or written.
    DatabaseFile(DatabaseFileError),
    /// It cannot be made a book.
    Book(BookError),
    /// It was to hold a network, and the system refuses to read it.
    UnreadableWeights(io::Error),
    /// It holds no network.
    Weights(WeightsError),
    /// It no longer holds a game that was read from it.
    ChangedSinceRead,
}

impl FileError {
    /// The error of the file at `path`.
    #[must_use]
    #[doc(hidden)]
    pub fn new(path: &Path, kind: FileErrorKind) -> Self {
        Self {
            path: path.into(),
            kind: Box::new(kind),
        }
    }

    /// The file's path, as it was given.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong.
    #[must_use]
    #[doc(hidden)]
    pub fn kind(&self) -> &FileErrorKind {
        &self.kind
    }
}

impl std::error::Error for FileError {}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.display();
        match self.kind() {
            FileErrorKind::Read(error) => write!(f, "cannot read {path}: {error}"),
            FileErrorKind::Write(error) => write!(f, "cannot write {path}: {error}"),
            FileErrorKind::ReadOnly => write!(f, "cannot write {path}: it is read-only"),
            FileErrorKind::TooLarge(limit) => write!(f, "{path} is larger than {} MiB", limit >> 20),
            FileErrorKind::Exists => write!(f, "{path} exists: choose another name"),
            FileErrorKind::ChangedOnDisk => write!(f, "another program has changed {path}: save under another name"),
            FileErrorKind::ChangedSinceRead => write!(f, "{path} has changed since it was read"),
            FileErrorKind::HoldsMore => write!(f, "{path} may hold more than this game: save under another name"),
            FileErrorKind::UnknownFormat => {
                let endings: Vec<_> = Format::WRITABLE.iter().map(Format::to_string).collect();
                write!(f, "{path} does not end in one of {}", endings.join(", "))
            }
            FileErrorKind::Record(error) => write!(f, "{path}: {error}"),
            FileErrorKind::Unwritable(error) => write!(f, "cannot write {path}: {error}"),
            FileErrorKind::Database(error) => write!(f, "cannot write {path}: {error}"),
            FileErrorKind::Book(error) => write!(f, "cannot use {path} as a book: {error}"),
            FileErrorKind::DatabaseFile(error) => error.fmt(f),
            FileErrorKind::UnreadableWeights(error) => write!(f, "cannot use the weights in {path}: {error}"),
            FileErrorKind::Weights(error) => write!(f, "cannot use the weights in {path}: {error}"),
        }
    }
}

/// Why the file of a database cannot be read or saved. Each names the path that it was opened by.
#[derive(Debug, thiserror::Error)]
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

impl From<FileError> for DatabaseFileError {
    fn from(error: FileError) -> Self {
        let path = error.path.clone();
        match *error.kind {
            FileErrorKind::Read(cause) => Self::Read { path, cause },
            FileErrorKind::Write(cause) => Self::Write { path, cause },
            FileErrorKind::ReadOnly => Self::ReadOnly { path },
            FileErrorKind::Exists | FileErrorKind::ChangedOnDisk => Self::Busy { path },
            FileErrorKind::DatabaseFile(error) => error,
            _ => Self::Write {
                path,
                cause: io::Error::other(error),
            },
        }
    }
}
