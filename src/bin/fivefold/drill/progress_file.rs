//! The file of a player's progress, which several drills may add to at once.

use std::path::PathBuf;

use anyhow::{Context, Result};

use fivefold::drill::Progress;
use fivefold::files::{self, Destination};

const MOST_MIB: u64 = 256;

pub struct ProgressFile {
    path: PathBuf,
    unsaved: Progress,
}

impl ProgressFile {
    /// Refuses a file that it could not save to, before anything is learnt.
    pub fn open(path: PathBuf) -> Result<(Self, Progress)> {
        let file = Self {
            path,
            unsaved: Progress::default(),
        };
        let progress = Destination::locked(&file.path)
            .map_err(Into::into)
            .and_then(|_| file.read());
        let progress = progress.context("cannot keep the progress there, and --progress names another file")?;
        Ok((file, progress))
    }

    /// Saves these `changes`, and any that could not be saved before.
    pub fn add(&mut self, changes: &Progress) -> Result<()> {
        self.unsaved.merge(changes);
        if !self.unsaved.cards.is_empty() {
            let mut destination = Destination::locked(&self.path)?;
            let mut progress = self.read()?;
            progress.merge(&self.unsaved);
            destination.write(progress.to_json().as_bytes())?;
            self.unsaved = Progress::default();
        }
        Ok(())
    }

    fn read(&self) -> Result<Progress> {
        if !self.path.exists() {
            return Ok(Progress::default());
        }
        let bytes = files::read(&self.path, MOST_MIB)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.trim().is_empty() {
            return Ok(Progress::default());
        }
        Progress::from_json(&text).with_context(|| self.path.display().to_string())
    }
}
