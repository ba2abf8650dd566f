//! A collection with the files that it was read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::{FileError, FileErrorKind};
use super::folders::records_in;
use super::games::Games;
use crate::records::{Format, GameTree, ReadOptions};
use crate::workbench::explore::{Collection, GameInfo};

/// The games of some files and folders, ready to be searched. Whole records are read again when
/// they are wanted.
#[derive(Debug)]
pub struct CollectionFiles {
    collection: Collection,
    paths: Vec<PathBuf>,
    options: ReadOptions,
    skipped: Vec<Skipped>,
}

/// A file that was left out, or some of whose games were.
#[derive(Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// The first thing that was wrong with it.
    pub error: FileError,
    /// The index of the game that this is about, unless the file could not be opened.
    pub index: Option<usize>,
    /// How many more of its games were left out.
    pub more: usize,
}

impl CollectionFiles {
    /// Reads the [records in](records_in) `paths`, and skips what it cannot. Here a rule in the
    /// `options` is only that of the records that do not tell theirs.
    #[must_use]
    pub fn open(paths: &[PathBuf], options: ReadOptions) -> Self {
        let mut files = Self {
            collection: Collection::new(),
            paths: Vec::new(),
            options,
            skipped: Vec::new(),
        };
        for path in records_in(paths) {
            if let Err(error) = path.and_then(|path| files.add(path)) {
                files.skipped.push(Skipped {
                    error,
                    index: None,
                    more: 0,
                });
            }
        }
        files
    }

    /// The games.
    #[must_use]
    pub fn collection(&self) -> &Collection {
        &self.collection
    }

    /// What could not be read.
    #[must_use]
    #[doc(hidden)]
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The file of one of its games, in which that has its [`GameInfo::index`].
    #[must_use]
    #[doc(hidden)]
    pub fn path_of(&self, entry: GameInfo) -> &Path {
        self.paths.get(entry.source()).map_or(Path::new(""), PathBuf::as_path)
    }

    /// Hands `take` the whole record of each game of these `ids`, in the order of the collection.
    /// Lines of one library give that library once.
    ///
    /// # Errors
    /// The first of `take`, or if a file can no longer be read or no longer holds its game.
    #[doc(hidden)]
    pub fn read_again<E: From<FileError>>(
        &self,
        ids: impl IntoIterator<Item = usize>,
        mut take: impl FnMut(GameTree) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut wanted = BTreeMap::<usize, BTreeMap<usize, GameInfo>>::new();
        for entry in ids.into_iter().filter_map(|id| self.collection.get(id)) {
            wanted.entry(entry.source()).or_default().insert(entry.index(), entry);
        }
        for (source, entries) in wanted {
            let path = &self.paths[source];
            let changed = || FileError::new(path, FileErrorKind::ChangedSinceRead);
            let mut games = self.games(path)?.enumerate();
            for (index, entry) in entries {
                let (_, tree) = games.find(|game| game.0 == index).ok_or_else(changed)?;
                let tree = tree?;
                entry.node_in(&tree, 0).ok_or_else(changed)?;
                take(tree)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, path: PathBuf) -> Result<(), FileError> {
        let mut skipped: Option<Skipped> = None;
        for (index, tree) in self.games(&path)?.enumerate() {
            let added = tree.and_then(|tree| {
                let added = self.collection.add(&tree, self.paths.len(), index);
                added.map_err(|error| FileError::new(&path, FileErrorKind::Record(error)))
            });
            match (added, &mut skipped) {
                (Ok(()), _) => {}
                (Err(_), Some(skipped)) => skipped.more += 1,
                (Err(error), None) => {
                    skipped = Some(Skipped {
                        error,
                        index: Some(index),
                        more: 0,
                    });
                }
            }
        }
        self.skipped.extend(skipped);
        self.paths.push(path);
        Ok(())
    }

    fn games(&self, path: &Path) -> Result<impl Iterator<Item = Result<GameTree, FileError>> + use<>, FileError> {
        let mut options = self.options;
        options.is_for_several_files = true;
        let assumed = options.rule.take();
        let games = Games::open(path, options)?;
        // RenLib's files are only likely to be of renju, where a tournament's league is a fact.
        let is_a_guess = matches!(games.format(), Format::Lib | Format::Pos);
        Ok(games.map(move |tree| {
            let mut tree = tree?;
            if tree.rule.is_none() && (is_a_guess || tree.likely_rule.is_none()) {
                tree.rule = assumed;
            }
            Ok(tree)
        }))
    }
}
