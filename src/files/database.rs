//! A database in its file, which other programs may save to as well.

use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::database_disk::Disk;
use super::error::DatabaseFileError;
use super::stamp::Stamp;
use crate::records::ReadOptions;
use crate::records::database::{Changes, Database, Snapshot};

/// A [`Database`] and its file.
///
/// A save takes turns with other Fivefolds, keeps what any program has saved meanwhile, and replaces
/// the file in one step. Nothing is saved when it is dropped, so call [`DatabaseFile::save`] on every way out.
pub struct DatabaseFile {
    database: Database,
    disk: Disk,
    /// The state of the file that `database` has taken in.
    stamp: Option<Stamp>,
    /// The ways back from the deletions that wait for a full save, the oldest first.
    held_back: Vec<Snapshot>,
    is_read_only: bool,
    interval: Duration,
    last_save: Instant,
    autosave: Option<JoinHandle<Autosave>>,
}

/// How a save in the background has ended.
enum Autosave {
    /// It found the file in one state, and left it in another.
    Saved {
        found: Option<Stamp>,
        left: Option<Stamp>,
    },
    Failed(Box<Changes>, DatabaseFileError),
}

impl DatabaseFile {
    /// How often [`DatabaseFile::autosave`] saves, unless another interval is set.
    pub const AUTOSAVE_INTERVAL: Duration = Duration::from_mins(3);

    /// Reads the file, or begins an empty database that will be saved there.
    ///
    /// # Errors
    /// If the file is there, but cannot be read as a database.
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self, DatabaseFileError> {
        let disk = Disk {
            path: path.into(),
            options: *options,
        };
        let (database, stamp) = disk.load()?;
        let mut database = database.unwrap_or_default();
        database.start_journal();
        Ok(Self {
            database,
            disk,
            stamp,
            held_back: Vec::new(),
            is_read_only: false,
            interval: Self::AUTOSAVE_INTERVAL,
            last_save: Instant::now(),
            autosave: None,
        })
    }

    /// The path that it was opened by.
    #[must_use]
    #[doc(hidden)]
    pub fn path(&self) -> &Path {
        &self.disk.path
    }

    /// The database, to look things up.
    #[must_use]
    pub fn database(&self) -> &Database {
        &self.database
    }

    /// The database, to change it.
    ///
    /// # Errors
    /// If it is [read-only](DatabaseFile::set_read_only).
    pub fn edit(&mut self) -> Result<&mut Database, DatabaseFileError> {
        if self.is_read_only {
            return Err(DatabaseFileError::ReadOnly {
                path: self.path().into(),
            });
        }
        Ok(&mut self.database)
    }

    /// Runs an `edit`. If that deletes positions, only [`DatabaseFile::save`] makes it final: the timed saves
    /// leave it out.
    ///
    /// # Errors
    /// If it is [read-only](DatabaseFile::set_read_only).
    #[doc(hidden)]
    pub fn edit_with_care<T>(&mut self, edit: impl FnOnce(&mut Database) -> T) -> Result<T, DatabaseFileError> {
        let before = self.database.len();
        let (result, way_back) = self.edit()?.recording(edit);
        if self.database.len() < before {
            self.held_back.push(way_back);
        }
        Ok(result)
    }

    /// Takes back the deletions that [`DatabaseFile::edit_with_care`] has made since the last full save, and
    /// returns how many positions that restores.
    #[doc(hidden)]
    pub fn restore_deleted(&mut self) -> usize {
        let before = self.database.len();
        self.put_back();
        self.database.len().saturating_sub(before)
    }

    /// Takes back the deletions that are held back and have not been undone, and returns the ways forward again.
    fn put_back(&mut self) -> Vec<Snapshot> {
        let mut ways_forward = Vec::new();
        while let Some(way_back) = self.held_back.pop() {
            if self.database.lacks_any_of(&way_back) {
                ways_forward.push(self.database.restore(way_back));
            }
        }
        ways_forward
    }

    /// The database without its file.
    #[must_use]
    #[doc(hidden)]
    pub fn into_database(mut self) -> Database {
        self.database.drop_journal();
        std::mem::take(&mut self.database)
    }

    /// Refuses or allows further changes. Those made before can still be saved.
    pub fn set_read_only(&mut self, is_read_only: bool) {
        self.is_read_only = is_read_only;
    }

    /// Whether [`DatabaseFile::save`] has anything to do.
    #[must_use]
    #[doc(hidden)]
    pub fn has_changes(&self) -> bool {
        let is_as_left = |stamp: Stamp| self.path().metadata().is_ok_and(|data| stamp.fits(&data));
        let may_be_overwritten = || self.database.has_ever_changed() && !self.stamp.is_some_and(is_as_left);
        self.database.has_unsaved_changes() || self.autosave.is_some() || may_be_overwritten()
    }

    /// Saves the changes, if there are any, and takes in what other programs have saved meanwhile.
    /// It waits while another Fivefold saves to the file.
    ///
    /// # Errors
    /// If the file cannot be written, or has become one that cannot be merged with. It is then as it
    /// was, and the changes are still there for another try.
    pub fn save(&mut self) -> Result<(), DatabaseFileError> {
        // Whatever a save in the background has failed to do is tried again now.
        let _ = self.finish_autosave();
        self.last_save = Instant::now();
        if !self.has_changes() {
            return Ok(());
        }
        if self.database.is_newcomer() {
            self.stamp = None;
        }
        let Self {
            database, disk, stamp, ..
        } = self;
        *stamp = disk.update(|destination| {
            if destination.stamp() != *stamp {
                let (theirs, found) = disk.load()?;
                if let Some(theirs) = theirs {
                    database.catch_up(theirs).map_err(|cause| disk.cannot_merge(cause))?;
                    if !database.has_unsaved_changes() {
                        return Ok(found);
                    }
                }
                *stamp = found;
            }
            destination.write_with(|output| database.write(output))?;
            Ok(destination.stamp())
        })?;
        database.mark_saved();
        disk.follow(database);
        debug_assert!(!database.has_unsaved_changes(), "a full save leaves nothing out");
        self.held_back.clear();
        Ok(())
    }

    /// Saves the changes every few minutes. Call it often, such as after each search.
    ///
    /// It never waits: a thread reads the file, makes the changes to that copy and writes it.
    ///
    /// # Errors
    /// If the save before this one has failed. Its changes are still there, and are tried again.
    pub fn autosave(&mut self) -> Result<(), DatabaseFileError> {
        if self.autosave.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_autosave()?;
        }
        if self.autosave.is_some() || self.last_save.elapsed() < self.interval || !self.database.has_unsaved_changes() {
            return Ok(());
        }
        self.last_save = Instant::now();
        let mut ways_forward = self.put_back();
        let changes = Box::new(self.database.take_changes());
        while let Some(way_forward) = ways_forward.pop() {
            self.held_back.push(self.database.restore(way_forward));
        }
        let disk = self.disk.clone();
        let had_file = self.stamp.is_some_and(|stamp| stamp.length() > 0);
        self.autosave = Some(thread::spawn(move || save_changes(&disk, changes, had_file)));
        Ok(())
    }

    /// Sets how often [`DatabaseFile::autosave`] saves.
    #[doc(hidden)]
    pub fn set_autosave_interval(&mut self, interval: Duration) {
        self.interval = interval;
    }

    /// Waits for the save in the background, if there is one.
    fn finish_autosave(&mut self) -> Result<(), DatabaseFileError> {
        let Some(thread) = self.autosave.take() else {
            return Ok(());
        };
        match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            Autosave::Saved { found, left } => {
                // Otherwise the file has another program's work, which the next full save takes in.
                if found == self.stamp {
                    self.stamp = left;
                }
                Ok(())
            }
            Autosave::Failed(changes, error) => {
                self.database.restore_changes(*changes);
                Err(error)
            }
        }
    }
}

/// A save in the background is seen through, so that it leaves no draft.
impl Drop for DatabaseFile {
    fn drop(&mut self) {
        if let Some(thread) = self.autosave.take() {
            let _ = thread.join();
        }
    }
}

impl std::fmt::Debug for DatabaseFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DatabaseFile")
            .field("path", &self.path())
            .finish_non_exhaustive()
    }
}

fn save_changes(disk: &Disk, changes: Box<Changes>, had_file: bool) -> Autosave {
    let saved = disk.update(|destination| {
        let (copy, found) = disk.load()?;
        if copy.is_none() && had_file {
            return Err(DatabaseFileError::Gone {
                path: disk.path.clone(),
            });
        }
        let mut copy = copy.unwrap_or_default();
        copy.apply(&changes).map_err(|cause| disk.cannot_merge(cause))?;
        destination.write_with(|output| copy.write(output))?;
        let left = destination.stamp();
        Ok(Autosave::Saved { found, left })
    });
    saved.unwrap_or_else(|error| Autosave::Failed(changes, error))
}
