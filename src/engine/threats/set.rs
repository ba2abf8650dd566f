//! Sets of points, as one bit for each point of the grid.

use std::array;
use std::ops::{BitAndAssign, BitOrAssign, Sub};

use crate::rules::{GRID, MAX_SIDE, Point};

/// A word holds two rows of the grid.
const WORDS: usize = GRID / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u64; WORDS]);

impl PointSet {
    pub fn insert(&mut self, point: Point) {
        self.0[point.index() / 64] |= 1 << (point.index() % 64);
    }

    pub fn toggle(&mut self, point: Point) {
        self.0[point.index() / 64] ^= 1 << (point.index() % 64);
    }

    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> + use<'_> {
        let mut filled = (self.0.iter().enumerate()).fold(0u32, |all, (i, &word)| all | u32::from(word != 0) << i);
        let mut index = 0;
        let mut word = 0u64;
        std::iter::from_fn(move || {
            if word == 0 {
                index = filled.trailing_zeros() as usize;
                word = *self.0.get(index)?;
                filled &= filled - 1;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(Point::from_index(index * 64 + bit))
        })
    }

    /// Fills the start of `room` with something for each point, faster than by [`Self::iter`], and
    /// returns their number.
    #[inline(always)]
    pub fn fill<T>(&self, room: &mut [T], item: impl Fn(Point) -> T) -> usize {
        let mut count = 0;
        for (index, &word) in self.0[..MAX_SIDE.div_ceil(2)].iter().enumerate() {
            let mut word = word;
            while word != 0 {
                room[count] = item(Point::from_index(index * 64 + word.trailing_zeros() as usize));
                count += 1;
                word &= word - 1;
            }
        }
        count
    }

    /// The points within two steps of a member, or three along a line. Some may be off the board.
    #[inline(always)]
    pub fn surroundings(&self) -> Self {
        const PAD: usize = 3;
        let mut rows = [0u32; 2 * WORDS + 2 * PAD];
        for (i, word) in self.0.iter().enumerate() {
            rows[PAD + 2 * i] = *word as u32;
            rows[PAD + 2 * i + 1] = (word >> 32) as u32;
        }
        let near: [u32; 2 * WORDS] = array::from_fn(|y| {
            let close = rows[y + 1] | rows[y + 2] | rows[y + 3] | rows[y + 4] | rows[y + 5];
            let far = rows[y] | rows[y + 3] | rows[y + 6];
            close | close << 1 | close << 2 | close >> 1 | close >> 2 | far | far << 3 | far >> 3
        });
        Self(array::from_fn(|i| {
            u64::from(near[2 * i]) | u64::from(near[2 * i + 1]) << 32
        }))
    }
}

impl BitOrAssign<&Self> for PointSet {
    fn bitor_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

impl BitAndAssign<&Self> for PointSet {
    fn bitand_assign(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
    }
}

impl Sub<&Self> for PointSet {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}
