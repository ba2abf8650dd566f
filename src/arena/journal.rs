//! What a match needs in order to go on after it has been killed.
//!
//! A journal is the hidden file `.match-N.jsonl` among the saved games. Its first line has the
//! terms, and each further line one game. Each is appended in one write, so only the last can be
//! cut short. The running match holds the lock `.match-N.lock`, from before the journal exists.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::Error;
use super::journal_line::JournalLine;
use super::terms::{self, Terms};
use crate::files::{self, FileErrorKind, Lock};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Head {
    version: u32,
    seed: u64,
    #[serde(rename = "settings")]
    terms: Terms,
}

pub struct Journal {
    file: File,
    path: PathBuf,
    pub seed: u64,
    _lock: Lock,
}

impl Journal {
    /// If `resume` is set, the newest journal in `folder` that has these terms, or else the newest that differs only in
    /// its length. Otherwise, or if no journal has a game, a new one beside any others.
    pub fn open(folder: &Path, terms: Terms, seed: u64, resume: bool) -> Result<Self, Error> {
        let head = Head {
            version: VERSION,
            seed,
            terms,
        };
        let path_of = |number: usize| folder.join(format!(".match-{number}.jsonl"));
        loop {
            let exists = |path: &PathBuf| path.symlink_metadata().is_ok();
            let paths: Vec<_> = (1..usize::MAX).map(path_of).take_while(exists).collect();
            if resume && let Some(journal) = Self::resume(folder, &paths, &head.terms)? {
                return Ok(journal);
            }
            let path = path_of(paths.len() + 1);
            let first_line = line_of(&head).map_err(Error::writing(&path))?;
            // Another match may be beginning at the same time.
            let Some(lock) = try_lock(&path)? else {
                std::thread::yield_now();
                continue;
            };
            match files::create(&path, &first_line) {
                Ok(()) => return Self::at(path, seed, lock),
                Err(error) if matches!(error.kind(), FileErrorKind::Exists) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn at(path: PathBuf, seed: u64, lock: Lock) -> Result<Self, Error> {
        let file = OpenOptions::new().read(true).write(true).open(&path);
        Ok(Self {
            file: file.map_err(Error::writing(&path))?,
            path,
            seed,
            _lock: lock,
        })
    }

    fn resume(folder: &Path, paths: &[PathBuf], terms: &Terms) -> Result<Option<Self>, Error> {
        let still_running = || Error::StillRunning(folder.to_owned());
        let mut refusal = None;
        let mut of_other_length = None;
        for path in paths.iter().rev() {
            let mut lines = BufReader::new(File::open(path).map_err(Error::reading(path))?);
            let head = read_head(&mut lines, path)?;
            let lock = try_lock(path)?;
            let changes = terms::changes(&head.terms, terms);
            if changes.is_empty() && terms::have_same_length(&head.terms, terms) {
                return Self::at(path.clone(), head.seed, lock.ok_or_else(still_running)?).map(Some);
            }
            // A match that ended before its first game has nothing to go on from.
            let has_games = !lines.fill_buf().map_err(Error::reading(path))?.is_empty();
            if changes.is_empty() && has_games {
                of_other_length.get_or_insert((path, head.seed, lock));
            } else if lock.is_none() {
                refusal = Some(still_running());
            } else if has_games && refusal.is_none() {
                refusal = Some(Error::OtherSettings(folder.to_owned(), changes));
            }
        }
        if let Some((path, seed, lock)) = of_other_length {
            return Self::at(path.clone(), seed, lock.ok_or_else(still_running)?).map(Some);
        }
        refusal.map_or(Ok(None), Err)
    }

    /// Its games, each as `accept` makes it; `None` from there means damage. A last line that was
    /// cut short is dropped.
    pub fn read<T>(&mut self, mut accept: impl FnMut(JournalLine) -> Option<T>) -> Result<Vec<T>, Error> {
        let path = &self.path;
        self.file.rewind().map_err(Error::reading(path))?;
        let mut lines = BufReader::new(&self.file);
        let mut length = lines.skip_until(b'\n').map_err(Error::reading(path))? as u64;
        let mut games = Vec::new();
        loop {
            let mut line = Vec::new();
            lines.read_until(b'\n', &mut line).map_err(Error::reading(path))?;
            if !line.ends_with(b"\n") {
                break;
            }
            let game = serde_json::from_slice(&line).ok().and_then(&mut accept);
            games.push(game.ok_or_else(|| Error::DamagedJournal(path.clone(), games.len() + 2))?);
            length += line.len() as u64;
        }
        self.file.set_len(length).map_err(Error::writing(path))?;
        Ok(games)
    }

    pub fn add(&mut self, entry: &JournalLine) -> Result<(), Error> {
        append(&mut self.file, entry).map_err(Error::writing(&self.path))
    }
}

/// The lock that the match of this journal holds while it runs, unless it is running.
fn try_lock(journal: &Path) -> Result<Option<Lock>, Error> {
    Ok(Lock::try_take(&journal.with_extension(""))?)
}

fn read_head(lines: &mut impl BufRead, path: &Path) -> Result<Head, Error> {
    #[derive(Deserialize)]
    struct AnyHead {
        version: u32,
    }

    let mut line = Vec::new();
    lines.read_until(b'\n', &mut line).map_err(Error::reading(path))?;
    let damaged = |_| Error::DamagedJournal(path.to_owned(), 1);
    let AnyHead { version } = serde_json::from_slice(&line).map_err(damaged)?;
    if version != VERSION {
        return Err(Error::JournalVersion(path.to_owned(), version));
    }
    serde_json::from_slice(&line).map_err(damaged)
}

fn line_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// Adds a whole line, or leaves the file as it was.
fn append(file: &mut File, value: &impl Serialize) -> io::Result<()> {
    let line = line_of(value)?;
    let end = file.seek(SeekFrom::End(0))?;
    if let Err(error) = file.write_all(&line) {
        let _ = file.set_len(end);
        return Err(error);
    }
    file.sync_data()
}
