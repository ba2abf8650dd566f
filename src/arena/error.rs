//! What can keep a match from being played.

use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::fault::Fault;
use crate::files::FileError;
use crate::rules::opening::{OpeningError, OpeningRule};
use crate::support::text::printable;

/// Why a match cannot begin or go on, or why there are no more openings.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A match needs two engines or more.
    #[error("a match needs at least two engines")]
    TooFewEngines,
    /// A sequential test was asked for among more than two engines.
    #[error("a sequential test compares exactly two engines")]
    SprtNeedsTwoEngines,
    /// A sequential test was asked for with openings that repeat.
    #[error("a sequential test needs a new opening for each pair of games")]
    SprtNeedsFreshOpenings,
    /// The text is not a [`WinAdjudication`](super::WinAdjudication).
    #[error("write it as SCORE or SCORE,MOVES, in whole numbers from 1")]
    BadWinAdjudication,
    /// The text is not a [`DrawAdjudication`](super::DrawAdjudication).
    #[error("write it as SCORE, SCORE,MOVES or SCORE,MOVES,STONES, in whole numbers and with at least 1 move")]
    BadDrawAdjudication,
    /// Memory was to be enforced on a system where it is not measured.
    #[error("memory is measured only on Linux")]
    MemoryNotMeasured,
    /// An engine has an increment, and no clock to add it to.
    #[error("an increment needs a time for the game")]
    IncrementWithoutClock,
    /// The protocol cannot express this time.
    #[error("a time may have up to 2147483647 ms, and a game needs at least 1 ms")]
    BadTime,
    /// This `INFO` key is empty, or it or its value has a control character.
    #[error("'{}' and its value do not make one line of INFO", printable(.0))]
    BadInfo(String),
    /// The text is not the name of a league.
    #[error("the leagues are fastgame, freestyle15, freestyle20, standard, renju, caro, each also with -final")]
    BadLeague(String),
    /// The book was read for another rule or board than the match has.
    #[error("the book is for another rule or board")]
    WrongBook,
    /// The opening rule does not fit the board.
    #[error(transparent)]
    Opening(#[from] OpeningError),
    /// The opening rule has a decision that no command puts to an engine.
    #[error("engines cannot play {0}: the protocol has no command that asks {1}")]
    CannotAsk(OpeningRule, MissingQuestion),
    /// The board has no more balanced openings than these.
    #[error("found only {0} different balanced openings")]
    TooFewOpenings(usize),

    /// The text is empty, or has a quote that is not closed.
    #[error("'{0}' is not a command line")]
    BadCommand(String),
    /// No program has this name.
    #[error("cannot start {0}: there is no such program")]
    NoProgram(String),
    /// This folder was given as an engine, and has this number of programs whose names begin with `pbrain`.
    #[error("cannot start {0}: the folder has {1} programs named pbrain*, so name the one that is to play")]
    UnclearFolder(String, usize),
    /// The folder that the program of this name is to run in is not there.
    #[error("cannot start {0} in {1}: there is no such folder")]
    NoFolder(String, PathBuf),
    /// The system does not start this program.
    #[error("cannot start {0}")]
    Start(PathBuf, #[source] io::Error),
    /// The engine of this name does not take the board, the rule or the opening rule.
    #[error("{0} does not play: it {1}")]
    DoesNotPlay(String, Fault),

    /// Another match is at work in this folder.
    #[error("cannot go on with the match in {0}: that match is still running")]
    StillRunning(PathBuf),
    /// The match in this folder was begun with other settings.
    #[error("the match in {} has other settings:{}", .0.display(), list(.1))]
    OtherSettings(PathBuf, Vec<Change>),
    /// The match in this folder has got further than the games asked for. It needs at least this number.
    #[error("the match in {0} has gone further than that: it needs at least {1} games")]
    TooFewGames(PathBuf, u64),
    /// This journal is damaged in the line of this number.
    #[error("cannot go on from {0}: line {1} is damaged")]
    DamagedJournal(PathBuf, usize),
    /// This journal has a version of the format that is not known.
    #[error("{0} has format version {1}, and this program reads 1")]
    JournalVersion(PathBuf, u32),
    /// This journal or PGN file cannot be read.
    #[error("cannot read {0}")]
    Read(PathBuf, #[source] io::Error),
    /// This folder, journal, PGN file or log cannot be written.
    #[error("cannot write {0}")]
    Write(PathBuf, #[source] io::Error),
    /// The record of a game or the journal cannot be saved.
    #[error(transparent)]
    Record(#[from] FileError),
}

impl Error {
    pub(super) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Read(path.to_owned(), error)
    }

    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        |error| Self::Write(path.to_owned(), error)
    }
}

/// A decision that neither Gomocup's protocol nor Yixin-Board's dialect has a command for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissingQuestion {
    /// Whether to swap after the first stone.
    SwapAfterOneStone,
    /// How many fifth moves to declare, before the fourth stone.
    EarlyDeclaration,
}

impl fmt::Display for MissingQuestion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SwapAfterOneStone => "whether to swap after one stone",
            Self::EarlyDeclaration => "for the number of fifth moves before the fourth stone",
        })
    }
}

/// A setting that is not what it was when the match began.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Its key in the journal.
    pub key: String,
    /// Its value in the journal, if it has one there.
    pub was: Option<String>,
    /// Its value now, if it has one.
    pub is: Option<String>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [was, is] = [&self.was, &self.is].map(|value| printable(value.as_deref().unwrap_or("not there")));
        let name = printable(self.key.trim_start_matches('-'));
        write!(f, "{name}: was {was}, is {is}")
    }
}

fn list(changes: &[Change]) -> String {
    let lines: Vec<_> = changes.iter().map(|change| format!("\n  {change}")).collect();
    lines.concat()
}
