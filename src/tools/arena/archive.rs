//! The saved games of a match.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::process::Fault;
use super::referee::Finished;
use crate::tools::records::Status;

/// A folder of numbered games, which is added to and never overwritten.
pub struct Archive {
    folder: PathBuf,
    last: u64,
}

impl Archive {
    pub fn open(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), last: 0 })
    }

    pub fn add(&mut self, game: &Finished, names: [&str; 2]) -> Result<()> {
        let status = match game.forfeit {
            None => Status::Normal,
            Some(Fault::Timeout(_)) => Status::Timeout,
            Some(_) => Status::Error,
        };
        loop {
            self.last += 1;
            let path = self.folder.join(format!("{:05}.psq", self.last));
            if !path.exists() {
                return game.record.save(&path, names, status);
            }
        }
    }
}
