//! The copy of unsaved work that outlives an interruption.
//!
//! It lies beside the file, as `game.sgf.recovery-1.sgf`, and is an SGF after one line of its own:
//!
//! ```text
//! # Fivefold recovery 1: game 3 of a file with the hash 5f1d7a0c93b2e846
//! ```
//!
//! A window holds `game.sgf.recovery-1.lock`, so that no other takes its copy for an abandoned one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use fivefold::GameTree;
use fivefold::files::{self, Document, Lock};
use fivefold::records::{Encoding, LARGEST_FILE, ReadOptions, Reader};

const HEADING: &str = "# Fivefold recovery 1: game ";
const READ_AS: &str = ", read as ";
/// The copy takes about a hundredth of the time, within these bounds on the pause between two.
const SHORTEST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_mins(3);

/// Which game of which state of a file some work began from.
#[derive(Clone, PartialEq, Eq)]
pub struct Base {
    pub index: usize,
    /// The one that the user had named.
    pub encoding: Option<Encoding>,
    state: String,
}

impl Base {
    pub fn of(document: Option<&Document>, read_options: ReadOptions) -> Self {
        Self {
            index: document.map_or(0, Document::index),
            encoding: read_options.encoding,
            state: match document.and_then(Document::stamp) {
                Some(stamp) => format!("of a file with the hash {stamp}"),
                None => "of a new file".into(),
            },
        }
    }
}

/// A copy that this window holds.
pub struct Backup {
    pub path: PathBuf,
    /// A read-only folder has none.
    _lock: Option<Lock>,
}

impl Backup {
    /// `None` if another window holds it.
    fn claim(path: PathBuf) -> Option<Self> {
        let lock = match Lock::try_take(&path.with_extension("")) {
            Ok(lock) => Some(lock?),
            Err(_) => None,
        };
        Some(Self { path, _lock: lock })
    }

    /// A name for a new copy of work on the file at `path`.
    fn unused(path: &Path) -> Option<Self> {
        let names = (1..=u32::MAX).map(|number| name(path, number));
        names
            .filter(|name| name.symlink_metadata().is_err())
            .find_map(Self::claim)
    }

    /// The copies that no window holds, of work on the file at `path`. The newest is last.
    pub fn abandoned(path: &Path) -> Vec<Self> {
        let first = name(path, 1);
        let start = first.file_name().unwrap_or_default().to_string_lossy();
        let start = start.trim_end_matches("1.sgf");
        let folder = first.parent().filter(|folder| *folder != Path::new(""));
        let mut backups = Vec::new();
        for entry in fs::read_dir(folder.unwrap_or(Path::new(".")))
            .into_iter()
            .flatten()
            .flatten()
        {
            let file_name = entry.file_name();
            let file_name = file_name.to_string_lossy();
            let number = file_name.strip_prefix(start).and_then(|rest| rest.strip_suffix(".sgf"));
            if let Some(number) = number.and_then(|number| number.parse().ok()) {
                backups.extend(Self::claim(name(path, number)));
            }
        }
        backups.sort_by_key(|backup| backup.path.metadata().and_then(|data| data.modified()).ok());
        backups
    }

    /// Its tree, and what that began from if its first line says so.
    pub fn read(&self) -> Result<(GameTree, Option<Base>)> {
        let bytes = files::read(&self.path, LARGEST_FILE >> 20)?;
        let start = bytes.iter().position(|&byte| byte == b'(').unwrap_or(0);
        let tree = Reader::new(&bytes[start..], "", ReadOptions::default())?.pick(0)?.tree;
        Ok((tree, base_in(&String::from_utf8_lossy(&bytes[..start]))))
    }

    pub fn delete(self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Keeps this window's copy up to date.
pub struct Recovery {
    backup: Option<Backup>,
    /// The study's revision that the copy has.
    revision: Option<u64>,
    next_turn: Instant,
}

impl Recovery {
    pub fn new(backup: Option<Backup>) -> Self {
        Self {
            backup,
            revision: None,
            next_turn: Instant::now(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.backup.as_ref().map(|backup| backup.path.as_path())
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.next_turn
    }

    /// Copies this `revision` of the work on the file at `path`, unless it has.
    pub fn write(&mut self, path: &Path, base: &Base, tree: &GameTree, revision: u64) -> Result<()> {
        if self.revision == Some(revision) && self.path().is_some_and(Path::exists) {
            return Ok(());
        }
        let start = Instant::now();
        self.next_turn = start + LONGEST_PAUSE;
        let encoding = base.encoding.map(|encoding| format!("{READ_AS}{encoding}"));
        let heading = format!(
            "{HEADING}{} {}{}",
            base.index + 1,
            base.state,
            encoding.unwrap_or_default()
        );
        let text = format!("{heading}\n{}", tree.to_sgf());
        if let Some(backup) = &self.backup {
            files::write(&backup.path, text.as_bytes())?;
        } else {
            let backup = Backup::unused(path).context("every name is taken")?;
            files::create(&backup.path, text.as_bytes())?;
            self.backup = Some(backup);
        }
        self.revision = Some(revision);
        self.next_turn = Instant::now() + (100 * start.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        Ok(())
    }

    /// Has the copy written again at its next turn, as it must be when its base has changed.
    pub fn forget_revision(&mut self) {
        self.revision = None;
    }

    /// Deletes the copy, once the work is saved or given up.
    pub fn clear(&mut self) {
        self.revision = None;
        if let Some(backup) = self.backup.take() {
            backup.delete();
        }
    }
}

fn name(path: &Path, number: u32) -> PathBuf {
    let path = if path.is_symlink() {
        files::real_path(path)
    } else {
        path.into()
    };
    path.with_added_extension(format!("recovery-{number}.sgf"))
}

fn base_in(heading: &str) -> Option<Base> {
    let (number, state) = heading.strip_prefix(HEADING)?.trim_end().split_once(' ')?;
    let (state, encoding) = state.split_once(READ_AS).unwrap_or((state, ""));
    Some(Base {
        encoding: encoding.parse().ok(),
        index: number.parse::<usize>().ok()?.checked_sub(1)?,
        state: state.into(),
    })
}
