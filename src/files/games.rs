//! The games in a file of any format, a database included.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use super::database::DatabaseFile;
use super::error::{FileError, FileErrorKind};
use super::formats::name_of;
use crate::records::database::DatabaseNote;
use crate::records::{Format, GameTree, LARGEST_FILE, Picked, ReadOptions, Reader, RecordError};

/// The games of a file, one at a time, as a [`Reader`] gives them. Of a database they are a tree for
/// each rule and board.
#[derive(Debug)]
pub struct Games {
    path: PathBuf,
    reader: Reader<'static>,
    database_notes: Vec<DatabaseNote>,
}

impl Games {
    /// Opens a file.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged from its start.
    pub fn open(path: &Path, options: ReadOptions) -> Result<Self, FileError> {
        let unreadable = |error| FileError::new(path, FileErrorKind::Read(error));
        let mut file = File::open(path).map_err(unreadable)?;
        let mut head = Vec::new();
        Read::by_ref(&mut file)
            .take(1024)
            .read_to_end(&mut head)
            .map_err(unreadable)?;
        let name = name_of(path);
        match Format::detect(&head, &name) {
            Format::Db => return Self::of_database(path, options),
            Format::Rif => {}
            _ if file.metadata().map_err(unreadable)?.len() > LARGEST_FILE => {
                return Err(FileError::new(path, FileErrorKind::TooLarge(LARGEST_FILE)));
            }
            _ => {}
        }
        let reader =
            Reader::new(Cursor::new(head).chain(file), &name, options).map_err(|error| damaged(path, error))?;
        Ok(Self {
            path: path.into(),
            reader,
            database_notes: Vec::new(),
        })
    }

    fn of_database(path: &Path, options: ReadOptions) -> Result<Self, FileError> {
        let file = DatabaseFile::open(path, &options);
        let database = file
            .map_err(|error| FileError::new(path, FileErrorKind::DatabaseFile(error)))?
            .into_database();
        Ok(Self {
            path: path.into(),
            reader: Reader::of_database(&database, options.rule),
            database_notes: database.notes(),
        })
    }

    /// The file's format.
    pub(crate) fn format(&self) -> Format {
        self.reader.format()
    }

    /// The latest game as it stands in the file, if that is SGF.
    pub(super) fn sgf_source(&self) -> Option<&str> {
        self.reader.sgf_source()
    }

    /// If it is a database, what reading that has found amiss.
    #[must_use]
    pub fn database_notes(&self) -> &[DatabaseNote] {
        &self.database_notes
    }

    /// The game of this `index`, from zero.
    ///
    /// # Errors
    /// As for [`Reader::pick`].
    pub fn pick(self, index: usize) -> Result<Picked, FileError> {
        self.reader.pick(index).map_err(|error| damaged(&self.path, error))
    }
}

impl Iterator for Games {
    type Item = Result<GameTree, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.reader.next()?.map_err(|error| damaged(&self.path, error)))
    }
}

fn damaged(path: &Path, error: RecordError) -> FileError {
    FileError::new(path, FileErrorKind::Record(error))
}
