//! The dimensions of a board.

use std::fmt;
use std::str::FromStr;

use super::point::{MAX_SIDE, MIN_SIDE};
use super::{Error, Point};
use crate::support::text::excerpt;

/// A board of 5 to 25 points a side. It reads as `15` or `20x9`; the default is 15 x 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MAX_AREA: usize = MAX_SIDE * MAX_SIDE;

    /// A board of `width` columns and `height` rows.
    ///
    /// # Errors
    /// If a side is under 5 or over 25.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let sides = MIN_SIDE..=MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Self {
                width: width as u8,
                height: height as u8,
            })
        } else {
            Err(Error::BadSize(format!("{width}x{height}")))
        }
    }

    /// A square board.
    ///
    /// # Errors
    /// If `side` is under 5 or over 25.
    pub fn square(side: usize) -> Result<Self, Error> {
        Self::new(side, side)
    }

    /// The number of columns.
    #[must_use]
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[must_use]
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of points.
    #[must_use]
    #[doc(hidden)]
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// The point with its row counted from the other side. One off the board stays as it is.
    pub(crate) fn flipped(self, point: Point) -> Point {
        Point::at(point.x(), self.height().checked_sub(point.y() + 1).unwrap_or(point.y()))
    }

    /// Whether `point` is on the board.
    #[must_use]
    pub fn contains(self, point: Point) -> bool {
        point.x() < self.width() && point.y() < self.height()
    }

    /// The middle point. On an even side it is the higher of the two.
    #[must_use]
    #[doc(hidden)]
    pub fn centre(self) -> Point {
        Point::at(self.width() / 2, self.height() / 2)
    }

    /// The point `dx` columns and `dy` rows from `origin`, if it is on the board.
    #[must_use]
    #[doc(hidden)]
    pub fn offset(self, origin: Point, dx: isize, dy: isize) -> Option<Point> {
        Point::new(origin.x().checked_add_signed(dx)?, origin.y().checked_add_signed(dy)?)
            .filter(|&point| self.contains(point))
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Point::at(x, y)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self { width: 15, height: 15 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', ',', ':', ' ']).unwrap_or((text, text));
        let read = || Self::new(width.trim().parse().ok()?, height.trim().parse().ok()?).ok();
        read().ok_or_else(|| Error::BadSize(excerpt(text)))
    }
}
