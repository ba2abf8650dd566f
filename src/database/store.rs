//! An open database: looking up, changing, and saving without losing anybody's work.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};

use super::entry::{Entry, Texts};
use super::file::{self, Contents};
use super::key::{Placement, RecordKey};
use crate::files;
use crate::records::{Hints, Verdict};
use crate::rules::Point;

/// Tells whether somebody else has saved. `None` while there is no file.
type Stamp = Option<(u64, Option<SystemTime>)>;

#[derive(Default)]
pub(crate) struct Database {
    pub path: PathBuf,
    /// If set, nothing changes it.
    pub is_read_only: bool,
    pub(super) contents: Contents,
    hints: Hints,
    stamp: Stamp,
    /// What each record that has been changed was in the file.
    originals: HashMap<RecordKey, Option<Entry>>,
}

impl Database {
    /// Reads the file, or begins an empty database that will be saved there.
    pub fn open(path: &Path, hints: Hints) -> Result<Self> {
        let (contents, stamp) = load(path, hints)?;
        Ok(Self {
            path: path.into(),
            contents,
            hints,
            stamp,
            ..Self::default()
        })
    }

    pub fn len(&self) -> usize {
        self.contents.entries.len()
    }

    pub fn is_text_damaged(&self) -> bool {
        self.contents.is_text_damaged
    }

    pub fn has_changes(&self) -> bool {
        !self.originals.is_empty()
    }

    pub fn verdict(&self, position: &Placement) -> Option<Verdict> {
        self.entry(position).map(|entry| entry.verdict)
    }

    pub fn comment(&self, position: &Placement) -> String {
        self.entry(position)
            .map(|entry| entry.texts().comment)
            .unwrap_or_default()
    }

    /// The board texts of a position, each on all the points that are alike.
    pub fn labels(&self, position: &Placement) -> Vec<(Point, String)> {
        let (key, symmetries) = position.canonical();
        let labels = self
            .contents
            .entries
            .get(&key)
            .map(|entry| entry.texts().labels)
            .unwrap_or_default();
        let label = |point| {
            Some((
                point,
                symmetries
                    .iter()
                    .find_map(|symmetry| labels.get(&symmetry.apply(position.size, point).index()))?
                    .clone(),
            ))
        };
        position
            .size
            .points()
            .filter(|_| !labels.is_empty())
            .filter_map(label)
            .collect()
    }

    /// Adds an empty record if there is none.
    pub fn touch(&mut self, position: &Placement) {
        self.revise(position.key(), |_| ());
    }

    /// Takes the verdict if it knows more than the one that is there.
    pub fn offer(&mut self, position: &Placement, verdict: Verdict) {
        self.revise(position.key(), |entry| entry.offer(verdict));
    }

    pub fn set_verdict(&mut self, position: &Placement, verdict: Verdict) {
        self.revise(position.key(), |entry| entry.verdict = verdict);
    }

    pub fn set_comment(&mut self, position: &Placement, comment: &str) -> Result<()> {
        self.revise_texts(position.key(), |texts| {
            texts.comment = comment.replace("\r\n", "\n").trim().into()
        })
    }

    /// An empty text removes the one that is there.
    pub fn set_label(&mut self, position: &Placement, point: Point, text: &str) -> Result<()> {
        let (key, symmetries) = position.canonical();
        let images: Vec<_> = symmetries
            .iter()
            .map(|symmetry| symmetry.apply(position.size, point).index())
            .collect();
        self.revise_texts(key, |texts| {
            texts.labels.retain(|index, _| !images.contains(index));
            texts.labels.extend(
                images
                    .iter()
                    .min()
                    .filter(|_| !text.is_empty())
                    .map(|&index| (index, text.into())),
            );
        })
    }

    /// Saves it, together with whatever another program has saved to the file meanwhile.
    pub fn save(&mut self) -> Result<()> {
        // The file itself cannot be locked, since saving replaces it.
        let lock = File::create(self.path.with_added_extension("lock"))
            .with_context(|| format!("cannot write beside {}", self.path.display()))?;
        let _ = lock.lock();
        if stamp(&self.path) != self.stamp && self.path.exists() {
            self.catch_up()?;
        }
        ensure!(
            !self.contents.is_text_damaged,
            "{} has text that does not decode, so it is not written: convert it with --encoding",
            self.path.display()
        );
        files::replace_with(&self.path, |output| file::write(&self.contents, output))?;
        (self.stamp, self.originals) = (stamp(&self.path), HashMap::new());
        Ok(())
    }

    /// Writes it as a new file, with LZ4 unless it `is_plain`.
    #[cfg(feature = "tools")]
    pub fn export(mut self, path: &Path, is_plain: bool) -> Result<()> {
        ensure!(
            !self.contents.is_text_damaged,
            "some of the text does not decode, and would be written damaged: name its encoding with --encoding"
        );
        self.contents.is_plain = is_plain;
        files::replace_with(path, |output| file::write(&self.contents, output))
    }

    /// Reads the file again, and makes this program's changes to what it holds now.
    fn catch_up(&mut self) -> Result<()> {
        let (mut theirs, stamp) = load(&self.path, self.hints)?;
        let mut originals = HashMap::new();
        for (key, original) in &self.originals {
            let their = theirs.entries.remove(key);
            originals.insert(key.clone(), their.clone());
            let merged = match (self.contents.entries.get(key).cloned(), their) {
                (ours, their) if their == *original => ours,
                (Some(ours), Some(mut their)) => {
                    their.merge(&ours, &original.clone().unwrap_or_default())?;
                    Some(their)
                }
                // What one has deleted and the other has worked on stays.
                (ours, their) => ours.or(their),
            };
            theirs.entries.extend(merged.map(|entry| (key.clone(), entry)));
        }
        (self.contents, self.stamp, self.originals) = (theirs, stamp, originals);
        Ok(())
    }

    pub(super) fn entry(&self, position: &Placement) -> Option<&Entry> {
        self.contents.entries.get(&position.key())
    }

    pub(super) fn revise<T>(&mut self, key: RecordKey, change: impl FnOnce(&mut Entry) -> T) -> T {
        let mut entry = self.contents.entries.get(&key).cloned().unwrap_or_default();
        let result = change(&mut entry);
        self.put(key, Some(entry));
        result
    }

    pub(super) fn revise_texts(&mut self, key: RecordKey, change: impl FnOnce(&mut Texts)) -> Result<()> {
        let mut entry = self.contents.entries.get(&key).cloned().unwrap_or_default();
        let mut texts = entry.texts();
        change(&mut texts);
        if texts != entry.texts() {
            entry.set_texts(&texts)?;
            self.put(key, Some(entry));
        }
        Ok(())
    }

    pub(super) fn put(&mut self, key: RecordKey, entry: Option<Entry>) {
        if !self.is_read_only && self.contents.entries.get(&key) != entry.as_ref() {
            let before = match entry {
                Some(entry) => self.contents.entries.insert(key.clone(), entry),
                None => self.contents.entries.remove(&key),
            };
            // One that is only being built has no file to compare with.
            if !self.path.as_os_str().is_empty() {
                self.originals.entry(key).or_insert(before);
            }
        }
    }
}

fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|data| (data.len(), data.modified().ok()))
}

fn load(path: &Path, hints: Hints) -> Result<(Contents, Stamp)> {
    let stamp = stamp(path);
    let read = || match (File::open(path), stamp) {
        (Err(error), _) if error.kind() == ErrorKind::NotFound => Ok(Contents::default()),
        // A file dialogue may have made it.
        (Ok(_), Some((0, _))) => Ok(Contents::default()),
        (file, _) => file::read(
            BufReader::with_capacity(1 << 16, file?),
            stamp.map_or(0, |stamp| stamp.0),
            hints,
        ),
    };
    Ok((
        read().with_context(|| format!("cannot read the database {}", path.display()))?,
        stamp,
    ))
}
