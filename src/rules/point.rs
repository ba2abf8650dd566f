//! Points, directions and their notation.

use std::fmt;
use std::str::FromStr;

use super::{Error, Size};

/// Every board sits in the corner of a 32 x 32 grid that wraps around. At least seven unused
/// rows and columns lie between its opposite edges, so a short step off it always meets a wall.
pub(crate) const GRID: usize = 32 * 32;

/// A point of the board. It reads and prints as `h8`, where `a1` is `0,0`.
///
/// ```
/// use fivefold::Point;
///
/// let point: Point = "h8".parse()?;
/// assert_eq!((point.x(), point.y()), (7, 7));
/// assert_eq!("7,7".parse(), Ok(point));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Point(u16);

impl Point {
    /// The point in column `x` and row `y`, or `None` if no board is that large.
    #[must_use]
    pub fn new(x: usize, y: usize) -> Option<Self> {
        (x < Size::MAX_SIDE && y < Size::MAX_SIDE).then(|| Self::at(x, y))
    }

    /// The same for coordinates known to be on a board.
    pub(crate) const fn at(x: usize, y: usize) -> Self {
        Self::from_index(y * 32 + x)
    }

    /// The column, from zero.
    #[must_use]
    pub const fn x(self) -> usize {
        self.index() % 32
    }

    /// The row, from zero.
    #[must_use]
    pub const fn y(self) -> usize {
        self.index() / 32
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        Self((index % GRID) as u16)
    }

    /// The place in the grid. The remainder lets the compiler drop bounds checks.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % GRID
    }

    /// The point `distance` steps away, which may be off the board.
    pub(crate) const fn step(self, direction: Direction, distance: i32) -> Self {
        Self::from_index((self.0 as i32 + direction.stride() * distance) as usize)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.x() as u8), self.y() + 1))
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |digits: &str| digits.trim().parse::<usize>().ok();
        let read = || {
            if let Some((x, y)) = text.split_once(',') {
                return Self::new(number(x)?, number(y)?);
            }
            let (letter, row) = text.trim().split_at_checked(1)?;
            let x = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            Self::new(x.into(), number(row)?.checked_sub(1)?)
        };
        read().ok_or_else(|| Error::BadPoint(Error::excerpt(text)))
    }
}

/// Reads pos notation such as `h8i9g7`, in any case, with or without spaces or commas.
pub(crate) fn parse_moves(text: &str) -> Result<Vec<Point>, Error> {
    let mut moves = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',') {
        while !word.is_empty() {
            let next = word.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
            let (point, rest) = word.split_at(next.map_or(word.len(), |(at, _)| at));
            moves.push(point.parse()?);
            word = rest;
        }
    }
    Ok(moves)
}

/// One of the four ways in which a row can run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Across,
    Down,
    Diagonal,
    Antidiagonal,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Down, Self::Diagonal, Self::Antidiagonal];

    const fn stride(self) -> i32 {
        static STRIDES: [i32; 4] = [1, 32, 33, -31];
        STRIDES[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_survives_printing() {
        for point in Size::square(25).unwrap().points() {
            assert_eq!(point.to_string().parse(), Ok(point));
        }
    }

    #[test]
    fn moves_read_with_any_spacing_and_case() {
        let plain = parse_moves("h8i9g17").unwrap();
        assert_eq!(plain[2], Point::new(6, 16).unwrap());
        assert_eq!(parse_moves(" H8 i9,\tG17\r\n").unwrap(), plain);
    }

    #[test]
    fn bad_points_are_refused() {
        for text in ["", "h", "8", "h0", "z1", "a26", "-1,2", "1,2,3", "é8", "h8x"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
        assert!(parse_moves("h8五9").is_err());
    }
}
