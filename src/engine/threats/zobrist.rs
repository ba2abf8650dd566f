//! Zobrist hashing: a position's key is the exclusive or of a random word for each of its parts.

use crate::rules::{Board, Cell, Color, GRID, Point};

/// A hash of the stones, the side to move, the rule and the size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u64);

const WHITE_TO_MOVE: u64 = 0x6a09_e667_f3bc_c908;

impl Key {
    pub(super) fn of(board: &Board, mover: Color) -> Self {
        let size = board.size();
        let setting = 4 * GRID + (board.rule() as usize * 32 + size.width()) * 32 + size.height();
        let taken = size.points().filter(|&point| !board.is_empty(point));
        let empty_board = splitmix64(setting) ^ [0, WHITE_TO_MOVE][mover];
        Self(taken.fold(empty_board, |key, point| key ^ word(point, board.cell(point))))
    }

    /// A word for this `number` that is none of those of the stones, rules and sizes.
    pub fn salt(number: usize) -> u64 {
        splitmix64(16 * GRID + number)
    }

    pub(super) fn after_pass(self) -> Self {
        Self(self.0 ^ WHITE_TO_MOVE)
    }

    /// The key once `mover` has played on `point`.
    pub fn after(self, point: Point, mover: Color) -> Self {
        Self(self.0 ^ WHITE_TO_MOVE ^ word(point, mover.into()))
    }
}

fn word(point: Point, cell: Cell) -> u64 {
    splitmix64(4 * point.index() + cell as usize)
}

/// The `number`th output of Steele, Lea and Flood's generator, which is as quick as a table.
fn splitmix64(number: usize) -> u64 {
    let mut bits = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
