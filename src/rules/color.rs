//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut, Not};
use std::str::FromStr;

use super::Error;
use crate::support::text::excerpt;

/// A side. `!color` is its opponent. It prints as `Black` or `White`, and reads in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// Black, then White. An array of two can be indexed by a colour in the same order.
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// `black` or `white`, as JSON, Python and the set-up notation have it.
    #[must_use]
    pub fn name(self) -> &'static str {
        ["black", "white"][self]
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let color = Self::BOTH
            .into_iter()
            .find(|color| color.name().eq_ignore_ascii_case(text));
        color.ok_or_else(|| Error::BadColor(excerpt(text)))
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl<T> Index<Color> for [T; 2] {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        &self[color as usize]
    }
}

impl<T> IndexMut<Color> for [T; 2] {
    fn index_mut(&mut self, color: Color) -> &mut T {
        &mut self[color as usize]
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}
