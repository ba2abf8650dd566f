//! Scores, and the arithmetic of forced results.

use std::fmt;
use std::ops::Neg;

use crate::engine::eval::VALUE_SCALE;

/// How good a position is for the side to move. Greater is better.
///
/// It prints as a number, where 200 multiplies the odds of winning by e, or as `+M7` or `-M6` for
/// a win or loss that is forced within that number of moves of both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

impl Score {
    const WIN: i32 = 30_000;
    const LONGEST_WIN: i32 = Self::WIN - 1_000;
    const LARGEST_ESTIMATE: i32 = 4_000;
    pub(crate) const DRAW: Self = Self(0);
    /// The ends of what is short of a proof.
    pub(crate) const BEST_ESTIMATE: Self = Self(Self::LARGEST_ESTIMATE);
    pub(crate) const WORST_ESTIMATE: Self = Self(-Self::LARGEST_ESTIMATE);
    pub(crate) const INFINITE: Self = Self(Self::WIN + 1);

    /// The expected result from 0 to 1, with a draw as a half.
    #[must_use]
    pub fn win_chance(self) -> f64 {
        1.0 / (1.0 + (-f64::from(self.0) / f64::from(VALUE_SCALE)).exp())
    }

    /// For a forced result, the most moves of both sides that it takes: positive for a win and
    /// negative for a loss.
    #[must_use]
    pub fn forced_in(self) -> Option<i32> {
        self.is_forced().then(|| self.0.signum() * (Self::WIN - self.0.abs()))
    }

    /// The number that it prints as, unless the result is forced.
    #[must_use]
    pub fn value(self) -> Option<i32> {
        (!self.is_forced()).then_some(self.0)
    }

    pub(crate) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::LARGEST_ESTIMATE, Self::LARGEST_ESTIMATE))
    }

    pub(crate) fn win_in(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    pub(crate) fn loss_in(plies: usize) -> Self {
        -Self::win_in(plies)
    }

    pub(crate) fn is_win(self) -> bool {
        self.0 >= Self::LONGEST_WIN
    }

    pub(crate) fn is_loss(self) -> bool {
        (-self).is_win()
    }

    pub(crate) fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// This score with any forced result counted from `plies` further down the line.
    pub(crate) fn counted_from(self, plies: i32) -> Self {
        if self.is_forced() {
            Self(self.0 + self.0.signum() * plies)
        } else {
            self
        }
    }

    pub(crate) fn to_bits(self) -> i16 {
        self.0 as i16
    }

    pub(crate) fn from_bits(bits: i16) -> Self {
        Self(bits.into())
    }

    pub(crate) fn plus(self, margin: i32) -> Self {
        Self(self.0.saturating_add(margin).clamp(-Self::INFINITE.0, Self::INFINITE.0))
    }

    pub(crate) fn minus(self, margin: i32) -> Self {
        self.plus(margin.saturating_neg())
    }

    /// How much better this is than `other`.
    pub(crate) fn above(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.forced_in() {
            Some(plies @ 1..) => format!("+M{plies}"),
            Some(plies) => format!("-M{}", -plies),
            None => self.0.to_string(),
        })
    }
}
