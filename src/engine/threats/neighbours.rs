//! The points along the four lines through a move whose shapes it may change.

use super::Line;
use crate::rules::{Color, Direction, Point};

/// A point in line with some centre, and at most five steps from it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub direction: Direction,
    pub offset: i8,
    /// What its index is greater by than the centre's.
    difference: i16,
}

impl Neighbour {
    #[inline(always)]
    pub fn of(self, centre: Point) -> Point {
        Point::from_index(centre.index().wrapping_add(self.difference as usize))
    }
}

/// Some neighbours, as bits. Each half of the word has two directions, which take its bits in turn.
pub(super) struct Neighbours(u64);

// Two lines are worked on at once, each in half a word, from five cells behind the centre to five ahead of it.
// Of a cell's two bits, the lower stands for Black and the higher for White.
const BOTH_LINES: u64 = 1 | 1 << 32;
const CELLS: u64 = 0x15_5555 * BOTH_LINES;
const CENTRE: u64 = BOTH_LINES << 10;

impl Neighbours {
    const OF_BIT: [Neighbour; 64] = {
        let mut all = [Neighbour {
            direction: Direction::Across,
            offset: 0,
            difference: 0,
        }; 64];
        let mut bit = 0;
        while bit < 64 {
            let direction = Direction::ALL[2 * (bit % 2) + bit / 32];
            let offset = (bit % 32 / 2) as i8 - 5;
            all[bit] = Neighbour {
                direction,
                offset,
                difference: (direction.stride() * offset as i32) as i16,
            };
            bit += 1;
        }
        all
    };

    /// The empty ones whose shapes a stone of `mover` on the centre of these `lines` may change.
    ///
    /// A shape needs five points in a row with two stones of one colour and nothing else. The new
    /// stone has to lie in such a window, or next to it if shapes have a `reach` of five.
    #[inline(always)]
    pub fn touched(lines: [Line; 4], mover: Color, reach: i32) -> Self {
        let starts = if reach == 4 { 0x0ffc } else { 0x3fff };
        Self::in_live_windows(lines, mover, starts)
    }

    /// The empty ones whose shapes for `mover` that stone may strengthen.
    #[inline(always)]
    pub fn helped(lines: [Line; 4], mover: Color) -> Self {
        Self::in_live_windows(lines, mover, 0x0554 << mover as u32)
    }

    /// `starts` has the bits of the colours and the first cells of the windows that count.
    #[inline(always)]
    fn in_live_windows(lines: [Line; 4], mover: Color, starts: u64) -> Self {
        let of_two = |first: Line, second: Line| {
            let cells = first.cells(-5, 11) as u64 | (second.cells(-5, 11) as u64) << 32;
            let walls = cells & cells >> 1 & CELLS;
            let empty = !(cells | cells >> 1) & CELLS;
            let stones = (cells - 3 * walls) | CENTRE << mover as u32;
            let live = live_windows(stones, 3 * empty) & (starts * BOTH_LINES);
            let windows = (live | live >> 1) & CELLS;
            let pairs = windows | windows << 2;
            (pairs | pairs << 4 | windows << 8) & empty & !CENTRE
        };
        Self(of_two(lines[0], lines[1]) | of_two(lines[2], lines[3]) << 1)
    }
}

impl Iterator for Neighbours {
    type Item = Neighbour;

    #[inline(always)]
    fn next(&mut self) -> Option<Neighbour> {
        let neighbour = *Self::OF_BIT.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(neighbour)
    }
}

/// The first cell of each window of five that has two or more of these `stones` and is otherwise
/// `empty`.
#[inline(always)]
fn live_windows(stones: u64, empty: u64) -> u64 {
    let free = stones | empty;
    let free_2 = free & free >> 2;
    let one_in_2 = stones | stones >> 2;
    let two_in_2 = stones & stones >> 2;
    let one_in_4 = one_in_2 | one_in_2 >> 4;
    let two_in_4 = two_in_2 | two_in_2 >> 4 | one_in_2 & one_in_2 >> 4;
    free_2 & free_2 >> 4 & free >> 8 & (two_in_4 | one_in_4 & stones >> 8)
}
