//! Between the verdicts of a database, which are on the last move, and the outcomes of a game.

use crate::records::database::{DatabaseValue, Source, Verdict};
use crate::rules::{Color, Outcome};

/// The result that a value claims for a position in which `mover` is to move.
pub(super) fn claimed(value: DatabaseValue, mover: Color) -> Option<Outcome> {
    match value.verdict()? {
        Verdict::Win => Some(Outcome::Win(!mover)),
        Verdict::Loss => Some(Outcome::Win(mover)),
        Verdict::Draw => Some(Outcome::Draw),
        _ => None,
    }
}

/// The result that a value proves.
pub(super) fn proved(value: DatabaseValue, mover: Color) -> Option<Outcome> {
    claimed(value, mover).filter(|_| value.source() == Some(Source::Proof))
}

/// The value that claims an outcome, with the five at most `plies` away if that is known.
pub(super) fn claim(outcome: Outcome, mover: Color, plies: Option<u32>) -> DatabaseValue {
    match (outcome, plies) {
        (Outcome::Draw, _) => DatabaseValue::marked(Verdict::Draw),
        (Outcome::Win(winner), Some(plies)) if winner == mover => DatabaseValue::loss(plies),
        (Outcome::Win(winner), None) if winner == mover => DatabaseValue::marked(Verdict::Loss),
        (Outcome::Win(_), Some(plies)) => DatabaseValue::win(plies),
        (Outcome::Win(_), None) => DatabaseValue::marked(Verdict::Win),
    }
}
