//! The sliding window: the newest shards of a folder, whichever machine played them.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::shard::Reader;

#[derive(Default)]
pub struct Window {
    /// Oldest first.
    pub shards: Vec<PathBuf>,
    pub games: u64,
}

impl Window {
    /// The newest `.games` files that hold at least `wanted` games, or all of them. A damaged one
    /// is named and left out.
    pub fn of(folder: &Path, wanted: u64) -> Result<Self> {
        let mut shards = Vec::new();
        for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "games") {
                let modified = path.metadata().and_then(|metadata| metadata.modified()).ok();
                shards.push((Reverse(modified), path));
            }
        }
        shards.sort();

        let mut window = Self::default();
        for (_, path) in shards {
            if window.games >= wanted {
                break;
            }
            match count_games(&path) {
                Ok(games) => {
                    window.games += games;
                    window.shards.push(path);
                }
                Err(error) => eprintln!("left out: {error:#}"),
            }
        }
        window.shards.reverse();
        Ok(window)
    }
}

fn count_games(path: &Path) -> Result<u64> {
    Reader::open(path)?.try_fold(0, |games, record| record.map(|_| games + 1))
}
