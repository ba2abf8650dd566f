//! What stands on a point, and unbroken rows of stones.

use super::{Color, Direction, Point};

/// What stands on a point. The values are the two-bit codes of packed lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Empty = 0,
    Black = 1,
    White = 2,
    /// Off the board, or a point that belongs to neither side. It ends a row, but like the edge
    /// it does not enclose a five in caro.
    Wall = 3,
}

impl From<Color> for Cell {
    fn from(color: Color) -> Self {
        [Self::Black, Self::White][color]
    }
}

impl Cell {
    pub fn color(self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self == color.into())
    }
}

/// An unbroken row of one colour through some point, as steps from that point.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The steps to the first point beyond the row, backwards and forwards.
    pub ends: [i32; 2],
}

impl Run {
    /// The row through `point`, which itself counts as `color` whatever stands there.
    pub fn through(cell: impl Fn(Point) -> Cell, point: Point, direction: Direction, color: Color) -> Self {
        let end = |sign: i32| {
            let mut distance = sign;
            while cell(point.step(direction, distance)) == color.into() {
                distance += sign;
            }
            distance
        };
        Self {
            ends: [end(-1), end(1)],
        }
    }

    /// The points of the row, given the `point` and `direction` that it was measured from.
    pub fn points(self, point: Point, direction: Direction) -> impl Iterator<Item = Point> {
        (self.ends[0] + 1..self.ends[1]).map(move |distance| point.step(direction, distance))
    }

    pub fn len(self) -> i32 {
        self.ends[1] - self.ends[0] - 1
    }
}
