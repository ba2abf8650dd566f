//! The files of `--save`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::record_files::{check_new, extension, is_html, warning_text};
use fivefold::GameTree;
use fivefold::files::{self, Document, FileError};
use fivefold::records::{Encoding, Warning};

pub struct Outputs {
    records: Vec<Document>,
    pictures: Vec<PathBuf>,
    pages: Vec<PathBuf>,
    /// A failed save is told after the answer, so that the answer is not lost with it.
    failure: Option<FileError>,
}

impl Outputs {
    pub fn new(paths: &[PathBuf], encoding: Option<Encoding>) -> Result<Self> {
        let mut records = Vec::new();
        let mut pictures = Vec::new();
        let mut pages = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            ensure!(!path.exists(), "{} exists: save under another name", path.display());
            if paths[..index].iter().any(|earlier| files::is_same_file(earlier, path)) {
                continue;
            }
            if extension(path) == "svg" {
                check_new(path)?;
                pictures.push(path.clone());
            } else if is_html(path) {
                check_new(path)?;
                pages.push(path.clone());
            } else {
                records.push(Document::new(path)?.with_encoding(encoding));
            }
        }
        Ok(Self {
            records,
            pictures,
            pages,
            failure: None,
        })
    }

    /// Refuses a tree that could not be saved, before any time is spent on it.
    pub fn check(&self, tree: &GameTree) -> Result<()> {
        for document in &self.records {
            document.check(tree)?;
        }
        Ok(())
    }

    /// Gives up the pictures and the pages, and returns a note for each.
    pub fn drop_pictures(&mut self) -> Vec<String> {
        let paths = self.pictures.drain(..).chain(self.pages.drain(..));
        paths
            .map(|path| format!("{} is not written.", path.display()))
            .collect()
    }

    pub fn save_pages(&mut self, page: impl Fn() -> String) {
        for path in &self.pages {
            if let Err(error) = files::create(path, page().as_bytes()) {
                self.failure = Some(error);
            }
        }
    }

    /// Writes the records and the pictures, and returns notes on what they leave out.
    pub fn save(&mut self, tree: &GameTree, picture: impl Fn() -> String) -> Vec<String> {
        let mut notes = Vec::new();
        for document in &mut self.records {
            match document.save(tree) {
                Ok(warnings) => notes.extend(warnings.iter().map(|warning| note(document, warning))),
                Err(error) => self.failure = Some(error),
            }
        }
        for path in &self.pictures {
            if let Err(error) = files::create(path, picture().as_bytes()) {
                self.failure = Some(error);
            }
        }
        notes
    }

    pub fn finish(&mut self) -> Result<()> {
        self.failure.take().map_or(Ok(()), |error| Err(error.into()))
    }
}

fn note(document: &Document, warning: &Warning) -> String {
    let path = document.path().display();
    if let Warning::LeftOut(_, omissions) = warning {
        let words: Vec<_> = omissions.iter().map(ToString::to_string).collect();
        format!("{path} leaves out {}.", words.join(", "))
    } else {
        format!("{path}: {}", warning_text(warning))
    }
}
