//! The messages for what is wrong with a file, and for what is assumed or left out of one.

use fivefold::RecordError;
use fivefold::database::{Damage, DatabaseError};
use fivefold::records::{ErrorKind, Expected, Format, LinesLeftOut, Omission, SetUpCause, Warning};

use crate::message::Message;

impl From<DatabaseError> for Message {
    fn from(error: DatabaseError) -> Self {
        match error {
            DatabaseError::DamagedRecord { number, damage, .. } => {
                Self::new("place.record").text("number", number).part("cause", damage)
            }
            DatabaseError::Damaged(damage) => damage.into(),
            DatabaseError::Implausible => Self::new("cause.implausible"),
            DatabaseError::OutOfMemory { .. } => ErrorKind::OutOfMemory.into(),
            DatabaseError::UnknownEncoding => ErrorKind::Undecodable.into(),
            // These refuse an edit, and the app edits no database.
            other => Self::english(other),
        }
    }
}

impl From<Damage> for Message {
    fn from(damage: Damage) -> Self {
        Self::new(match damage {
            Damage::CutShort => "cause.endsEarly",
            Damage::Unreadable => "cause.unreadable",
            Damage::BadKey => "cause.badKey",
            Damage::TrailingBytes => "cause.trailingBytes",
        })
    }
}

impl From<RecordError> for Message {
    fn from(error: RecordError) -> Self {
        let place = error.place();
        let cause = Self::from(error.kind().clone());
        let located = match (place.move_number, place.line, place.byte) {
            (Some(number), ..) => Self::new("place.move").number("number", number),
            (_, Some(line), _) => Self::new("place.line").text("number", line),
            (.., Some(byte)) => Self::new("place.byte").text("number", byte),
            _ if place.is_in_set_up => Self::new("place.setUp"),
            _ => return cause,
        };
        located.part("cause", cause)
    }
}

impl From<ErrorKind> for Message {
    fn from(cause: ErrorKind) -> Self {
        match cause {
            ErrorKind::Empty => Self::new("cause.empty"),
            ErrorKind::TooLarge(bytes) => Self::new("cause.tooLarge").text("mib", bytes >> 20),
            ErrorKind::OutOfMemory => Self::new("cause.outOfMemory"),
            ErrorKind::NoSuchGame { number, count } => Self::new("cause.noSuchGame")
                .number("number", number)
                .number("count", count),
            ErrorKind::NotInFormat(format) => Self::new("cause.notInFormat").text("format", format),
            ErrorKind::NoRecord(cause) => Self::new("cause.noRecord").part("cause", *cause),
            ErrorKind::CutShort => Self::new("cause.cutShort"),
            ErrorKind::UnclosedValue => Self::new("cause.unclosedValue"),
            ErrorKind::Rules(error) => error.into(),
            ErrorKind::OutOfTurn(color) => Self::new("cause.outOfTurn").part("side", color),
            ErrorKind::Undecodable => Self::new("cause.undecodable"),
            ErrorKind::Unencodable(encoding, letter, _) => Self::new("cause.unencodable")
                .text("encoding", encoding)
                .text("letter", letter),
            ErrorKind::NoSetUp(format) => Self::new("cause.noSetUp").text("format", format),
            ErrorKind::NoPass(format) => Self::new("cause.noPass").text("format", format),
            ErrorKind::NoOtherBoard(format) => Self::new("cause.noOtherBoard").text("format", format),
            ErrorKind::NoMoveOutOfTurn(format) => Self::new("cause.noMoveOutOfTurn").text("format", format),
            ErrorKind::Input(_) => Self::new("cause.unreadable"),
            ErrorKind::Unsupported(format) => Self::new("cause.unsupported").text("format", format),
            ErrorKind::Database => Self::new("cause.unsupported").text("format", Format::Db),
            ErrorKind::Unexpected(text, expected) => Self::new("cause.unexpected")
                .text("text", text)
                .part("expected", expected),
            ErrorKind::SecondGame(format) => Self::new("cause.secondGame").text("format", format),
            ErrorKind::MoveCount { stated, found } => Self::new("cause.moveCount")
                .number("stated", stated)
                .number("found", found),
            ErrorKind::TooLong(most) => Self::new("cause.tooLong").number("most", most),
            ErrorKind::NumberOutOfOrder { next, last } => {
                Self::new("cause.outOfOrder").text("next", next).text("last", last)
            }
            ErrorKind::PointsOrOffsets(text) => Self::new("cause.pointsOrOffsets").text("text", text),
            ErrorKind::LinesLeftOut(lines) => lines.into(),
            ErrorKind::NoMover => Self::new("cause.noMover"),
            ErrorKind::NoSuchMove(_) | ErrorKind::NoSuchNode => Self::new("cause.noSuchMove"),
            ErrorKind::DifferentBoards | ErrorKind::DifferentRules(..) | ErrorKind::DifferentSetUps => {
                Self::new("cause.differentGames")
            }
            ErrorKind::UnfitEncoding(format, encoding) => Self::new("cause.unfitEncoding")
                .text("format", format)
                .text("encoding", encoding),
        }
    }
}

impl From<LinesLeftOut> for Message {
    fn from(lines: LinesLeftOut) -> Self {
        match lines.faults.into_iter().next() {
            Some((moves, cause)) => Self::new("place.moves").text("moves", moves).part("cause", cause),
            None => Self::new("cause.endsEarly"),
        }
    }
}

impl From<Expected> for Message {
    fn from(expected: Expected) -> Self {
        let point = |example| Self::new("expected.point").text("example", example);
        match expected {
            Expected::Number => Self::new("expected.number"),
            Expected::Point(Format::Sgf) => point("hh"),
            Expected::Point(Format::Psq | Format::Rec) => point("8,8,120"),
            Expected::Point(Format::Txt) => point("B(H,8)"),
            Expected::Point(_) => Self::new("expected.anyPoint"),
            Expected::Offset => Self::new("expected.offset"),
            Expected::Game => Self::new("expected.game"),
            Expected::Property | Expected::Detail => Self::new("expected.property"),
            Expected::Link => Self::new("expected.link"),
        }
    }
}

impl From<&Warning> for Message {
    fn from(remark: &Warning) -> Self {
        match remark {
            Warning::RuleAssumed(rule) => Self::new("remark.ruleAssumed").part("rule", *rule),
            Warning::SizeAssumed(size) => Self::new("remark.sizeAssumed").text("size", size),
            Warning::OneOfSeveral { number, count } => Self::new("remark.oneOfSeveral")
                .number("number", *number)
                .number("count", *count),
            Warning::BadText { encoding, .. } => Self::new("remark.badText").text("encoding", encoding),
            Warning::VerdictsOfAnotherRule(rule) => Self::new("remark.otherRule").part("rule", *rule),
            Warning::IllegalLastMove(error) => Self::new("remark.illegalLastMove").part("cause", error.clone()),
            Warning::LeftOut(format, omissions) => {
                let parts = omissions.iter().copied().map(Self::from).collect();
                Self::new("remark.leftOut").text("format", format).list("parts", parts)
            }
            Warning::MoverAssumed => Self::new("remark.moverAssumed"),
            Warning::CutShort => Self::new("remark.cutShort"),
            Warning::Undecodable => ErrorKind::Undecodable.into(),
            Warning::MoreBadTexts(count) => Self::new("remark.moreBadTexts").number("count", *count),
            Warning::BadBytesReplaced => Self::new("remark.badBytes"),
            Warning::ClosingPasses => Self::new("remark.closingPasses"),
            Warning::LastMoveOffBoard(point) => {
                let cause = Self::new("refusal.offBoard").text("point", point);
                Self::new("remark.illegalLastMove").part("cause", cause)
            }
            Warning::TakenAsSetUp(SetUpCause::Pass) => Self::new("remark.setUpByPass"),
            Warning::TakenAsSetUp(SetUpCause::Five) => Self::new("remark.setUpByFive"),
            Warning::TakenAsSetUp(SetUpCause::Change) => Self::new("remark.setUpByChange"),
            Warning::BoardTextsJoined(count) => Self::new("remark.labelsJoined").number("count", *count),
            Warning::PositionsOfAnotherRule(rule) => Self::new("remark.otherPositions").part("rule", *rule),
            Warning::UnplayablePositions(count) => Self::new("remark.unplayable").number("count", *count),
        }
    }
}

impl From<Omission> for Message {
    fn from(omission: Omission) -> Self {
        Self::new(match omission {
            Omission::Rule => "omission.rule",
            Omission::Size => "omission.size",
            Omission::Variations => "omission.variations",
            Omission::Comments => "omission.comments",
            Omission::BoardTexts => "omission.labels",
            Omission::Marks => "omission.marks",
            Omission::Shapes => "omission.shapes",
            Omission::Times => "omission.times",
            Omission::Names => "omission.names",
            Omission::Result => "omission.result",
            Omission::Details => "omission.details",
            Omission::NotesBetweenMoves => "omission.notes",
            Omission::Verdicts => "omission.verdicts",
            Omission::VerdictValues => "omission.values",
            Omission::ImpossibleMove => "omission.lastMove",
            Omission::ImpossiblePositions => "omission.positions",
        })
    }
}
