//! The board as the protocol knows it: whose each stone is, in the order of their arrival.

use anyhow::{Context, Result, ensure};

use super::command::Owner;
use super::output::wire;
use super::settings::Settings;
use crate::rules::{Color, Game, Point, Size};

#[derive(Clone)]
pub struct Stones {
    size: Size,
    placed: Vec<(Point, Owner)>,
    /// Whether the engine has made the last move, rather than been given the position.
    has_moved: bool,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new(), has_moved: false }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// A board of the same size with only these stones, and the engine to move.
    pub fn replaced_by(&self, stones: impl IntoIterator<Item = (Point, Owner)>) -> Result<Self> {
        let mut board = Self::new(self.size);
        stones.into_iter().try_for_each(|(point, owner)| board.put(point, owner))?;
        Ok(Self { has_moved: false, ..board })
    }

    /// A board of the same size after these moves, with the engine playing `color`.
    pub fn after_moves(&self, moves: &[Point], color: Color) -> Result<Self> {
        let owners = Color::BOTH.map(|mover| if mover == color { Owner::Engine } else { Owner::Opponent });
        self.replaced_by(moves.iter().copied().zip(owners.into_iter().cycle()))
    }

    pub fn put(&mut self, point: Point, owner: Owner) -> Result<()> {
        ensure!(self.size.contains(point), "{} is off the board", wire(point));
        ensure!(self.find(point).is_none(), "{} is occupied", wire(point));
        self.placed.push((point, owner));
        self.has_moved = owner == Owner::Engine;
        Ok(())
    }

    pub fn remove(&mut self, point: Point) -> Result<()> {
        let index = self.find(point).with_context(|| format!("there is no stone on {}", wire(point)))?;
        self.has_moved = self.placed.remove(index).1 == Owner::Opponent;
        Ok(())
    }

    fn find(&self, point: Point) -> Option<usize> {
        self.placed.iter().position(|&(taken, _)| taken == point)
    }

    /// The same board, with the engine on the side whose turn it is.
    pub fn for_the_mover(&self) -> Self {
        let exchange = |&(point, owner)| match owner {
            Owner::Engine if self.has_moved => (point, Owner::Opponent),
            Owner::Opponent if self.has_moved => (point, Owner::Engine),
            _ => (point, owner),
        };
        Self { size: self.size, placed: self.placed.iter().map(exchange).collect(), has_moved: false }
    }

    /// The position with the engine to move. Whoever has the first stone is Black.
    pub fn game(&self, settings: &Settings) -> Game {
        let mut owners = self.placed.iter().map(|stone| stone.1).enumerate();
        let (index, first) = owners.find(|&(_, owner)| owner != Owner::Nobody).unwrap_or((0, Owner::Engine));
        // In a continuous game the first stones may have died, but they were moves all the same.
        let first_color = Color::BOTH[if settings.is_continuous { index % 2 } else { 0 }];
        let color = |owner| if owner == first { first_color } else { !first_color };
        let stones = self.placed.iter().map(|&(point, owner)| (point, (owner != Owner::Nobody).then(|| color(owner))));
        Game::set_up(settings.rule, self.size, stones, color(Owner::Engine))
            .expect("each stone was checked when it was put")
    }
}
