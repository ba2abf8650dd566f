//! The saved games of a match.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::entrant::Entrant;
use super::fault::FaultKind;
use super::journal::{Entry, Journal, Settings};
use super::options::Options;
use super::played::{Move, Played};
use crate::files;
use crate::records::{Format, GameTree, Note, REPORT, STATUS};

/// A folder of numbered games, which is added to and never overwritten.
pub struct Archive<'a> {
    folder: &'a Path,
    options: &'a Options,
    entrants: &'a [Entrant],
    pub journal: Journal,
    last: u64,
}

impl<'a> Archive<'a> {
    /// Also returns the games that were played before, if the match is being resumed.
    pub fn open(
        folder: &'a Path,
        options: &'a Options,
        entrants: &'a [Entrant],
        seed: u64,
    ) -> Result<(Self, Vec<Played>)> {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let settings = settings(options, entrants)?;
        let resumed = if options.resume {
            Journal::resume(folder, &settings)?
        } else {
            None
        };
        let (journal, entries) =
            resumed.map_or_else(|| anyhow::Ok((Journal::begin(folder, seed, settings)?, Vec::new())), Ok)?;
        let archive = Self {
            folder,
            options,
            entrants,
            journal,
            last: 0,
        };
        for entry in &entries {
            let [black, white] = entry.game.engines;
            ensure!(
                black != white && black.max(white) < entrants.len(),
                "the journal in {} is damaged",
                folder.display()
            );
            // A kill may have come between the journal and the record.
            if !archive.path(entry.record).exists() {
                archive.save(entry)?;
            }
        }
        Ok((archive, entries.into_iter().map(|entry| entry.game).collect()))
    }

    pub fn add(&mut self, game: &Played) -> Result<()> {
        self.last += 1;
        while self.path(self.last).exists() {
            self.last += 1;
        }
        let entry = Entry {
            record: self.last,
            game: game.clone(),
        };
        self.journal.add(&entry)?;
        self.save(&entry)
    }

    fn path(&self, record: u64) -> PathBuf {
        self.folder.join(format!("{record:05}.psq"))
    }

    fn save(&self, Entry { record, game }: &Entry) -> Result<()> {
        let mut tree = GameTree::new(Some(self.options.rule()), self.options.size());
        tree.add_line(game.points()?.into_iter().map(Some));
        for (id, Move { ms, score, depth, .. }) in tree
            .main_line()
            .skip(1)
            .collect::<Vec<_>>()
            .into_iter()
            .zip(&game.moves)
        {
            let report = [score.clone(), depth.map(|depth| depth.to_string())];
            tree.node_mut(id).add(Note::Time(Duration::from_millis(*ms)));
            if report.iter().any(Option::is_some) {
                tree.node_mut(id)
                    .set_property(REPORT, &report.map(Option::unwrap_or_default).join("/"));
            }
        }
        let status = game
            .forfeit
            .as_ref()
            .map_or("", |fault| if fault.kind == FaultKind::Time { "15" } else { "-2" });
        let [black, white] = game.engines.map(|engine| self.entrants[engine].name.as_str());
        for (name, value) in [("PB", black), ("PW", white), (STATUS, status)] {
            tree.node_mut(GameTree::ROOT).set_property(name, value);
        }
        files::replace(&self.path(*record), &Format::Psq.write(&tree)?)
    }
}

/// Everything that bears on the result.
fn settings(options: &Options, entrants: &[Entrant]) -> Result<Settings> {
    let or_none = |value: Option<String>| value.unwrap_or_else(|| "none".into());
    let book = options.openings.as_deref().map(files::read_text).transpose()?;
    let common = [
        ("--games", (2 * options.rounds()).to_string()),
        ("--rule", options.rule().to_string()),
        ("--size", options.size().to_string()),
        ("--gauntlet", options.gauntlet.to_string()),
        ("--swap2", options.swap2.to_string()),
        ("--strict-memory", options.strict_memory.to_string()),
        ("--tolerance-ms", options.tolerance_ms.to_string()),
        (
            "--draw-after",
            or_none(options.draw_after.map(|stones| stones.to_string())),
        ),
        ("--seed", or_none(options.seed.map(|seed| seed.to_string()))),
        (
            "--sprt",
            or_none(
                options
                    .sprt
                    .map(|sprt| format!("{},{}", sprt.elos()[0], sprt.elos()[1])),
            ),
        ),
        (
            "--openings",
            or_none(book.map(|text| format!("a file with the checksum {:08x}", crc32fast::hash(text.as_bytes())))),
        ),
    ];
    let mut settings: Settings = common.into_iter().map(|(key, value)| (key.into(), value)).collect();
    for (number, entrant) in (1..).zip(entrants) {
        settings.insert(
            format!("engine {number}"),
            format!("{} = {}", entrant.name, entrant.program),
        );
        for line in entrant.info(options.rule()) {
            let (key, value) = line.trim_start_matches("INFO ").split_once(' ').unwrap_or_default();
            settings.insert(format!("engine {number}'s {key}"), value.into());
        }
    }
    Ok(settings)
}
