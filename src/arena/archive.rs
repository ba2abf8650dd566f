//! The saved games of a match.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::engine_config::EngineConfig;
use super::error::Error;
use super::fault::{Fault, FaultKind};
use super::journal::Journal;
use super::journal_line::JournalLine;
use super::played::Played;
use super::schedule::Schedule;
use super::settings::Settings;
use super::terms;
use crate::files::{Document, FileErrorKind};
use crate::records::{GameTree, REPORT, STATUS};

/// A folder of numbered games, which is added to and never overwritten.
pub struct Archive {
    folder: PathBuf,
    names: Vec<String>,
    pub journal: Journal,
    /// No record of this number or below is free.
    last: u64,
}

impl Archive {
    /// A new match gets `seed`, and a resumed one keeps its own.
    pub fn open(folder: &Path, engines: &[EngineConfig], settings: &Settings, seed: u64) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(Error::writing(folder))?;
        Ok(Self {
            folder: folder.to_owned(),
            names: engines.iter().map(|engine| engine.name.clone()).collect(),
            journal: Journal::open(folder, terms::of(engines, settings), seed, settings.resume)?,
            last: 0,
        })
    }

    /// The games that were played before the match was resumed.
    pub fn earlier_games(&mut self, settings: &Settings, schedule: &Schedule) -> Result<Vec<Played>, Error> {
        let mut numbers = HashSet::new();
        let entries = self.journal.read(|entry| {
            let record = entry.record;
            let played = entry.into_played(settings.rule, settings.size)?;
            let is_due = schedule.has(played.number, played.engines) && numbers.insert(played.number);
            is_due.then_some((record, played))
        })?;
        if let Some(&last) = numbers.iter().max()
            && last >= schedule.games()
        {
            let needed = schedule.round(last).saturating_add(1).saturating_mul(2);
            return Err(Error::TooFewGames(self.folder.clone(), needed));
        }
        let mut games = Vec::new();
        for (record, played) in entries {
            // A kill or a failed save may have come between the journal and the record.
            if !self.has(record) {
                self.save(record, &played)?;
            }
            games.push(played);
        }
        Ok(games)
    }

    pub fn add(&mut self, played: &Played) -> Result<(), Error> {
        let mut record = self.next_free();
        self.journal.add(&JournalLine::new(record, played))?;
        // Another match in the same folder may take a number first.
        while !self.save(record, played)? {
            record = self.next_free();
        }
        Ok(())
    }

    fn next_free(&mut self) -> u64 {
        self.last += 1;
        while self.has(self.last) {
            self.last += 1;
        }
        self.last
    }

    fn has(&self, record: u64) -> bool {
        self.path(record).symlink_metadata().is_ok()
    }

    fn path(&self, record: u64) -> PathBuf {
        self.folder.join(format!("{record:05}.psq"))
    }

    /// Returns false if a file of that number is there.
    fn save(&self, record: u64, played: &Played) -> Result<bool, Error> {
        let saved = Document::new(&self.path(record)).and_then(|mut document| document.save(&self.tree(played)));
        match saved {
            Ok(_) => Ok(true),
            Err(error) if matches!(error.kind(), FileErrorKind::Exists | FileErrorKind::ChangedOnDisk) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    fn tree(&self, played: &Played) -> GameTree {
        let game = &played.game;
        let mut tree = GameTree::new(Some(game.rule()), game.size());
        tree.add_line(game.moves().iter().copied().map(Some));
        let moves: Vec<_> = tree.main_line().skip(1).collect();
        for (id, report) in moves.into_iter().zip(&played.reports) {
            let node = tree.node_mut(id);
            node.set_time(Some(Duration::from_millis(report.ms)));
            if report.score.is_some() || report.depth.is_some() {
                let score = report.score.as_deref().unwrap_or_default();
                let depth = report.depth.map(|depth| depth.to_string()).unwrap_or_default();
                node.set_property(REPORT, &format!("{score}/{depth}"));
            }
        }
        // These are Piskvork's numbers.
        let status = match played.forfeit().map(Fault::kind) {
            None => "",
            Some(FaultKind::Time) => "15",
            Some(_) => "-2",
        };
        let [black, white] = played.engines;
        let root = tree.node_mut(GameTree::ROOT);
        root.set_property("PB", &self.names[black]);
        root.set_property("PW", &self.names[white]);
        root.set_property(STATUS, status);
        if played.is_adjudicated {
            root.set_property("RE", played.winner.map_or("0", |winner| ["B+R", "W+R"][winner]));
        }
        tree
    }
}
