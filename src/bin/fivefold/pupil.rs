//! The option `--player` of `analyse` and `puzzles`: reading one player's games from files and folders.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::collection::skipping;
use crate::messages::warn;
use crate::record_files::warning_text;
use fivefold::files::{FileError, FileErrorKind, Games, records_in};
use fivefold::pupil::{Pupil, PupilError, Roster};
use fivefold::records::{ReadOptions, Reader, Warning};

/// The games of the player with these `names`, and a line on all that was skipped or assumed, which it has printed.
pub fn read(paths: &[PathBuf], names: &[String], mut read_options: ReadOptions) -> Result<(Pupil, Vec<String>)> {
    read_options.is_for_several_files = true;
    let mut reading = Reading {
        roster: Roster::new(names)?,
        read_options,
        warnings: Vec::new(),
    };
    if paths == [Path::new("-")] {
        reading.add_stdin()?;
    } else {
        for path in records_in(paths) {
            if let Err(error) = path.and_then(|path| reading.add_file(&path)) {
                reading.warn(skipping(&error, None));
            }
        }
    }
    let mut warnings = reading.warnings;
    let pupil = reading.roster.finish().map_err(|error| match error {
        PupilError::Ambiguous(..) => anyhow!("{error}: give the whole name, with a --player for each spelling"),
        _ => error.into(),
    })?;
    for warning in doubts(&pupil) {
        warn(&warning);
        warnings.push(warning);
    }
    Ok((pupil, warnings))
}

fn doubts(pupil: &Pupil) -> Vec<String> {
    // Each warning with the first game that has it, and the number of the others.
    let mut warnings = Vec::<(&Warning, &str, usize)>::new();
    for game in &pupil.games {
        for warning in game.warnings.iter().filter(|&warning| *warning != Warning::Undecodable) {
            match warnings.iter_mut().find(|(known, ..)| *known == warning) {
                Some((_, _, more)) => *more += 1,
                None => warnings.push((warning, &game.place, 0)),
            }
        }
    }
    let mut doubts = Vec::new();
    for (warning, place, more) in warnings {
        doubts.push(match more {
            0 => format!("{place}: {}", warning_text(warning)),
            _ => format!("{place} and {more} more: {}", warning_text(warning)),
        });
    }
    if !pupil.similar_names.0.is_empty() {
        let names = &pupil.similar_names;
        doubts.push(format!(
            "these names are taken for other players: {names}. A further --player adds one."
        ));
    }
    doubts
}

struct Reading {
    roster: Roster,
    read_options: ReadOptions,
    warnings: Vec<String>,
}

impl Reading {
    fn add_file(&mut self, path: &Path) -> Result<(), FileError> {
        let mut games = Games::open(path, self.read_options)?.enumerate().peekable();
        let mut has_warned = false;
        while let Some((index, tree)) = games.next() {
            let mut place = path.display().to_string();
            if index > 0 || games.peek().is_some() {
                place = format!("{place}, game {}", index + 1);
            }
            let added = tree.and_then(|tree| {
                // The name that cannot be read may be the player's.
                if tree.warnings().contains(&Warning::Undecodable) && !std::mem::replace(&mut has_warned, true) {
                    let path = path.display();
                    self.warn(format!(
                        "{path}: its names may be misread. --encoding names its encoding, such as gbk."
                    ));
                }
                let added = self.roster.add(tree, &place);
                added.map_err(|error| FileError::new(path, FileErrorKind::Record(error)))
            });
            if let Err(error) = added {
                self.warn(skipping(&error, Some(index)));
            }
        }
        Ok(())
    }

    fn add_stdin(&mut self) -> Result<()> {
        for (number, tree) in (1..).zip(Reader::new(std::io::stdin(), "", self.read_options)?) {
            if let Err(error) = tree.and_then(|tree| self.roster.add(tree, &format!("game {number}"))) {
                self.warn(format!("skipped game {number} of stdin: {error}"));
            }
        }
        Ok(())
    }

    fn warn(&mut self, warning: String) {
        warn(&warning);
        self.warnings.push(warning);
    }
}
