//! What a reader, a replay or a writer had to assume or leave out.

use std::fmt;

use super::encoding::Encoding;
use super::error::Place;
use super::format::Format;
use crate::rules::{Error, Point, Rule, Size};

/// Something that the user should be told, though the work was done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The record states no rule, and this one is used.
    RuleAssumed(Rule),
    /// The record states no board, and this one is used.
    SizeAssumed(Size),
    /// The record names no side to move.
    MoverAssumed,
    /// The library ends before lines that it announces. All that it has is read.
    CutShort,
    /// One game of several was taken.
    OneOfSeveral {
        /// Which, from 1.
        number: usize,
        /// How many there are.
        count: usize,
    },
    /// Some text does not decode and no encoding was named, so none of it will be written.
    Undecodable,
    /// One text does not decode in the encoding that was named. It shows replacement characters,
    /// and keeps its bytes in a file of the same format and encoding.
    BadText {
        /// The encoding that was named.
        encoding: Encoding,
        /// Where it is in the file.
        place: Place,
        /// The moves that lead to it.
        moves: Vec<Point>,
    },
    /// There are this many bad texts besides those that were named.
    MoreBadTexts(usize),
    /// Bad texts were written with marks in place of their bad bytes.
    BadBytesReplaced,
    /// The passes at the end of the line are left out.
    ClosingPasses,
    /// The last move lost by breaking a rule, and is left out.
    IllegalLastMove(Error),
    /// The last move, as the record has it, lost by lying off the board, and is left out.
    LastMoveOffBoard(String),
    /// The stones up to some point of the line are taken as a set-up.
    TakenAsSetUp(SetUpCause),
    /// On this many points, a merge has joined different board texts with a `/`.
    BoardTextsJoined(usize),
    /// The verdicts and scores were found under this rule, and are left out under another.
    VerdictsOfAnotherRule(Rule),
    /// A database's positions of this rule are left out, since another was asked for.
    PositionsOfAnotherRule(Rule),
    /// This many positions of a database are left out, since no legal moves lead to them.
    UnplayablePositions(usize),
    /// The format has no place for these.
    LeftOut(Format, Vec<Omission>),
}

/// Why earlier moves became a set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetUpCause {
    /// A side passed.
    Pass,
    /// The game went on after a five.
    Five,
    /// Stones were added or removed, or the move was given away.
    Change,
}

/// A kind of content that a format has no place for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// The rule, which is not the one that the file will be taken to have.
    Rule,
    /// The size of the board.
    Size,
    /// All lines but the main one.
    Variations,
    /// Comments.
    Comments,
    /// Board texts.
    BoardTexts,
    /// Marks on moves.
    Marks,
    /// Triangles, squares, circles and crosses.
    Shapes,
    /// Comments, board texts and marks of nodes that have no move.
    NotesBetweenMoves,
    /// The times of moves.
    Times,
    /// A database's verdicts.
    Verdicts,
    /// Of verdicts, what a board text does not show.
    VerdictValues,
    /// The players' names, and their engines' reports.
    Names,
    /// Who won.
    Result,
    /// Any other details and properties.
    Details,
    /// A last move that lost by being on a taken point.
    ImpossibleMove,
    /// The positions that follow a pass or an impossible move.
    ImpossiblePositions,
}

/// Adds a warning or an omission unless the list has it.
pub(super) fn tell<T: PartialEq>(told: &mut Vec<T>, news: T) {
    if !told.contains(&news) {
        told.push(news);
    }
}

impl Warning {
    /// Whether it tells of work that a file has left out. The rule and the board are none, since they
    /// can be named again when it is opened.
    #[must_use]
    #[doc(hidden)]
    pub fn loses_work(&self) -> bool {
        let is_work = |omission: &Omission| !matches!(omission, Omission::Rule | Omission::Size);
        match self {
            Self::LeftOut(_, omissions) => omissions.iter().any(is_work),
            Self::VerdictsOfAnotherRule(_) | Self::PositionsOfAnotherRule(_) | Self::UnplayablePositions(_) => true,
            _ => false,
        }
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rule => "the rule",
            Self::Size => "the board's size",
            Self::Variations => "variations",
            Self::Comments => "comments",
            Self::BoardTexts => "board texts",
            Self::Marks => "marks",
            Self::Shapes => "shapes on the board",
            Self::NotesBetweenMoves => "notes between moves",
            Self::Times => "times",
            Self::Verdicts => "verdicts",
            Self::VerdictValues => "the depths and values of verdicts",
            Self::Names => "names and reports",
            Self::Result => "the result",
            Self::Details => "details and other properties",
            Self::ImpossibleMove => "the impossible last move",
            Self::ImpossiblePositions => "positions from a pass or an impossible move on",
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RuleAssumed(rule) => write!(f, "The file does not state its rule: {rule} is assumed."),
            Self::SizeAssumed(size) => write!(f, "The file does not state its board: {size} is assumed."),
            Self::MoverAssumed => f.write_str("The record names no colour to move, so the numbers of stones decide."),
            Self::CutShort => f.write_str("The library is cut short: it ends before lines that it announces."),
            Self::OneOfSeveral { number, count } => write!(f, "This is game {number} of {count} in the file."),
            Self::Undecodable => f.write_str("Some of the file's text does not decode."),
            Self::BadText { encoding, place, moves } => {
                let names: String = moves.iter().map(Point::to_string).collect();
                if moves.is_empty() {
                    f.write_str("A text at the start")?;
                } else {
                    write!(f, "A text after {names}")?;
                }
                if *place != Place::default() {
                    write!(f, " ({place})")?;
                }
                write!(f, " does not decode as {encoding}.")
            }
            Self::MoreBadTexts(count) => write!(f, "{count} more texts do not decode. Is the encoding right?"),
            Self::BadBytesReplaced => f.write_str("Bytes that do not decode are written as replacement marks."),
            Self::ClosingPasses => f.write_str("The passes at the end are left out."),
            Self::IllegalLastMove(Error::Forbidden(point)) => {
                write!(f, "The last move, {point}, is forbidden and loses. It is left out.")
            }
            Self::IllegalLastMove(error) => write!(f, "The last move loses, as {error}. It is left out."),
            Self::LastMoveOffBoard(text) => {
                write!(f, "The last move, {text}, is off the board and loses. It is left out.")
            }
            Self::TakenAsSetUp(cause) => {
                let cause = match cause {
                    SetUpCause::Pass => "a pass",
                    SetUpCause::Five => "a five, which dies as in a continuous game",
                    SetUpCause::Change => "a change to the board",
                };
                write!(f, "The stones up to {cause} are taken as a set-up.")
            }
            Self::BoardTextsJoined(count) => {
                write!(
                    f,
                    "Different board texts on one point are joined with a slash: {count} in all."
                )
            }
            Self::VerdictsOfAnotherRule(rule) => write!(f, "Left out: the verdicts and scores that hold for {rule}."),
            Self::PositionsOfAnotherRule(rule) => write!(f, "Left out: the database's positions of {rule}."),
            Self::UnplayablePositions(count) => {
                write!(
                    f,
                    "Left out: the positions that no legal moves lead to, {count} in all."
                )
            }
            Self::LeftOut(format, omissions) => {
                let words: Vec<_> = omissions.iter().map(Omission::to_string).collect();
                write!(
                    f,
                    "Left out, since a {format} has no place for them: {}.",
                    words.join(", ")
                )
            }
        }
    }
}
