//! What the search asks of an evaluation.

use super::simd::Kernels;
use crate::engine::threats::Position;
use crate::rules::Point;

/// A value of 200 multiplies the odds of winning by e.
pub(crate) const VALUE_SCALE: i32 = 200;

/// A move, and how promising it looks in hundredths of a natural logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub point: Point,
    pub logit: i16,
}

/// How likely a search is to end far below the value, and far above it. Each is the logarithm of
/// those odds over the usual ones, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Risk {
    pub downside: i32,
    pub upside: i32,
}

impl Risk {
    /// No side goes beyond this, either way.
    pub const GREATEST: i32 = 300;
    /// Each side is a multiple of this, so that it can be stored in a byte.
    pub const STEP: i32 = 5;
}

/// Follows one [`Position`] through its moves, doing the work only when asked.
pub(crate) trait Evaluator {
    type Kernels: Kernels;

    /// The instruction set that it uses, for which the search is compiled too.
    fn kernels(&self) -> Self::Kernels;

    /// How good the position is for the side to move, in units of [`VALUE_SCALE`].
    fn value(&mut self, position: &Position) -> i32;

    /// How far the value is to be trusted: as usual, unless it can tell.
    fn risk(&mut self, _position: &Position) -> Risk {
        Risk::default()
    }

    /// How drawish the position is, from 0 to 1, if it can tell: the share of the weaker side's
    /// expected result that comes from draws. The chance of a draw is twice that part of it.
    fn draw_share(&mut self, _position: &Position) -> Option<f64> {
        None
    }

    /// Adds its logits to those of the mover's `candidates`.
    fn rank(&mut self, position: &Position, candidates: &mut [Candidate]);

    /// The mover's `points` with their logits, in the same order.
    fn logits(&mut self, position: &Position, points: impl Iterator<Item = Point>) -> Vec<Candidate> {
        let mut candidates: Vec<_> = points.map(|point| Candidate { point, logit: 0 }).collect();
        self.rank(position, &mut candidates);
        candidates
    }
}

/// A hundred times the natural logarithm of a positive number, to within 7. It uses no floating
/// point, so that the search is the same on every platform.
pub(crate) fn centilog(number: u32) -> i32 {
    let whole = number.ilog2();
    let fraction = ((u64::from(number) << 8) >> whole) as u32 - 256;
    (((whole << 8) + fraction) * 693 / 2560) as i32
}
