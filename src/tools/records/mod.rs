//! Records of games: `.psq`, `.sgf` and pos notation.

mod psq;
mod sgf;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::rules::{Color, Error, Game, Point, Rule, Size, parse_moves};
use crate::text::tidy;
pub use psq::Status;

/// A game with the time that each move took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub times: Vec<Duration>,
}

/// A record, and what its reader had to assume or leave out.
#[derive(Debug)]
pub struct Reading {
    pub record: Record,
    pub notes: Vec<String>,
}

/// What the user has said about a record.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// Overrides the record's rule.
    pub rule: Option<Rule>,
    /// For a record without a size.
    pub size: Option<Size>,
    /// Which game of several, from zero.
    pub index: usize,
}

/// A game as a file states it, not yet checked against any rule.
#[derive(Debug, Default)]
struct Draft {
    size: Option<Size>,
    rule: Option<Rule>,
    /// A rule that the file only suggests.
    likely_rule: Option<Rule>,
    set_up: Vec<(Point, Color)>,
    /// Who moves first, if not Black.
    first: Option<Color>,
    moves: Vec<DraftMove>,
    /// Whether it was typed or piped in, rather than read from a file.
    is_question: bool,
}

#[derive(Debug)]
struct DraftMove {
    point: Point,
    time: Duration,
    /// The line of the file.
    line: Option<usize>,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self { times: vec![Duration::ZERO; game.moves().len()], game }
    }

    pub fn play(&mut self, point: Point, time: Duration) -> Result<(), Error> {
        self.game.play(point)?;
        self.times.push(time);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
    }

    /// The time of all the moves of one side.
    pub fn time_used(&self, color: Color) -> Duration {
        let moves = self.game.moves().iter().zip(&self.times);
        moves.filter(|&(&point, _)| self.game.stone(point) == Some(color)).map(|(_, &time)| time).sum()
    }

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

/// The rule that a word such as `Renju` or `Soosyrv-8` suggests.
fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 7] = ["renju", "rif", "soosyrv", "yamaguchi", "taraguchi", "sakata", "tarannikov"];
    let name = name.trim().to_lowercase();
    let within = || Rule::ALL.into_iter().find(|rule| name.starts_with(&rule.to_string()));
    name.parse().ok().or_else(within).or_else(|| RENJU.iter().any(|word| name.starts_with(word)).then_some(Rule::Renju))
}

impl Draft {
    fn of_pos(text: &str, line: Option<usize>) -> Result<Self, Error> {
        let moves = parse_moves(text)?.into_iter().map(|point| DraftMove { point, time: Duration::ZERO, line });
        Ok(Self { moves: moves.collect(), ..Self::default() })
    }

    /// Replays the game under its rule or, failing one, the first under which it is legal.
    fn settle(&self, hints: Hints) -> Result<Reading> {
        let size = self.size.or(hints.size).unwrap_or_default();
        if let Some(rule) = hints.rule.or(self.rule) {
            return self.replay(rule, size);
        }
        let likely = self.likely_rule.unwrap_or_default();
        let mut reading = self
            .replay(likely, size)
            .or_else(|error| Rule::ALL.into_iter().find_map(|rule| self.replay(rule, size).ok()).ok_or(error))?;
        let rule = reading.record.game.rule();
        reading.notes.push(format!("The file does not state its rule: {rule} is assumed. --rule sets another."));
        Ok(reading)
    }

    fn replay(&self, rule: Rule, size: Size) -> Result<Reading> {
        let stones = self.set_up.iter().map(|&(point, color)| (point, Some(color)));
        let game = Game::set_up(rule, size, stones, self.first.unwrap_or(Color::Black)).context("in the set-up")?;
        let (mut record, mut notes) = (Record::new(game), Vec::new());
        for (number, &DraftMove { point, time, line }) in (1..).zip(&self.moves) {
            match record.play(point, time) {
                // A recorded game may have ended in a foul; a position that is asked about may not.
                Err(Error::Forbidden(_)) if number == self.moves.len() && !self.is_question => {
                    notes.push(format!("The last move, {point}, is forbidden and loses. It is left out."));
                }
                result => result.with_context(|| {
                    format!("{}move {number}", line.map(|line| format!("line {line}, ")).unwrap_or_default())
                })?,
            }
        }
        Ok(Reading { record, notes })
    }
}

#[cfg(test)]
mod tests;
