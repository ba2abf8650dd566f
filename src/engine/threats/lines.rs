//! The board's lines, packed at two bits a point.

use crate::rules::{Board, Cell, Direction, Point};

/// The cells along one direction, from ten points behind some centre to ten ahead of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line(u64);

impl Line {
    /// A line with no room on it.
    pub const WALLS: Self = Self(u64::MAX);
    const CENTRE: i32 = 10;

    const fn shift(offset: i32) -> u32 {
        2 * (Self::CENTRE + offset) as u32
    }

    /// The code of the [`Cell`] at `offset` from the centre.
    pub fn code(self, offset: i32) -> usize {
        (self.0 >> Self::shift(offset)) as usize & 3
    }

    /// This line with `cell` on the empty point at `offset`.
    pub fn with(self, offset: i32, cell: Cell) -> Self {
        Self(self.0 | (cell as u64) << Self::shift(offset))
    }

    /// The codes of `count` cells from the one at `first` on.
    pub fn cells(self, first: i32, count: i32) -> usize {
        (self.0 >> Self::shift(first)) as usize & ((1 << (2 * count)) - 1)
    }

    /// Two bits for each cell from the one at `first` on, of which the lower is set for a wall.
    pub fn walls(self, first: i32) -> u64 {
        (self.0 & self.0 >> 1) >> Self::shift(first)
    }

    /// The codes of the `reach` cells behind the point at `offset`, then of those ahead of it.
    pub fn around(self, offset: i32, reach: i32) -> usize {
        let cells = (self.0 >> Self::shift(offset - reach)) as usize;
        let behind = (1 << (2 * reach)) - 1;
        cells & behind | cells >> 2 & behind << (2 * reach)
    }
}

/// Every line of the wrapping grid, for each direction.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lines([[u64; 32]; 4]);

impl Lines {
    pub fn new(board: &Board) -> Self {
        let mut lines = Self([[u64::MAX; 32]; 4]);
        for point in board.size().points() {
            lines.toggle(point, Cell::Wall as u64 ^ board.cell(point) as u64);
        }
        lines
    }

    /// Which line of this direction holds `point`, and at which bit.
    fn locate(point: Point, direction: Direction) -> (usize, u32) {
        let x = point.x();
        let y = point.y();
        let (line, place) = match direction {
            Direction::Across => (y, x),
            Direction::Down => (x, y),
            Direction::Diagonal => (x + 32 - y, x),
            Direction::Antidiagonal => (x + y, x),
        };
        (line % 32, 2 * place as u32)
    }

    /// Puts a stone with this code on an empty point, or lifts it again.
    pub fn toggle(&mut self, point: Point, code: u64) {
        for direction in Direction::ALL {
            let (line, bit) = Self::locate(point, direction);
            self.0[direction as usize][line] ^= code << bit;
        }
    }

    pub fn through(&self, point: Point, direction: Direction) -> Line {
        let (line, bit) = Self::locate(point, direction);
        Line(self.0[direction as usize][line].rotate_right((bit + 64 - Line::shift(0)) % 64))
    }
}

/// How many different half lines there are of 0 to 5 cells. Nothing behind a wall matters, so a
/// half line is a wall, or one of three cells followed by a shorter half line.
pub(crate) const HALF_LINES: [usize; 6] = [1, 4, 13, 40, 121, 364];

/// Numbers the half lines densely. For `N = 4^reach`, the tables are indexed by the codes of the
/// `reach` cells behind a point, and of those ahead of it.
pub(crate) const fn half_line_numbers<const N: usize>() -> [[u16; N]; 2] {
    let reach = N.ilog2() as usize / 2;
    let mut numbers = [[0; N]; 2];
    let mut entry = 0;
    while entry < 2 * N {
        let ahead = entry / N;
        let codes = entry % N;
        let mut number = 0;
        let mut distance = reach;
        while distance > 0 {
            let place = if ahead == 1 { distance - 1 } else { reach - distance };
            let code = codes >> (2 * place) & 3;
            number = if code == Cell::Wall as usize {
                0
            } else {
                1 + code + 3 * number
            };
            distance -= 1;
        }
        numbers[ahead][codes] = number as u16;
        entry += 1;
    }
    numbers
}

/// The number of the half line with these cells, nearest first.
pub(crate) fn half_line_number(cells: &[Cell]) -> usize {
    cells.iter().rev().fold(0, |number, &cell| {
        if cell == Cell::Wall {
            0
        } else {
            1 + cell as usize + 3 * number
        }
    })
}

/// The cells of the half line with this number, nearest first.
pub(crate) fn half_line_cells(mut number: usize) -> [Cell; 5] {
    [(); 5].map(|()| match number.checked_sub(1) {
        None => Cell::Wall,
        Some(rest) => {
            number = rest / 3;
            [Cell::Empty, Cell::Black, Cell::White][rest % 3]
        }
    })
}
