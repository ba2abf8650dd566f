//! A game or a library with its file: opening, saving and recovering it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::recovery::{Backup, Base, Recovery};
use crate::record_files::{warning_text, with_flags};
use fivefold::GameTree;
use fivefold::files::{Document, FileError, FileErrorKind};
use fivefold::records::{Encoding, Omission, ReadOptions, Warning};
use fivefold::study::{Study, StudyError};

/// What the recovery files of work that has no file yet are named after.
const UNNAMED: &str = "study";

/// How files are read and written.
#[derive(Clone, Copy)]
pub struct FileOptions {
    pub read_options: ReadOptions,
    pub output_encoding: Option<Encoding>,
}

pub struct Record {
    pub study: Study,
    pub document: Option<Document>,
    options: FileOptions,
    /// The state of the file that the work began from. If it was recovered, that may be an older one.
    base: Base,
    is_outdated: bool,
    recovery: Recovery,
}

impl Record {
    pub fn open(path: Option<&Path>, index: usize, options: FileOptions) -> Result<Self> {
        let read_options = options.read_options;
        let mut document = None;
        let mut tree = GameTree::new(read_options.rule, read_options.size.unwrap_or_default());
        if let Some(path) = path {
            let opened = Document::open_or_new(path, read_options, index)?;
            document = Some(opened.0.with_encoding(options.output_encoding));
            tree = opened.1;
        }
        Ok(Self {
            study: Study::new(tree)?,
            base: Base::of(document.as_ref(), read_options),
            document,
            options,
            is_outdated: false,
            recovery: Recovery::new(None),
        })
    }

    /// A record that has no file yet.
    pub fn unnamed(tree: GameTree, options: FileOptions) -> Result<Self> {
        Ok(Self {
            study: Study::new(tree)?,
            ..Self::open(None, 0, options)?
        })
    }

    /// What was assumed in reading it, and what a save would refuse or leave out.
    pub fn notes(&self) -> Vec<String> {
        let warnings = self.study.warnings().iter();
        let warnings = warnings.filter(|warning| !matches!(warning, Warning::OneOfSeveral { .. }));
        let mut notes: Vec<_> = warnings.map(warning_text).collect();
        if let Some(document) = self.document.as_ref().filter(|document| !document.holds_more()) {
            let tree = self.study.tree();
            if let Err(error) = document.format().check(tree) {
                notes.push(format!("It cannot be saved: {:#}.", with_flags(error.into())));
            }
            if document.format().omissions(tree).contains(&Omission::Rule) {
                let format = document.format();
                let rule = self.study.game().rule();
                notes.push(format!(
                    "A {format} has no place for the rule: open it with --rule {rule}."
                ));
            }
        }
        notes
    }

    /// Changes the study, unless some text does not decode: such work could be neither saved nor recovered.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Study) -> Result<T, StudyError>) -> Result<T> {
        let revision = self.study.revision();
        let result = change(&mut self.study)?;
        if self.is_undecodable() && self.study.revision() != revision {
            self.study.undo()?;
            bail!("some text does not decode, so nothing can be changed: name its encoding with --encoding");
        }
        Ok(result)
    }

    fn is_undecodable(&self) -> bool {
        self.study.warnings().contains(&Warning::Undecodable)
    }

    /// Unsaved work on this file that earlier windows have left.
    pub fn abandoned_backups(&self) -> Vec<Backup> {
        Backup::abandoned(&self.name())
    }

    /// Goes on from a backup, and returns what to tell of that.
    pub fn recover(&mut self, backup: Backup) -> Result<String> {
        let (mut tree, base) = backup.read()?;
        // The work may be of another game, or of the file as it reads in another encoding.
        if let Some(base) = base.as_ref().filter(|&base| *base != self.base) {
            let mut options = self.options;
            options.read_options.encoding = base.encoding;
            if let Ok(other) = Self::open(self.path(), base.index, options) {
                *self = other;
            }
        }
        self.is_outdated = self.path().is_some_and(Path::exists) && base.as_ref() != Some(&self.base);
        if self.is_outdated {
            self.base = base.unwrap_or_else(|| Base::of(None, self.options.read_options));
        }
        if !self.is_undecodable() {
            tree.inherit(self.study.tree());
        }
        self.study = Study::new(tree)?;
        self.study.mark_unsaved();
        self.recovery = Recovery::new(Some(backup));
        Ok(if self.is_outdated {
            "Recovered. The file has changed since, so this needs a new name.".into()
        } else {
            "Recovered, and not yet saved.".into()
        })
    }

    /// Saves to its own file, or to a new one that becomes its own. Returns what to tell of that.
    pub fn save(&mut self, path: Option<&Path>) -> Result<String> {
        let mut document = match path {
            Some(path) if !self.document.as_ref().is_some_and(|own| own.is_at(path)) => {
                Document::new(path)?.with_encoding(self.options.output_encoding)
            }
            _ => {
                let own = self.document.clone().context("type save and the name of a new file")?;
                if self.is_outdated {
                    return Err(FileError::new(own.path(), FileErrorKind::ChangedOnDisk).into());
                }
                own
            }
        };
        let warnings = document.save(self.study.tree())?;
        let is_whole = !warnings.iter().any(Warning::loses_work);
        let news = saved(document.path(), &warnings);
        if is_whole || self.path() == Some(document.path()) {
            self.base = Base::of(Some(&document), self.options.read_options);
            self.is_outdated = false;
            self.document = Some(document);
            self.recovery.forget_revision();
        }
        if is_whole {
            self.study.mark_saved();
            self.recovery.clear();
        }
        Ok(news)
    }

    /// Brings the recovery file up to date if that is due.
    pub fn autosave(&mut self) -> Result<()> {
        if self.recovery.is_due() {
            self.keep()?;
        }
        Ok(())
    }

    /// Brings the recovery file up to date now. Returns it, if there is unsaved work.
    pub fn keep(&mut self) -> Result<Option<&Path>> {
        if self.study.has_changes() {
            let revision = self.study.revision();
            let written = self
                .recovery
                .write(&self.name(), &self.base, self.study.tree(), revision);
            written.context("the unsaved work has no recovery file")?;
        } else {
            self.recovery.clear();
        }
        Ok(self.recovery.path())
    }

    /// Gives up what is not saved.
    pub fn discard(&mut self) {
        self.recovery.clear();
    }

    fn path(&self) -> Option<&Path> {
        self.document.as_ref().map(Document::path)
    }

    fn name(&self) -> PathBuf {
        self.path().unwrap_or(Path::new(UNNAMED)).into()
    }
}

/// What to tell of a save.
pub fn saved(path: &Path, warnings: &[Warning]) -> String {
    let mut parts = vec![format!("Saved {}", path.display())];
    for warning in warnings {
        if let Warning::LeftOut(_, omissions) = warning {
            let words: Vec<_> = omissions.iter().map(ToString::to_string).collect();
            parts[0] = format!("{}, without {}", parts[0], words.join(", "));
        } else {
            parts.push(warning_text(warning));
        }
    }
    parts.join(". ")
}
