//! A study with its files and its engine. It neither reads keys nor draws.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, bail, ensure};

use super::analysis::{Analysis, News};
use super::explorer::Explorer;
use super::games::GameList;
use super::record::FileOptions;
use super::recovery::Backup;
use super::work::Work;
use crate::messages::counted;
use crate::record_files::with_flags;
use fivefold::database::{Database, Position};
use fivefold::explore::Hit;
use fivefold::files::DatabaseFile;
use fivefold::study::Edit;

pub struct Session {
    pub work: Work,
    pub analysis: Analysis,
    pub notice: String,
    /// Whether what the engine finds goes to the database.
    pub is_storing: bool,
    pub explorer: Option<Explorer>,
    /// The file that `--database` names.
    database: Option<DatabaseFile>,
    /// The file of several games that the record is from. Saving under a new name does not change it.
    collection: Option<Collection>,
    options: FileOptions,
}

struct Collection {
    path: PathBuf,
    index: usize,
    count: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// The user has left, and was asked if work is lost by that.
    Quit,
    Interrupted,
}

impl Session {
    pub fn new(work: Work, options: FileOptions, database: Option<DatabaseFile>, analysis: Analysis) -> Self {
        let mut session = Self {
            work,
            analysis,
            notice: String::new(),
            is_storing: false,
            explorer: None,
            database,
            collection: None,
            options,
        };
        session.arrive();
        session
    }

    /// The database whose knowledge is shown.
    pub fn database(&self) -> Option<&Database> {
        match (&self.database, &self.work) {
            (Some(file), _) => Some(file.database()),
            (None, Work::Database(open)) => Some(open.file.database()),
            (None, Work::Record(_)) => None,
        }
    }

    /// Which of the file's games is open, from zero, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        match (&self.work, &self.collection) {
            (Work::Database(open), _) => (open.index, open.boards.len()),
            (Work::Record(_), Some(collection)) => (collection.index, collection.count),
            (Work::Record(_), None) => (0, 1),
        }
    }

    pub fn game_list(&self) -> Result<GameList> {
        if let Work::Database(open) = &self.work {
            let titles = open.boards.iter().map(|(rule, size)| format!("{rule} {size}"));
            return Ok(GameList::new(titles.collect(), open.index));
        }
        let collection = self.collection.as_ref().context("there is only this game")?;
        GameList::of_file(&collection.path, self.options.read_options, collection.index)
    }

    /// Turns to another of the file's games, and gives up what is not saved of this one.
    pub fn open_game(&mut self, index: usize) -> Result<()> {
        if let Work::Database(open) = &mut self.work {
            open.choose(index)?;
        } else if let Some(collection) = &self.collection {
            ensure!(collection.path.exists(), "{} is gone", collection.path.display());
            let work = Work::open(&collection.path, index, self.options)?;
            std::mem::replace(&mut self.work, work).discard();
        }
        self.arrive();
        Ok(())
    }

    /// Turns to a game of `--games`, and gives up what is not saved of this one.
    pub fn open_hit(&mut self, hit: Hit) -> Result<()> {
        let explorer = self.explorer.as_ref().context("there are no --games")?;
        let work = Work::of_hit(&explorer.files, hit, self.options)?;
        std::mem::replace(&mut self.work, work).discard();
        self.collection = None;
        self.arrive();
        Ok(())
    }

    pub fn abandoned_backups(&self) -> Vec<Backup> {
        match &self.work {
            Work::Record(record) => record.abandoned_backups(),
            Work::Database(_) => Vec::new(),
        }
    }

    pub fn recover(&mut self, backup: Backup) -> Result<()> {
        if let Work::Record(record) = &mut self.work {
            let context = format!("cannot recover {}", backup.path.display());
            let news = record.recover(backup).context(context)?;
            self.arrive();
            self.notice = news;
        }
        Ok(())
    }

    pub fn complain(&mut self, error: Error) {
        self.notice = format!("{:#}", with_flags(error));
    }

    /// Takes in what the engine has found, and guards the work against an interruption.
    pub fn tick(&mut self) {
        self.analysis.follow(self.work.study().game());
        if let Some(explorer) = &mut self.explorer {
            explorer.follow(self.work.study().game());
        }
        let results = [self.listen(), self.work.autosave(), self.autosave_database()];
        for error in results.into_iter().filter_map(Result::err) {
            self.complain(error);
        }
    }

    /// Deletes the move and all that follows it, and tells how to undo that.
    pub fn delete(&mut self) -> Result<()> {
        let stored = |work: &Work| match work {
            Work::Database(open) => open.file.database().len(),
            Work::Record(_) => 0,
        };
        let before = stored(&self.work);
        self.work.edit(Edit::Delete)?;
        self.notice = match before.saturating_sub(stored(&self.work)) {
            0 => "Deleted. F7 or undo brings it back.".into(),
            gone => format!(
                "Deleted {}. F7 undoes that, and F5 saves it.",
                counted(gone, "position")
            ),
        };
        Ok(())
    }

    pub fn toggle_storing(&mut self) -> Result<()> {
        self.database_to_edit()?;
        self.is_storing = !self.is_storing;
        self.store_report()
    }

    pub fn save_database(&mut self) -> Result<()> {
        if let Some(file) = &mut self.database {
            file.save()?;
        }
        Ok(())
    }

    /// Keeps or gives up the unsaved work, and returns what to tell of that.
    pub fn close(mut self, ending: Ending) -> Result<Option<String>> {
        let mut kept = Ok(None);
        match ending {
            Ending::Quit => self.work.discard(),
            Ending::Interrupted => kept = self.work.keep(),
        }
        let stored = self.save_database();
        let news = kept?;
        stored?;
        Ok(news)
    }

    /// Settles in at a game that has just been opened.
    fn arrive(&mut self) {
        self.notice = self.work.notes().join(" ");
        if let Work::Record(record) = &self.work
            && let Some(document) = record.document.as_ref().filter(|document| document.game_count() > 1)
        {
            self.collection = Some(Collection {
                path: document.path().into(),
                index: document.index(),
                count: document.game_count(),
            });
        }
    }

    fn listen(&mut self) -> Result<()> {
        match self.analysis.poll() {
            Some(News::Report) => self.store_report()?,
            Some(News::Solved(answer)) => {
                self.notice = self.work.add_answer(&answer)?.to_string();
                let game = self.work.study().game();
                if let Some(file) = &mut self.database
                    && self.is_storing
                    && Position::of(game).is_some()
                {
                    file.edit()?.add_answer(game, &answer)?;
                }
            }
            Some(News::Failed(error)) => return Err(error.into()),
            None => {}
        }
        Ok(())
    }

    fn store_report(&mut self) -> Result<()> {
        if let Some(report) = self.analysis.report.as_ref().filter(|_| self.is_storing).cloned() {
            let game = self.work.study().game().clone();
            self.database_to_edit()?.store(&game, &report, &[]);
        }
        Ok(())
    }

    pub fn store_tree(&mut self) -> Result<()> {
        let (Work::Record(record), Some(file)) = (&self.work, &mut self.database) else {
            bail!("that takes a record, and a database from --database");
        };
        let notes = file.edit()?.add_tree(record.study.tree(), record.study.game().rule())?;
        file.save()?;
        let mut news = vec![format!("Stored the tree in {}.", file.path().display())];
        news.extend(notes.iter().take(3).map(ToString::to_string));
        self.notice = news.join(" ");
        Ok(())
    }

    fn database_to_edit(&mut self) -> Result<&mut Database> {
        match (&mut self.database, &mut self.work) {
            (Some(file), _) => Ok(file.edit()?),
            (None, Work::Database(open)) => Ok(open.file.edit()?),
            (None, Work::Record(_)) => bail!("there is no database to store in: name one with --database"),
        }
    }

    fn autosave_database(&mut self) -> Result<()> {
        if let Some(file) = &mut self.database {
            file.autosave()?;
        }
        Ok(())
    }
}
