//! Which database is open, if any.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::sink::Sink;
use crate::database::Database;
use crate::records::Hints;
use crate::text::printable;

/// The file that `INFO usedatabase 1` opens unless another has been named.
const USUAL_FILE: &str = "fivefold.db";

#[derive(Default)]
pub struct Shelf {
    pub database: Option<Database>,
    /// The file that was open last.
    path: Option<PathBuf>,
    is_read_only: bool,
}

impl Shelf {
    /// Saves the one that is open, and opens another. If either fails, the first stays open.
    pub fn open(&mut self, path: &Path, sink: &mut Sink) -> Result<()> {
        anyhow::ensure!(path.file_name().is_some(), "the database needs the name of a file");
        self.save(sink)?;
        let database = announced("LOAD", path, sink, || Database::open(path, Hints::default()))?;
        self.adopt(database, sink);
        Ok(())
    }

    /// Makes this the one that is open.
    pub fn adopt(&mut self, mut database: Database, sink: &mut Sink) {
        if database.is_text_damaged() {
            sink.message("Its text does not decode, so it cannot be saved. Use fivefold convert with --encoding.");
        }
        database.is_read_only = self.is_read_only || database.is_text_damaged();
        (self.path, self.database) = (Some(database.path.clone()), Some(database));
    }

    pub fn save(&mut self, sink: &mut Sink) -> Result<()> {
        let Some(database) = self.database.as_mut().filter(|database| database.has_changes()) else {
            return Ok(());
        };
        announced("SAVE", &database.path.clone(), sink, || database.save())
    }

    /// Acts on an INFO key, if it is one of the database's.
    pub fn set(&mut self, key: &str, value: &str, sink: &mut Sink) -> Result<()> {
        match (key, value) {
            ("usedatabase", "1") if self.database.is_none() => {
                self.open(&self.path.clone().unwrap_or(USUAL_FILE.into()), sink)?;
            }
            ("usedatabase", "0") => {
                self.save(sink)?;
                self.database = None;
            }
            ("database_readonly", _) => {
                self.is_read_only = value == "1";
                if let Some(database) = &mut self.database {
                    database.is_read_only = self.is_read_only || database.is_text_damaged();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Yixin-Board shows a box from the first message to the second, which must come even on a failure.
fn announced<T>(verb: &str, path: &Path, sink: &mut Sink, job: impl FnOnce() -> Result<T>) -> Result<T> {
    sink.message(format_args!(
        "DATABASE {verb} START {}",
        printable(&path.display().to_string())
    ));
    let result = job();
    sink.message(format_args!("DATABASE {verb} DONE"));
    result
}
