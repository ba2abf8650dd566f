//! Records of games: `.psq`, `.sgf` and pos notation.

mod draft;
pub mod psq;
mod record;
mod sgf;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::text::tidy;
use crate::{Rule, files};
use draft::Draft;
pub use draft::{Hints, Reading};
pub use psq::Status;
pub use record::Record;

impl Record {
    /// Writes a `.psq` if the path ends so, and otherwise SGF. `players` are Black and White.
    pub fn save(&self, path: &Path, players: [&str; 2], status: Status) -> Result<()> {
        let is_psq = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("psq"));
        let text = if is_psq { psq::write(self, players, status)? } else { sgf::write(self, players) };
        files::replace(path, text.as_bytes())
    }
}

/// Whether the file holds one game that Fivefold wrote, so that saving it again loses nothing.
pub fn is_ours(path: &Path) -> bool {
    let text = files::read_text(path).unwrap_or_default();
    if psq::is_psq(&text) {
        tidy(&text).to_lowercase().matches(psq::RULE_LINE).count() == 1
    } else {
        text.starts_with(sgf::SIGNATURE.as_bytes()) && sgf::read(&text).is_ok_and(|games| games.len() == 1)
    }
}

/// Reads a file, whose format is told by its content.
pub fn open(path: &Path, hints: Hints) -> Result<Reading> {
    read(&files::read_text(path)?, hints).with_context(|| path.display().to_string())
}

fn read(text: &[u8], hints: Hints) -> Result<Reading> {
    ensure!(!text.trim_ascii().is_empty(), "the file is empty");
    let drafts = if psq::is_psq(text) {
        vec![psq::read(text)]
    } else if text.contains(&b'(') {
        sgf::read(text)?
    } else {
        read_pos(text)?
    };
    let (count, number) = (drafts.len(), hints.index + 1);
    let draft =
        drafts.into_iter().nth(hints.index).with_context(|| format!("there is no game {number}: it holds {count}"))?;
    let mut reading = draft?.settle(hints)?;
    reading.notes.extend((count > 1).then(|| format!("This is game {number} of {count} in the file.")));
    Ok(reading)
}

/// One game a line, unless the lines are a list of single moves or of pairs.
fn read_pos(text: &[u8]) -> Result<Vec<Result<Draft>>> {
    let mut games = Vec::new();
    for (line, text) in (1..).zip(text.split(|&byte| byte == b'\n')) {
        let game = Draft::of_pos(&tidy(text), Some(line));
        games.push(game.with_context(|| format!("line {line} is no .psq header, SGF or pos notation"))?);
    }
    games.retain(|game| !game.moves.is_empty());
    if games.iter().all(|game| game.moves.len() <= 2) {
        games = vec![Draft { moves: games.into_iter().flat_map(|game| game.moves).collect(), ..Draft::default() }];
    }
    Ok(games.into_iter().map(Ok).collect())
}

/// Reads moves in pos notation.
pub fn from_pos(text: &str, hints: Hints) -> Result<Reading> {
    Draft { rule: Some(Rule::default()), is_question: true, ..Draft::of_pos(text, None)? }.settle(hints)
}

#[cfg(test)]
mod tests;
