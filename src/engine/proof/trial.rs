//! A board on which a proof is played out.

use crate::rules::{Board, Cell, Color, Direction, Game, Point};

#[derive(Clone)]
pub(super) struct Trial {
    pub board: Board,
    pub attacker: Color,
    /// The moves so far; `None` is a pass.
    pub line: Vec<Option<Point>>,
    /// For each colour, every point that has made five at some time on this line.
    fives: [Vec<Point>; 2],
    /// How many of those there were before each move.
    counts: Vec<[usize; 2]>,
}

impl Trial {
    pub fn new(game: &Game) -> Self {
        let board = game.board().clone();
        let fives = Color::BOTH.map(|color| board.empty_points().filter(|&point| board.wins(point, color)).collect());
        Self {
            board,
            attacker: game.mover(),
            line: Vec::new(),
            fives,
            counts: Vec::new(),
        }
    }

    /// Plays on an empty point, or passes, for the side whose turn it is.
    pub fn play(&mut self, step: Option<Point>) {
        let color = if self.line.len().is_multiple_of(2) {
            self.attacker
        } else {
            !self.attacker
        };
        self.line.push(step);
        self.counts.push(self.fives.each_ref().map(Vec::len));
        let Some(point) = step else { return };
        self.board.set(point, color.into());
        // A new five runs through the new stone, and so is made at one end of that stone's row.
        for direction in Direction::ALL {
            let ends = self.board.ends_of_row(point, direction, color);
            let makes_five = |&end: &Point| self.board.is_empty(end) && self.board.wins_along(end, direction, color);
            self.fives[color].extend(ends.into_iter().filter(makes_five));
        }
    }

    pub fn undo(&mut self) {
        if let Some(point) = self.line.pop().flatten() {
            self.board.set(point, Cell::Empty);
        }
        self.fives
            .iter_mut()
            .zip(self.counts.pop().unwrap_or_default())
            .for_each(|(fives, count)| fives.truncate(count));
    }

    /// The stones of the current line, whatever their order.
    pub fn added_stones(&self) -> Vec<u16> {
        let mut stones = Vec::new();
        for (ply, step) in self.line.iter().enumerate() {
            if let Some(point) = step {
                stones.push((2 * point.index() + ply % 2) as u16);
            }
        }
        stones.sort_unstable();
        stones
    }

    /// The points on which `color` makes five.
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Point> {
        self.fives[color]
            .iter()
            .copied()
            .filter(move |&point| self.board.is_empty(point) && self.board.wins(point, color))
    }

    pub fn has_five(&self, color: Color) -> bool {
        self.fives(color).next().is_some()
    }

    /// The defender's moves that need an answer: the blocks of a four, or else all that are legal.
    pub fn defences(&self) -> Vec<Point> {
        if self.has_five(self.attacker) {
            self.blocks()
        } else {
            self.board.legal_points(!self.attacker).collect()
        }
    }

    /// The defender's legal moves that could stop one of the attacker's fives.
    pub fn blocks(&self) -> Vec<Point> {
        // In caro, a stone at the end of the row may do it.
        let reach = if self.board.rule().is_caro() { 5 } else { 0 };
        let star = |five: Point| {
            Direction::ALL
                .into_iter()
                .flat_map(move |direction| (-reach..=reach).map(move |i| five.step(direction, i)))
        };
        let mut blocks: Vec<_> = self.fives(self.attacker).flat_map(star).collect();
        blocks.sort_by_key(|point| point.index());
        blocks.dedup();
        blocks.retain(|&point| self.board.is_legal(point, !self.attacker));
        blocks
    }
}
