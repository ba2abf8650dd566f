//! What a database refuses, and what it warns of.

use std::{fmt, io};

use super::position::Position;
use crate::records::{DatabaseValue, Encoding, Warning};
use crate::rules::{Point, Rule};

/// Why a database cannot be read or changed. It is then as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DatabaseError {
    /// One of the file's records cannot be read.
    #[error("record {number} of {count} is damaged: {damage}")]
    DamagedRecord {
        /// Which record, from 1.
        number: u32,
        /// How many the file claims.
        count: u32,
        /// What is wrong with it.
        damage: Damage,
    },
    /// The file is damaged outside its records.
    #[error("it is damaged: {0}")]
    Damaged(Damage),
    /// The file claims far more records, or unpacks to far more, than any database of its size.
    #[error("it claims or unpacks to far more than any database of its size")]
    Implausible,
    /// There is not enough memory for it.
    #[error("there is not enough memory for its {records} records")]
    OutOfMemory {
        /// How many records it has.
        records: u32,
    },
    /// The format has no place for the rule, the board or the stones.
    #[error("a .db holds only freestyle, standard and renju, on square boards up to 22x22")]
    Unsupported,
    /// A board text was meant for a point that is off the board.
    #[error("{0} is off the board")]
    OffBoard(Point),
    /// An edit would replace this proof.
    #[error("that move is proved to be {0}, which an edit does not change: delete the position first")]
    Proved(DatabaseValue),
    /// A position's texts do not fit in a record.
    #[error("a position's comment and board texts may have {most} bytes")]
    TextTooLong {
        /// How many bytes fit.
        most: usize,
    },
    /// The texts are not UTF-8, and nobody has named their encoding.
    #[error("the text is not UTF-8, and its encoding has not been named")]
    UnknownEncoding,
    /// The database's encoding lacks a character.
    #[error("the encoding {encoding} has no '{character}'")]
    Unencodable {
        /// The first such character.
        character: char,
        /// The encoding.
        encoding: Encoding,
    },
}

/// What is wrong with the bytes of a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    /// They end too soon.
    #[error("it is cut short")]
    CutShort,
    /// They cannot be read or unpacked, or fail their checksum.
    #[error("it cannot be read or unpacked")]
    Unreadable,
    /// A key spells no position.
    #[error("its key is no position")]
    BadKey,
    /// More follows the last record.
    #[error("it goes on after its last record")]
    TrailingBytes,
}

impl Damage {
    pub(super) fn of(error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Self::CutShort
        } else {
            Self::Unreadable
        }
    }
}

/// Something that the user should hear of, though the work was done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseNote {
    /// A tree has positions that follow a pass, set-up stones or an impossible move.
    LeftOut {
        /// How many.
        positions: usize,
    },
    /// Two sources disagree on whether a position is won, lost or drawn. [`DatabaseValue::merged`] says which is kept.
    ConflictingVerdicts(Position),
    /// A tree has verdicts of this rule, and was taken in under another, without them.
    VerdictsOfAnotherRule(Rule),
    /// Some text does not decode. It keeps its bytes for as long as the database keeps its encoding.
    UndecodableText {
        /// The first position that has such text, unless that one has a pass.
        first: Option<Position>,
        /// How many have.
        positions: usize,
    },
}

impl fmt::Display for DatabaseNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LeftOut { positions } => {
                write!(
                    f,
                    "Left out: {positions} positions from a pass or an impossible move on."
                )
            }
            Self::ConflictingVerdicts(position) => write!(f, "The verdicts on {position} conflict."),
            Self::VerdictsOfAnotherRule(rule) => Warning::VerdictsOfAnotherRule(*rule).fmt(f),
            Self::UndecodableText { first, positions } => {
                write!(f, "Positions whose text does not decode: {positions}")?;
                match first {
                    Some(position) => write!(f, ", first {position}."),
                    None => f.write_str("."),
                }
            }
        }
    }
}
