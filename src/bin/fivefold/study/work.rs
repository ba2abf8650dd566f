//! What is being studied: a record or a database.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::record::{FileOptions, Record, saved};
use crate::messages::counted;
use crate::source;
use fivefold::explore::Hit;
use fivefold::files::{self, CollectionFiles, DatabaseFile, Destination, Document, FileError, FileErrorKind};
use fivefold::records::Format;
use fivefold::study::{DatabaseStudy, Edit, Finding, Study, Walk};
use fivefold::{Answer, GameTree, Rule, Size};

pub enum Work {
    Record(Box<Record>),
    Database(Box<OpenDatabase>),
}

pub struct OpenDatabase {
    pub file: DatabaseFile,
    /// The rules and boards that it has, which stand for its games.
    pub boards: Vec<(Rule, Size)>,
    pub index: usize,
    study: DatabaseStudy,
    options: FileOptions,
    /// Whether the file has yet to be written in the encoding of `--output-encoding`.
    needs_recoding: bool,
}

impl Work {
    pub fn open(path: &Path, index: usize, options: FileOptions) -> Result<Self> {
        Ok(if files::is_database(path) {
            Self::Database(Box::new(OpenDatabase::open(path, index, options)?))
        } else {
            Self::Record(Box::new(Record::open(Some(path), index, options)?))
        })
    }

    pub fn unnamed(tree: GameTree, options: FileOptions) -> Result<Self> {
        Ok(Self::Record(Box::new(Record::unnamed(tree, options)?)))
    }

    /// A game of a collection, at the position that it was found by.
    pub fn of_hit(files: &CollectionFiles, hit: Hit, options: FileOptions) -> Result<Self> {
        let entry = files.collection().get(hit.id).context("there is no such game")?;
        let path = files.path_of(entry);
        ensure!(path.exists(), "{} is gone", path.display());
        let changed = || FileError::new(path, FileErrorKind::ChangedSinceRead);
        let mut record = if files::is_database(path) {
            let mut found = None;
            files.read_again([hit.id], |tree| {
                found = Some(tree);
                anyhow::Ok(())
            })?;
            Record::unnamed(found.ok_or_else(changed)?, options)?
        } else {
            Record::open(Some(path), entry.index(), options)?
        };
        let node = entry.node_in(record.study.tree(), hit.stones).ok_or_else(changed)?;
        record.study.go_to(node)?;
        Ok(Self::Record(Box::new(record)))
    }

    /// Goes to the position after this many `moves` of the main line, or else to its end.
    pub fn go_to_move(&mut self, moves: Option<usize>) -> Result<()> {
        let Self::Record(record) = self else {
            bail!("a database has no main line, so --move cannot go with it");
        };
        if let Some(&node) = source::replay(record.study.tree(), moves)?.path().last() {
            record.study.go_to(node)?;
        }
        Ok(())
    }

    pub fn study(&self) -> &Study {
        match self {
            Self::Record(record) => &record.study,
            Self::Database(open) => open.study.view(),
        }
    }

    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Record(record) => record.notes(),
            Self::Database(open) => open.file.database().notes().iter().map(ToString::to_string).collect(),
        }
    }

    pub fn has_changes(&self) -> bool {
        match self {
            Self::Record(record) => record.study.has_changes(),
            Self::Database(open) => open.file.has_changes(),
        }
    }

    pub fn walk(&mut self, walk: Walk) -> Result<()> {
        match self {
            Self::Record(record) => Ok(record.study.walk(walk).map(drop)?),
            Self::Database(open) => Ok(open.study.walk(open.file.database(), walk)?),
        }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        match self {
            Self::Record(record) => record.change(|study| study.edit(edit).map(drop)),
            Self::Database(open) => Ok(open.file.edit_with_care(|database| open.study.edit(database, edit))??),
        }
    }

    pub fn undo(&mut self) -> Result<()> {
        match self {
            Self::Record(record) => Ok(record.study.undo().map(drop)?),
            Self::Database(open) => Ok(open.study.undo(open.file.edit()?)?),
        }
    }

    pub fn redo(&mut self) -> Result<()> {
        match self {
            Self::Record(record) => record.change(|study| study.redo().map(drop)),
            Self::Database(open) => Ok(open.file.edit_with_care(|database| open.study.redo(database))??),
        }
    }

    pub fn add_answer(&mut self, answer: &Answer) -> Result<Finding> {
        Ok(match self {
            Self::Record(record) => record.change(|study| study.add_answer(study.at(), answer, Finding::to_string))?,
            Self::Database(open) => open.study.add_answer(open.file.edit()?, answer)?,
        })
    }

    /// Saves to its own file or to a new one, and returns what to tell of that.
    pub fn save(&mut self, path: Option<&Path>) -> Result<String> {
        match self {
            Self::Record(record) => record.save(path),
            Self::Database(open) => match path {
                Some(path) if !files::is_same_file(path, open.file.path()) => open.export(path),
                _ => open.save(),
            },
        }
    }

    /// Guards the work against an interruption, if that is due.
    pub fn autosave(&mut self) -> Result<()> {
        match self {
            Self::Record(record) => record.autosave(),
            Self::Database(open) => Ok(open.file.autosave()?),
        }
    }

    /// Guards the work against an interruption now. Returns what to tell of that.
    pub fn keep(&mut self) -> Result<Option<String>> {
        match self {
            Self::Record(record) => {
                let path = record.keep()?;
                Ok(path.map(|path| format!("The unsaved work is in {}. The next start offers it.", path.display())))
            }
            Self::Database(open) if open.file.has_changes() => {
                let restored = open.file.restore_deleted();
                let news = open.save()?;
                Ok(Some(match restored {
                    0 => news,
                    _ => format!("{news}. It keeps what was deleted: {}.", counted(restored, "position")),
                }))
            }
            Self::Database(_) => Ok(None),
        }
    }

    /// Gives up what is not saved.
    pub fn discard(&mut self) {
        if let Self::Record(record) = self {
            record.discard();
        }
    }
}

impl OpenDatabase {
    fn open(path: &Path, mut index: usize, options: FileOptions) -> Result<Self> {
        let read_options = options.read_options;
        let mut file = DatabaseFile::open(path, &read_options)?;
        let encoding = options
            .output_encoding
            .or(read_options.encoding.filter(|_| !path.exists()));
        if encoding.is_some() {
            let mut output = read_options;
            output.encoding = encoding;
            file.edit()?.set_encoding(&output)?;
        }
        let mut boards = DatabaseStudy::boards(file.database());
        let fits = |&(rule, size): &(Rule, Size)| {
            read_options.rule.is_none_or(|wanted| wanted == rule)
                && read_options.size.is_none_or(|wanted| wanted == size)
        };
        if !boards.iter().any(fits) {
            boards.push((
                read_options.rule.unwrap_or_default(),
                read_options.size.unwrap_or_default(),
            ));
        }
        if index == 0 {
            index = boards.iter().position(fits).unwrap_or(0);
        }
        ensure!(
            index < boards.len(),
            "there is no game {}: it holds {}",
            index + 1,
            boards.len()
        );
        let (rule, size) = boards[index];
        Ok(Self {
            study: DatabaseStudy::new(file.database(), rule, size)?,
            file,
            boards,
            index,
            options,
            needs_recoding: options.output_encoding.is_some(),
        })
    }

    /// Turns to another of its boards.
    pub fn choose(&mut self, index: usize) -> Result<()> {
        let (rule, size) = self.boards[index];
        self.study = DatabaseStudy::new(self.file.database(), rule, size)?;
        self.index = index;
        Ok(())
    }

    fn save(&mut self) -> Result<String> {
        if self.needs_recoding && !self.file.has_changes() {
            self.recode()?;
        }
        self.file.save()?;
        self.needs_recoding = false;
        // It may have taken in another program's work.
        let moves = self.study.view().game().moves().to_vec();
        self.study.go_to(self.file.database(), &moves)?;
        Ok(saved(self.file.path(), &[]))
    }

    /// Another encoding alone is no change that a save would write. The file is read afresh, since
    /// other programs may have saved to it.
    fn recode(&mut self) -> Result<()> {
        let path = self.file.path().to_owned();
        let mut output = self.options.read_options;
        output.encoding = self.options.output_encoding;
        let mut destination = Destination::locked(&path)?;
        let mut database = DatabaseFile::open(&path, &self.options.read_options)?.into_database();
        database.set_encoding(&output)?;
        destination.write_with(|file| database.write(file))?;
        self.file = DatabaseFile::open(&path, &output)?;
        Ok(())
    }

    /// Writes a copy: of all of it as a database, and otherwise of this board as a tree.
    fn export(&self, path: &Path) -> Result<String> {
        let mut document = Document::new(path)?.with_encoding(self.options.output_encoding);
        if document.format() == Format::Db {
            files::create(path, &self.file.database().to_bytes())?;
            return Ok(saved(path, &[]));
        }
        let (rule, size) = self.boards[self.index];
        let mut trees = self.file.database().to_trees().into_iter();
        let tree = trees.find(|tree| tree.rule == Some(rule) && tree.size == size);
        let tree = tree.context("nothing is stored yet")?;
        Ok(saved(path, &[&document.save(&tree)?, tree.warnings()].concat()))
    }
}
