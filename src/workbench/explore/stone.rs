//! A stone in two bytes.

use crate::rules::{Color, GRID, Game, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stone(u16);

impl Stone {
    /// How many different stones there are.
    pub const COUNT: usize = 2 * GRID;

    pub fn new(point: Point, color: Color) -> Self {
        Self((color as usize * GRID + point.index()) as u16)
    }

    /// The stones of `game` in the order of their arrival.
    pub fn all_of(game: &Game) -> impl Iterator<Item = Self> {
        let stone = |&point| Some(Self::new(point, game.stone(point)?));
        game.stones().iter().filter_map(stone)
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub fn point(self) -> Point {
        Point::from_index(self.index())
    }

    pub fn color(self) -> Color {
        Color::BOTH[self.index() / GRID]
    }
}
