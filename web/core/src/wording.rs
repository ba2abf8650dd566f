//! The messages for what the core refuses or remarks on.

use fivefold::opening::{OpeningError, RenjuOpening, Zone};
use fivefold::play::PlayError;
use fivefold::puzzles::AttemptError;
use fivefold::study::StudyError;
use fivefold::{Color, Error, Foul, FoulKind, Game, Point, Rule};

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

impl From<RenjuOpening> for Message {
    fn from(opening: RenjuOpening) -> Self {
        let message = Self::new("renju.opening").text("code", opening.code());
        message.text("name", opening.name())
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
