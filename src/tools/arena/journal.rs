//! What a match needs in order to go on after it has been killed.
//!
//! A journal is the hidden file `.match-N.jsonl` among the saved games. Its first line has the
//! settings, and each further line one game. Each is appended in one write, so only the last can be
//! cut short.

use std::collections::BTreeMap;
use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::played::Played;
use crate::files;
use crate::text::printable;

const VERSION: u32 = 1;

/// What must be the same to go on, by the names that the user knows.
pub type Settings = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Head {
    version: u32,
    seed: u64,
    settings: Settings,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The number in the name of its record.
    pub record: u64,
    #[serde(flatten)]
    pub game: Played,
}

pub struct Journal {
    file: File,
    pub seed: u64,
}

fn paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
    (1u32..).map(move |number| folder.join(format!(".match-{number}.jsonl")))
}

impl Journal {
    /// Begins a new one beside any others.
    pub fn begin(folder: &Path, seed: u64, settings: Settings) -> Result<Self> {
        let path = paths(folder)
            .find(|path| !path.exists())
            .context("the folder is full")?;
        files::replace(
            &path,
            &line(&Head {
                version: VERSION,
                seed,
                settings,
            })?,
        )?;
        Ok(Self::open(&path)?.0)
    }

    /// The newest one in `folder` that has these settings, with its games. `None` if no
    /// journal has a game.
    pub fn resume(folder: &Path, settings: &Settings) -> Result<Option<(Self, Vec<Entry>)>> {
        let mut newest = None;
        for path in paths(folder)
            .take_while(|path| path.exists())
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
        {
            let mut lines = BufReader::new(File::open(&path)?);
            let head = read_head(&mut lines).with_context(|| format!("{} is damaged", path.display()))?;
            if head.settings == *settings {
                return Self::open(&path).map(Some);
            }
            // A match that never finished a game has nothing to go on from.
            if !lines.fill_buf()?.is_empty() {
                newest.get_or_insert(head.settings);
            }
        }
        let Some(before) = newest else { return Ok(None) };
        let show = |settings: &Settings, key| printable(settings.get(key).map_or("not there", String::as_str));
        let keys = before
            .keys()
            .chain(settings.keys().filter(|&key| !before.contains_key(key)));
        let changes: Vec<_> = (keys.filter(|&key| before.get(key) != settings.get(key)))
            .map(|key| {
                format!(
                    "\n  {}: was {}, is {}",
                    printable(key),
                    show(&before, key),
                    show(settings, key)
                )
            })
            .collect();
        bail!(
            "the match in {} has other settings:{}",
            folder.display(),
            changes.concat()
        )
    }

    fn open(path: &Path) -> Result<(Self, Vec<Entry>)> {
        let open = || {
            let file = OpenOptions::new().read(true).write(true).open(path)?;
            ensure!(
                !matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)),
                "that match is still running"
            );
            let mut lines = BufReader::new(&file);
            let (seed, mut entries, mut line) = (read_head(&mut lines)?.seed, Vec::new(), Vec::new());
            while lines.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                entries.push(
                    serde_json::from_slice(&line).with_context(|| format!("line {} is damaged", entries.len() + 2))?,
                );
                line.clear();
            }
            file.set_len(file.metadata()?.len() - line.len() as u64)?;
            std::io::Seek::seek(&mut &file, std::io::SeekFrom::End(0))?;
            Ok((Self { file, seed }, entries))
        };
        open().with_context(|| format!("cannot go on from {}", path.display()))
    }

    pub fn add(&mut self, entry: &Entry) -> Result<()> {
        self.file
            .write_all(&line(entry)?)
            .context("cannot write the match's journal")
    }
}

fn read_head(lines: &mut impl BufRead) -> Result<Head> {
    let head: Head = serde_json::from_str(&lines.lines().next().context("it is empty")??)?;
    ensure!(
        head.version == VERSION,
        "it has format version {}, and this program reads {VERSION}",
        head.version
    );
    Ok(head)
}

fn line(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok([serde_json::to_vec(value)?, vec![b'\n']].concat())
}
