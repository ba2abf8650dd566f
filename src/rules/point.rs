//! Points and directions.

use std::fmt;

/// The shortest and the longest side of a board.
pub(crate) const MIN_SIDE: usize = 5;
pub(crate) const MAX_SIDE: usize = 25;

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
        (x < MAX_SIDE && y < MAX_SIDE).then(|| Self::at(x, y))
    }

    /// The point at coordinates that are known to be on a board.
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

    /// The lowest and the highest corner of the rectangle that two points span.
    pub(crate) fn corners(a: Self, b: Self) -> [Self; 2] {
        [usize::min, usize::max].map(|pick| Self::at(pick(a.x(), b.x()), pick(a.y(), b.y())))
    }

    /// The [corners](Self::corners) of the least rectangle that holds all `points`, or `a1` if there are none.
    pub(crate) fn around(mut points: impl Iterator<Item = Self>) -> [Self; 2] {
        let first = points.next().unwrap_or(Self::at(0, 0));
        points.fold([first; 2], |[low, high], point| {
            [Self::corners(low, point)[0], Self::corners(high, point)[1]]
        })
    }

    /// Whether the two differ, and can lie in the same five.
    pub(crate) fn is_in_line_with(self, other: Self) -> bool {
        self.step_to(other).is_some()
    }

    /// The [step](Self::step) that leads to `other`, if the two differ and can lie in the same five.
    pub(crate) fn step_to(self, other: Self) -> Option<(Direction, i32)> {
        static BY_DIFFERENCE: [Option<(Direction, i8)>; GRID] = {
            let mut table = [None; GRID];
            let mut i = 0;
            while i < 4 * 8 {
                let direction = Direction::ALL[i / 8];
                let distance = [-4, -3, -2, -1, 1, 2, 3, 4][i % 8];
                table[Point::at(0, 0).step(direction, distance as i32).index()] = Some((direction, distance));
                i += 1;
            }
            table
        };
        let (direction, distance) = BY_DIFFERENCE[other.index().wrapping_sub(self.index()) % GRID]?;
        Some((direction, distance.into()))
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

    pub(crate) const fn stride(self) -> i32 {
        static STRIDES: [i32; 4] = [1, 32, 33, -31];
        STRIDES[self as usize]
    }
}
