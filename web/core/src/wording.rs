//! The messages for what the core refuses or remarks on.

use fivefold::database::DatabaseError;
use fivefold::opening::{OpeningError, Zone};
use fivefold::play::PlayError;
use fivefold::puzzles::AttemptError;
use fivefold::records::{ErrorKind, Omission, Warning};
use fivefold::study::StudyError;
use fivefold::{Color, Error, Foul, FoulKind, Game, Point, RecordError, Rule};

use crate::message::Message;

impl From<Color> for Message {
    fn from(color: Color) -> Self {
        Self::new(["side.black", "side.white"][color])
    }
}

impl From<Rule> for Message {
    fn from(rule: Rule) -> Self {
        Self::new(format!("rule.{rule}"))
    }
}

impl From<Zone> for Message {
    fn from(zone: Zone) -> Self {
        match zone {
            Zone::Within(0) => Self::new("zone.centre"),
            Zone::Within(distance) => Self::new("zone.within").number("side", 2 * distance + 1),
            Zone::Beyond(distance) => Self::new("zone.beyond").number("side", 2 * distance + 1),
            Zone::Anywhere => Self::new("zone.anywhere"),
        }
    }
}

pub fn why_forbidden(point: Point, foul: &Foul) -> Message {
    let key = match foul.kind() {
        FoulKind::Overline => "foul.overline",
        FoulKind::DoubleFour => "foul.doubleFour",
        FoulKind::DoubleThree => "foul.doubleThree",
    };
    Message::new(key).text("point", point)
}

/// Why `game` has refused a move, with the foul if it was one.
pub fn refusal(error: Error, game: &Game) -> Message {
    match error.foul(game) {
        Some((point, foul)) => why_forbidden(point, &foul),
        None => error.into(),
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        match error {
            Error::BadSize(text) => Self::new("refusal.badSize").text("text", text),
            Error::BadPoint(text) => Self::new("refusal.badPoint").text("text", text),
            Error::BadRule(text) => Self::new("refusal.badRule").text("text", text),
            Error::OffBoard(point) => Self::new("refusal.offBoard").text("point", point),
            Error::Occupied(point) => Self::new("refusal.occupied").text("point", point),
            Error::Forbidden(point) => Self::new("refusal.forbidden").text("point", point),
            Error::GameOver => Self::new("refusal.gameOver"),
            other => Self::english(other),
        }
    }
}

impl From<OpeningError> for Message {
    fn from(error: OpeningError) -> Self {
        match error {
            OpeningError::NeedsRenjuBoard => Self::new("refusal.needsRenjuBoard"),
            OpeningError::BoardTooSmall(size) => Self::new("refusal.boardTooSmall").text("size", size),
            OpeningError::OutsideZone(point, zone) => {
                Self::new("refusal.outsideZone").text("point", point).part("zone", zone)
            }
            OpeningError::SymmetricOffer(point, offer) => Self::new("refusal.symmetricOffer")
                .text("point", point)
                .text("offer", offer),
            OpeningError::NotOffered(point) => Self::new("refusal.notOffered").text("point", point),
            OpeningError::WrongPhase(..) => Self::new("refusal.wrongPhase"),
            OpeningError::Illegal(error) => error.into(),
            other => Self::english(other),
        }
    }
}

impl From<PlayError> for Message {
    fn from(error: PlayError) -> Self {
        match error {
            PlayError::Illegal(error) => error.into(),
            PlayError::Forbidden(point, foul) => why_forbidden(point, &foul),
            PlayError::Opening(error) => error.into(),
            PlayError::GameOver => Error::GameOver.into(),
            PlayError::Record(error) => error.into(),
            other => Self::english(other),
        }
    }
}

impl From<StudyError> for Message {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Illegal(error) => error.into(),
            StudyError::Record(error) => error.into(),
            StudyError::NotSquare => Self::new("refusal.notSquare"),
            other => Self::english(other),
        }
    }
}

impl From<AttemptError> for Message {
    fn from(error: AttemptError) -> Self {
        match error {
            AttemptError::Forbidden(point, foul) => why_forbidden(point, &foul),
            AttemptError::Illegal(error) => error.into(),
            AttemptError::OutOfTurn => Self::english(error),
        }
    }
}

impl From<DatabaseError> for Message {
    fn from(error: DatabaseError) -> Self {
        Self::english(error)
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
            other => Self::english(other),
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
            other => Self::english(other),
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
            other => return Self::english(other),
        })
    }
}
