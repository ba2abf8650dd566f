//! The results of a match as PGN, which rating programs such as Ordo read.
//!
//! PGN has no notation for these games, so the moves are a comment.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use super::engine_config::EngineConfig;
use super::error::Error;
use super::fault::{Fault, FaultKind};
use super::journal_line::JournalLine;
use super::played::Played;
use crate::support::text::{read_line, tidy};
use crate::{Color, Outcome, Point};

/// It keeps a line within PGN's 80 characters.
const MOVES_PER_LINE: usize = 19;

/// A file that games are appended to.
pub struct Pgn {
    file: File,
    path: PathBuf,
    names: Vec<String>,
}

impl Pgn {
    pub fn open(path: &Path, engines: &[EngineConfig]) -> Result<Self, Error> {
        let file = OpenOptions::new().create(true).append(true).open(path);
        Ok(Self {
            file: file.map_err(Error::writing(path))?,
            path: path.to_owned(),
            names: engines.iter().map(|engine| engine.name.clone()).collect(),
        })
    }

    pub fn add(&mut self, played: &Played) -> Result<(), Error> {
        let text = self.text(played);
        self.file.write_all(text.as_bytes()).map_err(Error::writing(&self.path))
    }

    /// Adds those of a resumed match's `games` that the file does not have.
    pub fn add_missing(&mut self, games: &[Played]) -> Result<(), Error> {
        let mut missing: HashSet<_> = games.iter().map(id_tag).collect();
        // A pipe or a terminal cannot be read back.
        if !games.is_empty() && self.path.is_file() {
            let mut lines = BufReader::new(File::open(&self.path).map_err(Error::reading(&self.path))?);
            while let Some(line) = read_line(&mut lines) {
                missing.remove(&tidy(&line));
            }
        }
        for played in games {
            if missing.contains(&id_tag(played)) {
                self.add(played)?;
            }
        }
        Ok(())
    }

    fn text(&self, played: &Played) -> String {
        let game = &played.game;
        let [black, white] = played.engines.map(|engine| &self.names[engine]);
        let result = match played.outcome() {
            Outcome::Win(Color::White) => "1-0",
            Outcome::Win(Color::Black) => "0-1",
            Outcome::Draw => "1/2-1/2",
        };
        let mut lines = vec![
            tag("Event", "fivefold match"),
            tag("Site", "?"),
            tag("Date", "????.??.??"),
            tag("Round", &(played.number + 1).to_string()),
            tag("White", white),
            tag("Black", black),
            tag("Result", result),
            id_tag(played),
            tag("Rule", &format!("{} {}", game.rule(), game.size())),
            tag("Termination", termination(played)),
            String::new(),
            "{".into(),
        ];
        for moves in game.moves().chunks(MOVES_PER_LINE) {
            lines.push(moves.iter().map(Point::to_string).collect::<Vec<_>>().join(" "));
        }
        lines.push(format!("}} {result}\n\n"));
        lines.join("\n")
    }
}

fn tag(name: &str, value: &str) -> String {
    let escaped = value.replace('\\', r"\\").replace('"', r#"\""#);
    format!("[{name} \"{escaped}\"]")
}

/// It tells a game from any other, even one with the same moves, since the times differ.
fn id_tag(played: &Played) -> String {
    let line = serde_json::to_vec(&JournalLine::new(0, played)).expect("a game is plain data");
    tag(
        "GameId",
        &format!("{}-{:08x}", played.number + 1, crc32fast::hash(&line)),
    )
}

/// In the words of PGN's standard.
fn termination(played: &Played) -> &'static str {
    match played.forfeit().map(Fault::kind) {
        Some(FaultKind::Time) => "time forfeit",
        Some(FaultKind::Crash) => "abandoned",
        Some(FaultKind::Flood | FaultKind::Foul | FaultKind::Memory) => "rules infraction",
        None if played.game.outcome().is_none() => "adjudication",
        None => "normal",
    }
}
