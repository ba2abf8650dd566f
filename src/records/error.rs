//! Why a record cannot be read, played through or written.

use std::fmt;

use super::encoding::Encoding;
use super::format::Format;
use super::spelling::without_stand_ins;
use crate::rules::{Color, Error, Rule};
use crate::support::text::excerpt;

pub(super) type Result<T, E = RecordError> = std::result::Result<T, E>;

/// Why a record could not be read or written, or is no legal game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError {
    pub(super) kind: ErrorKind,
    pub(super) place: Place,
}

/// Where in a record something is, as far as that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: Option<u32>,
    /// The byte, from 0.
    pub byte: Option<u64>,
    /// The move, from 1.
    pub move_number: Option<usize>,
    /// Whether it is among the stones that are set up.
    pub is_in_set_up: bool,
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ErrorKind {
    /// It has no content.
    #[error("the file is empty")]
    Empty,
    /// It has, or would have, more than this many bytes.
    #[error("it is larger than {} MiB", .0 >> 20)]
    TooLarge(u64),
    /// The system has too little memory for it.
    #[error("there is not enough memory for it")]
    OutOfMemory,
    /// Its bytes could not be had or unpacked, or its XML is damaged. The text is the lower layer's.
    #[error("{0}")]
    Input(String),
    /// It has fewer games.
    #[error("there is no game {number}: it holds {count}")]
    NoSuchGame {
        /// The game that was asked for, from 1.
        number: usize,
        /// How many it has.
        count: usize,
    },
    /// Its main line has only this many moves.
    #[error("the game has {0} moves")]
    NoSuchMove(usize),
    /// The node is another tree's, or has been removed.
    #[error("the tree has no such node")]
    NoSuchNode,
    /// It is a database, which holds positions and has a module of its own.
    #[error("a .db holds positions, and cannot be read or written as a game")]
    Database,
    /// This build does not read the format, or nothing writes it.
    #[error("a {0} is not supported here")]
    Unsupported(Format),
    /// Its name or its start promises a format that the rest is not in.
    #[error("it is not a {0}")]
    NotInFormat(Format),
    /// It is in no format, and fails as typed text for this cause.
    #[error("it is no .psq header, SGF or pos notation: {0}")]
    NoRecord(Box<ErrorKind>),
    /// It ends too soon.
    #[error("the file ends inside a game")]
    CutShort,
    /// A value of SGF never ends.
    #[error("a value has no closing ]")]
    UnclosedValue,
    /// The start of some text stands where something else belongs.
    #[error("'{0}' is not {1}")]
    Unexpected(String, Expected),
    /// More follows the one game or tree that the format holds.
    #[error("a second game starts, and a {0} holds only one")]
    SecondGame(Format),
    /// It does not have the number of moves that it states.
    #[error("it should have {stated} moves, and has {found}")]
    MoveCount {
        /// What it says.
        stated: usize,
        /// What it has.
        found: usize,
    },
    /// One line has more than this many moves, nodes or set-up stones.
    #[error("it is longer than any game: a line has over {0} steps")]
    TooLong(usize),
    /// The rules refuse a name, a size or a move.
    #[error("{0}")]
    Rules(Error),
    /// The moves are numbered, and not in the order of their numbers.
    #[error("number {next} follows number {last}: put the moves in their order")]
    NumberOutOfOrder {
        /// The lower number.
        next: u16,
        /// The one before it.
        last: u16,
    },
    /// These pairs of numbers make sense both as points and as offsets from the centre.
    #[error("'{0}' may be points or offsets from the centre: write points as b2 c3, or offsets as 1,1, 2,2")]
    PointsOrOffsets(String),
    /// Some lines of a library are left out, and the others are read.
    #[error("{0}")]
    LinesLeftOut(LinesLeftOut),
    /// A typed set-up does not say who is to move.
    #[error("a set-up such as h8i8/g7/white ends with black or white")]
    NoMover,
    /// That side moves twice in a row.
    #[error("{0} moves out of turn")]
    OutOfTurn(Color),
    /// The trees to be merged are on different boards.
    #[error("the games are on different boards")]
    DifferentBoards,
    /// A library would have verdicts, and lines of both these rules.
    #[error("a library with verdicts holds one rule, not both {0} and {1}")]
    DifferentRules(Rule, Rule),
    /// The trees to be merged start from different set-up stones.
    #[error("the games start from different positions")]
    DifferentSetUps,
    /// Its text did not decode, and no encoding was named.
    #[error("some of the text does not decode, and would be written damaged")]
    Undecodable,
    /// The encoding lacks a character of this text, of which only the start is given.
    #[error("{0} lacks the character '{1}', in '{2}'")]
    Unencodable(Encoding, char, String),
    /// The format cannot be in that encoding.
    #[error("a {0} cannot be written in {1}")]
    UnfitEncoding(Format, Encoding),
    /// The format has no set-up stones.
    #[error("a {0} cannot hold a set-up position: save it as .sgf")]
    NoSetUp(Format),
    /// The format has no passes.
    #[error("a {0} cannot hold a pass: save it as .sgf")]
    NoPass(Format),
    /// The format's moves alternate.
    #[error("a {0} cannot hold a move out of turn: save it as .sgf")]
    NoMoveOutOfTurn(Format),
    /// The format has only one board.
    #[error("a {0} holds only games on 15x15")]
    NoOtherBoard(Format),
}

/// The lines of a library that cannot be played, or that its file lacks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinesLeftOut {
    /// How many lines cannot be played.
    pub count: usize,
    /// Each fault of those: the moves up to and with it, and its cause. Lines may share one.
    pub faults: Vec<(String, ErrorKind)>,
    /// Whether the file ends before lines that it announces.
    pub is_cut_short: bool,
}

/// What should have stood in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// A number.
    Number,
    /// A point, as that format writes it.
    Point(Format),
    /// An offset from the centre that lies on the board.
    Offset,
    /// The start of a game of SGF.
    Game,
    /// A property of SGF with its value.
    Property,
    /// The name of a detail of the game.
    Detail,
    /// A link that has the moves in it.
    Link,
}

impl RecordError {
    /// What is wrong.
    #[must_use]
    #[doc(hidden)]
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// Where it is.
    #[must_use]
    #[doc(hidden)]
    pub fn place(&self) -> Place {
        self.place
    }

    pub(super) fn unexpected(found: &str, expected: Expected) -> Self {
        ErrorKind::Unexpected(without_stand_ins(&excerpt(found)), expected).into()
    }

    /// Line 0 is none.
    pub(super) fn at_line(mut self, line: u32) -> Self {
        self.place.line = (line > 0).then_some(line);
        self
    }

    pub(super) fn at_byte(mut self, byte: u64) -> Self {
        self.place.byte = Some(byte);
        self
    }

    pub(super) fn in_set_up(mut self) -> Self {
        self.place.is_in_set_up = true;
        self
    }

    pub(super) fn at_move(mut self, number: usize) -> Self {
        self.place.move_number = Some(number);
        self
    }
}

impl From<ErrorKind> for RecordError {
    fn from(kind: ErrorKind) -> Self {
        Self {
            kind,
            place: Place::default(),
        }
    }
}

impl From<Error> for RecordError {
    fn from(error: Error) -> Self {
        ErrorKind::Rules(error).into()
    }
}

impl std::error::Error for RecordError {}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.place != Place::default() {
            write!(f, "{}: ", self.place)?;
        }
        self.kind.fmt(f)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.line.map(|line| format!("line {line}")),
            self.byte.map(|byte| format!("byte {byte}")),
            self.move_number.map(|number| format!("move {number}")),
            self.is_in_set_up.then(|| "in the set-up".into()),
        ];
        let known: Vec<_> = parts.into_iter().flatten().collect();
        f.write_str(&known.join(", "))
    }
}

impl fmt::Display for LinesLeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = Vec::new();
        if self.is_cut_short {
            parts.push("the library is cut short".to_owned());
        }
        for (moves, cause) in &self.faults {
            parts.push(format!("what begins with {moves} cannot be played, as {cause}"));
        }
        f.write_str(&parts.join("; "))
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Point(Format::Sgf) => "a point such as hh, on the board",
            Self::Point(Format::Psq | Format::Rec) => "a move such as 8,8,120",
            Self::Point(Format::Txt) => "a move such as B(H,8)",
            Self::Point(_) => "a point of the board",
            Self::Offset => "an offset from the centre, such as 1,-2, on the board",
            Self::Game => "a game that starts with '(;'",
            Self::Property => "a property with its value, such as B[hh]",
            Self::Detail => "the name of a detail, such as PB or DT",
            Self::Link => "a link that holds moves: download the game, and open its file",
        })
    }
}
