//! How the prover tells its own verdicts from those of a search or a person.
//!
//! It gives them a depth that no search reaches. An audit takes that only as a hint of what to try first.

use crate::database::{DatabaseValue, Verdict};
use crate::rules::{Color, Outcome};

/// The side to move wins by threats, as the solver finds again.
pub(super) const LEAF: i32 = 251;
/// The verdict follows from those of the positions below.
pub(super) const BACKED_UP: i32 = 252;

/// The result that a value claims for a position in which `mover` is to move.
pub(super) fn claimed(value: DatabaseValue, mover: Color) -> Option<Outcome> {
    match value.verdict()? {
        Verdict::Win => Some(Outcome::Win(!mover)),
        Verdict::Loss => Some(Outcome::Win(mover)),
        Verdict::Draw => Some(Outcome::Draw),
        _ => None,
    }
}

/// The same if the prover has stored it.
pub(super) fn proved(value: DatabaseValue, mover: Color) -> Option<Outcome> {
    claimed(value, mover).filter(|_| matches!(value.depth(), LEAF | BACKED_UP))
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
