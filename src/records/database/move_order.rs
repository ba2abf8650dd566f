//! Legal orders of moves for a position, which is stored without one.

use std::cmp::Reverse;

use super::position::Position;
use crate::rules::{Board, Cell, Color, Point};

/// How many stones may be tried for each that is to be ordered. Nearly always the first try is right.
const TRIES_PER_STONE: usize = 100;

impl Position {
    /// Moves by which a game reaches it. Like a game's, they spread from the centre. `None` if no legal order is
    /// found, as for a position in which Black has an overline in renju.
    pub(crate) fn moves(&self) -> Option<Vec<Point>> {
        self.moves_after(&[])
    }

    /// Legal [moves](Self::moves) for its stones beyond those of `start`.
    pub(super) fn moves_after(&self, start: &[Point]) -> Option<Vec<Point>> {
        let centre = self.size().centre();
        let distance = |point: &Point| point.x().abs_diff(centre.x()).pow(2) + point.y().abs_diff(centre.y()).pow(2);
        let mut retreat = Retreat::of(self);
        for color in Color::BOTH {
            retreat.left[color].extend(self.stones(color).iter().filter(|point| !start.contains(point)));
            retreat.left[color].sort_by_key(|point| Reverse(distance(point)));
        }
        retreat.take_back_all(!self.mover()).then_some(retreat.moves)
    }

    /// Whether the stone on `point` can have been the last move.
    pub(crate) fn may_end_with(&self, point: Point) -> bool {
        Retreat::of(self).take_back(point, !self.mover())
    }
}

/// A search backwards from a position, which takes its stones off one by one.
struct Retreat<'a> {
    position: &'a Position,
    board: Board,
    /// The stones that are yet to be taken off, in the order in which to try them.
    left: [Vec<Point>; 2],
    moves: Vec<Point>,
    tries: usize,
}

impl<'a> Retreat<'a> {
    fn of(position: &'a Position) -> Self {
        let mut board = Board::new(position.rule(), position.size());
        for color in Color::BOTH {
            for &point in position.stones(color) {
                board.set(point, color.into());
            }
        }
        Self {
            position,
            board,
            left: Default::default(),
            moves: Vec::new(),
            tries: TRIES_PER_STONE * position.stone_count(),
        }
    }

    /// Takes a stone off, and returns whether it can be played again: no five is there, and it is not forbidden.
    fn take_back(&mut self, point: Point, color: Color) -> bool {
        self.board.set(point, Cell::Empty);
        let board = &self.board;
        let has_five = |color: Color| {
            let mut stones = self.position.stones(color).iter();
            stones.any(|&stone| !board.is_empty(stone) && board.wins(stone, color))
        };
        board.is_legal(point, color) && !Color::BOTH.into_iter().any(has_five)
    }

    /// Takes off all that is left, beginning with a stone of `color`. Returns whether there is a way.
    fn take_back_all(&mut self, color: Color) -> bool {
        for index in 0..self.left[color].len() {
            let Some(tries) = self.tries.checked_sub(1) else { break };
            self.tries = tries;
            let point = self.left[color].remove(index);
            if self.take_back(point, color) && self.take_back_all(!color) {
                self.moves.push(point);
                return true;
            }
            self.board.set(point, color.into());
            self.left[color].insert(index, point);
        }
        self.left.iter().all(Vec::is_empty)
    }
}
