//! The empty board as it is drawn: its rows, letters and star points.

use std::fmt;
use std::str::FromStr;

use crate::rules::{Point, Size};
use crate::support::text::excerpt;

/// Where row 1 is drawn. It reads and prints as `bottom` or `top`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rows {
    /// As in renju's books and sites.
    #[default]
    Bottom,
    /// As in Piskvork.
    Top,
}

/// The text names no [`Rows`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not a place for row 1: use bottom or top")]
pub struct BadRows(String);

impl Rows {
    /// Changes between a point and its place in the picture, which is counted from the top left.
    #[must_use]
    pub fn turn(self, size: Size, point: Point) -> Point {
        if self == Self::Top { point } else { size.flipped(point) }
    }
}

impl fmt::Display for Rows {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Top { "top" } else { "bottom" })
    }
}

impl FromStr for Rows {
    type Err = BadRows;

    fn from_str(text: &str) -> Result<Self, BadRows> {
        match text.trim().to_ascii_lowercase().as_str() {
            "bottom" => Ok(Self::Bottom),
            "top" => Ok(Self::Top),
            _ => Err(BadRows(excerpt(text))),
        }
    }
}

/// The letter of column `x`, from `a` for zero.
#[must_use]
pub fn column_letter(x: usize) -> char {
    char::from(b'a' + (x % 26) as u8)
}

/// Whether `point` is one of those that boards mark as landmarks.
#[must_use]
pub fn is_star(size: Size, point: Point) -> bool {
    stars(size).any(|star| star == point)
}

/// One point near each corner of a board that is not small, and the centre if there is one.
pub(super) fn stars(size: Size) -> impl Iterator<Item = Point> {
    let shorter = size.width().min(size.height());
    let inset = if shorter >= 13 { 3 } else { 2 };
    let [right, top] = [size.width(), size.height()].map(|side| side - 1 - inset);
    let corners = [(inset, inset), (right, inset), (inset, top), (right, top)].map(|(x, y)| Point::at(x, y));
    let centre = (size.area() % 2 == 1).then(|| size.centre());
    corners.into_iter().filter(move |_| shorter >= 9).chain(centre)
}
