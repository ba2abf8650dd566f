//! A game or a library with the file that it came from, or is to go to.

use std::path::Path;

use super::destination::Destination;
use super::error::{FileError, FileErrorKind};
use super::formats::format_of;
use super::games::Games;
use super::paths::is_same_file;
use super::stamp::Stamp;
use crate::records::database::{Database, DatabaseNote};
use crate::records::{Encoding, Format, GameTree, Omission, ReadOptions, Warning, Writer};

/// Where a tree is saved. It remembers the file's path, format and encoding, and its state on disk.
///
/// A save keeps that format and encoding, and the other games of an SGF collection. It is refused if
/// another program has saved meanwhile, or if the file holds something that would be lost.
#[derive(Clone, Debug)]
pub struct Document {
    destination: Destination,
    format: Format,
    /// `None` leaves the choice to the writer.
    encoding: Option<Encoding>,
    holds_more: bool,
    /// Which of the file's games this is, from zero, and how many it has.
    index: usize,
    count: usize,
    /// What reads the other games again.
    options: ReadOptions,
}

impl Document {
    /// Opens the game of this `index`, from zero, in a file of any format.
    ///
    /// # Errors
    /// If the file cannot be read, or has no such game.
    pub fn open(path: &Path, options: ReadOptions, index: usize) -> Result<(Self, GameTree), FileError> {
        // A save between these two steps is taken for a later one, which is the safe mistake.
        let destination = Destination::as_it_is(path)?;
        let picked = Games::open(path, options)?.pick(index)?;
        let is_whole = picked.is_rewritable && (picked.count == 1 || picked.format == Format::Sgf);
        let document = Self {
            destination,
            format: picked.format,
            encoding: Some(picked.encoding),
            holds_more: !is_whole,
            index,
            count: picked.count,
            options: ReadOptions { rule: None, ..options },
        };
        Ok((document, picked.tree))
    }

    /// [Opens](Self::open) a file, or if there is none gives an empty tree that will be saved there. That has the
    /// rule and the encoding that the same `options` will open it with.
    ///
    /// # Errors
    /// As for [`Self::open`] and [`Self::new`].
    pub fn open_or_new(path: &Path, options: ReadOptions, index: usize) -> Result<(Self, GameTree), FileError> {
        if path.exists() {
            return Self::open(path, options, index);
        }
        let document = Self::new(path)?.with_encoding(options.encoding);
        let rule = options.rule.unwrap_or(document.format.usual_rule());
        Ok((document, GameTree::new(Some(rule), options.size.unwrap_or_default())))
    }

    /// A file that does not exist yet, in the format that its name ends in.
    ///
    /// # Errors
    /// If it exists, its folder does not, or the name ends in no format.
    pub fn new(path: &Path) -> Result<Self, FileError> {
        Self::new_as(path, format_of(path)?)
    }

    /// A document for a new file in this format, whatever its name.
    ///
    /// # Errors
    /// If it exists, or its folder does not.
    #[doc(hidden)]
    pub fn new_as(path: &Path, format: Format) -> Result<Self, FileError> {
        Ok(Self::at(Destination::new(path)?, format))
    }

    /// A document for a file whose contents may be replaced, in the format that its name ends in.
    ///
    /// # Errors
    /// If it is read-only, its folder does not exist, or the name ends in no format.
    #[doc(hidden)]
    pub fn replacing(path: &Path) -> Result<Self, FileError> {
        Self::replacing_as(path, format_of(path)?)
    }

    /// A document in this format, whatever its name, for a file whose contents may be replaced.
    ///
    /// # Errors
    /// If it is read-only, or its folder does not exist.
    #[doc(hidden)]
    pub fn replacing_as(path: &Path, format: Format) -> Result<Self, FileError> {
        Ok(Self::at(Destination::replacing(path)?, format))
    }

    fn at(destination: Destination, format: Format) -> Self {
        Self {
            destination,
            format,
            encoding: None,
            holds_more: false,
            index: 0,
            count: 1,
            options: ReadOptions::default(),
        }
    }

    /// Chooses the encoding that it is saved in. `None` changes nothing: a file keeps its own, and a
    /// new one gets that of a [`Writer`].
    #[must_use]
    #[doc(hidden)]
    pub fn with_encoding(mut self, encoding: Option<Encoding>) -> Self {
        self.encoding = encoding.or(self.encoding);
        self
    }

    /// Its path, as it was given.
    #[must_use]
    pub fn path(&self) -> &Path {
        self.destination.path()
    }

    /// The format that it was read in, or is written in.
    #[must_use]
    #[doc(hidden)]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The encoding that it is saved in, once that is settled.
    #[must_use]
    #[doc(hidden)]
    pub fn encoding(&self) -> Option<Encoding> {
        self.encoding
    }

    /// Which of the file's games it is, from zero.
    #[must_use]
    #[doc(hidden)]
    pub fn index(&self) -> usize {
        self.index
    }

    /// How many games the file has.
    #[must_use]
    #[doc(hidden)]
    pub fn game_count(&self) -> usize {
        self.count
    }

    /// Whether `path` leads to the same file, through any links.
    #[must_use]
    #[doc(hidden)]
    pub fn is_at(&self, path: &Path) -> bool {
        is_same_file(self.path(), path)
    }

    /// Whether the file may hold more than a save would give back, so that it cannot be saved in place.
    #[must_use]
    #[doc(hidden)]
    pub fn holds_more(&self) -> bool {
        self.holds_more
    }

    /// The state that the file was opened or last saved in. `None` if there is no file yet.
    #[must_use]
    #[doc(hidden)]
    pub fn stamp(&self) -> Option<Stamp> {
        self.destination.stamp()
    }

    /// What [`Self::save`] would give, without writing anything.
    ///
    /// # Errors
    /// As for that.
    #[doc(hidden)]
    pub fn check(&self, tree: &GameTree) -> Result<Vec<Warning>, FileError> {
        Ok(self.contents(tree)?.1)
    }

    /// Saves the tree, and returns what the format has left out or changed.
    ///
    /// # Errors
    /// If somebody's work would be lost, the format or the encoding cannot hold the tree, or the
    /// system refuses. The file is then as it was.
    pub fn save(&mut self, tree: &GameTree) -> Result<Vec<Warning>, FileError> {
        let (bytes, warnings) = self.contents(tree)?;
        self.destination.write(&bytes)?;
        if self.count > 1 && self.options.encoding.is_some() {
            self.options.encoding = self.encoding;
        }
        Ok(warnings)
    }

    fn contents(&self, tree: &GameTree) -> Result<(Vec<u8>, Vec<Warning>), FileError> {
        if self.holds_more {
            return Err(self.error(FileErrorKind::HoldsMore));
        }
        self.destination.check()?;
        let unwritable = |error| self.error(FileErrorKind::Unwritable(error));
        if self.format == Format::Db {
            self.format.check(tree).map_err(unwritable)?;
            return self.as_database(tree);
        }
        let mut writer = Writer::new(self.format).encoding(self.encoding);
        if self.count == 1 {
            writer.add(tree).map_err(unwritable)?;
        } else {
            let mut games = Games::open(self.path(), self.options)?;
            for index in 0.. {
                let Some(other) = games.next() else { break };
                let added = if index == self.index {
                    writer.add(tree)
                } else {
                    writer.add_unedited(&other?, games.sgf_source())
                };
                added.map_err(unwritable)?;
            }
        }
        let written = writer.finish().map_err(unwritable)?;
        Ok((written.bytes, written.warnings))
    }

    fn as_database(&self, tree: &GameTree) -> Result<(Vec<u8>, Vec<Warning>), FileError> {
        let refused = |error| self.error(FileErrorKind::Database(error));
        let mut database = Database::new();
        let notes = database.add_tree(tree, tree.played_rule()).map_err(refused)?;
        let options = ReadOptions::of_encoding(self.encoding);
        database.set_encoding(&options).map_err(refused)?;
        let mut omissions = Format::Db.omissions(tree);
        if notes.iter().any(|note| matches!(note, DatabaseNote::LeftOut { .. })) {
            omissions.push(Omission::ImpossiblePositions);
        }
        let mut warnings = Vec::new();
        if !omissions.is_empty() {
            warnings.push(Warning::LeftOut(Format::Db, omissions));
        }
        Ok((database.to_bytes(), warnings))
    }

    fn error(&self, kind: FileErrorKind) -> FileError {
        FileError::new(self.path(), kind)
    }
}
