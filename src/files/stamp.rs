//! Telling whether somebody else has saved to a file.

use std::fmt;
use std::fs::{File, Metadata};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;
use std::time::SystemTime;

use super::error::{FileError, FileErrorKind};

/// The state of a file. It prints as a hash of the contents, and two are equal if those are: the file's time
/// would miss a save within one tick of the clock, and take a mere copy by a backup program for one.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Stamp {
    hash: u64,
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// The stamp of an open file, which is left at its start.
    pub(super) fn of(mut file: &File) -> io::Result<Self> {
        let data = file.metadata()?;
        file.rewind()?;
        let mut input = BufReader::with_capacity(1 << 16, file);
        let mut hasher = DefaultHasher::new();
        while let bytes @ [_, ..] = input.fill_buf()? {
            hasher.write(bytes);
            let length = bytes.len();
            input.consume(length);
        }
        file.rewind()?;
        Ok(Self {
            hash: hasher.finish(),
            length: data.len(),
            modified: data.modified().ok(),
        })
    }

    /// `None` if no ordinary file is there.
    pub(super) fn at(path: &Path) -> Result<Option<Self>, FileError> {
        let stamp = path.is_file().then(|| Self::of(&File::open(path)?)).transpose();
        stamp.map_err(|error| FileError::new(path, FileErrorKind::Read(error)))
    }

    pub(super) fn length(self) -> u64 {
        self.length
    }

    /// Whether a file still has the length and the time that it had. This is a hint that reads nothing.
    pub(super) fn fits(self, data: &Metadata) -> bool {
        (self.length, self.modified) == (data.len(), data.modified().ok())
    }
}

impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.hash)
    }
}
