//! The board as the protocol knows it: whose each stone is, in the order of their arrival.

use anyhow::{Context, Result, bail, ensure};

use super::settings::Settings;
use super::sink::wire;
use crate::protocol::lines::point;
use crate::rules::Cell;
use crate::support::text::excerpt;
use crate::{Color, Game, Outcome, Point, Size};

/// Whose a stone is. The protocol never speaks of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
    Nobody,
}

impl Owner {
    fn other(self) -> Self {
        match self {
            Self::Engine => Self::Opponent,
            Self::Opponent => Self::Engine,
            Self::Nobody => Self::Nobody,
        }
    }
}

/// Reads a stone such as `7,7,1`.
pub fn stone(text: &str) -> Result<(Point, Owner)> {
    let (place, field) = text
        .rsplit_once(',')
        .filter(|(place, _)| place.contains(','))
        .unwrap_or_default();
    let owner = match field.trim() {
        "1" => Owner::Engine,
        "2" => Owner::Opponent,
        "3" => Owner::Nobody,
        _ => bail!(
            "'{}' is not a stone such as 7,7,1, whose last field is 1, 2 or 3",
            excerpt(text)
        ),
    };
    Ok((point(place)?, owner))
}

/// What has ended a game that a manager may yet go on with.
#[derive(Clone, Copy)]
pub enum Ending {
    Five(Color),
    Foul,
}

/// Whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Engine,
    Opponent,
    /// The engine's if it is asked for a move, but it has yet to be given a side.
    Open,
}

#[derive(Clone)]
pub struct Stones {
    size: Size,
    placed: Vec<(Point, Owner)>,
    /// How many of the first stones may not be in the order of play.
    unordered: usize,
    turn: Turn,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            placed: Vec::new(),
            unordered: 0,
            turn: Turn::Engine,
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the engine has made the last move, rather than been given the position.
    pub fn has_moved(&self) -> bool {
        self.turn == Turn::Opponent
    }

    /// A board of the same size with only these stones.
    pub fn replaced_by(&self, stones: impl IntoIterator<Item = (Point, Owner)>) -> Result<Self> {
        let board = stones
            .into_iter()
            .try_fold(Self::new(self.size), |board, (point, owner)| board.with(point, owner))?;
        // Stones that alternate may still be sorted in some other way, but the last is the latest move.
        let alternates = board.placed.windows(2).all(|pair| pair[0].1 != pair[1].1);
        Ok(Self {
            unordered: board.placed.len().saturating_sub(alternates.into()),
            turn: Turn::Open,
            ..board
        })
    }

    /// A board of the same size after these moves, with the engine playing `color`.
    pub fn after_moves(&self, moves: &[Point], color: Color) -> Result<Self> {
        let owners = Color::BOTH.map(|mover| if mover == color { Owner::Engine } else { Owner::Opponent });
        self.replaced_by(moves.iter().copied().zip(owners.into_iter().cycle()))
    }

    /// A copy of the board on which the engine keeps the stones that it has now.
    pub fn seated(self) -> Self {
        Self {
            turn: Turn::Engine,
            ..self
        }
    }

    /// The board after the opponent's move. If the engine had no side, it gets the other one.
    pub fn after_turn(self, point: Point) -> Result<Self> {
        let count = |owner| self.placed.iter().filter(|stone| stone.1 == owner).count();
        let engine_began = self.first().1 == Owner::Engine;
        let is_opponents_turn = count(Owner::Engine) == count(Owner::Opponent) + usize::from(engine_began);
        let board = if self.turn == Turn::Open && !is_opponents_turn {
            self.exchanged()
        } else {
            self
        };
        board.with(point, Owner::Opponent)
    }

    /// The board after the engine's move, and the reply if it has chosen that too.
    pub fn after_answer(self, moves: &[Point]) -> Result<Self> {
        let board = self.with(moves[0], Owner::Engine)?;
        let Some(&reply) = moves.get(1) else { return Ok(board) };
        Ok(Self {
            turn: Turn::Open,
            ..board.with(reply, Owner::Opponent)?
        })
    }

    pub fn without(mut self, point: Point) -> Result<Self> {
        let index = self
            .find(point)
            .with_context(|| format!("there is no stone on {}", wire(point)))?;
        self.turn = if self.placed.remove(index).1 == Owner::Opponent {
            Turn::Opponent
        } else {
            Turn::Engine
        };
        self.unordered -= usize::from(index < self.unordered);
        Ok(self)
    }

    /// A copy of the board with the engine on the side whose turn it is.
    pub fn for_the_mover(&self) -> Self {
        if self.has_moved() {
            self.clone().exchanged().seated()
        } else {
            self.clone()
        }
    }

    /// The position with the engine to move. Whoever has the first stone is Black.
    pub fn game(&self, settings: &Settings) -> Game {
        self.game_of(self.placed.len(), settings)
    }

    /// The first five or foul, if there has been one.
    pub fn ending(&self, settings: &Settings) -> Option<Ending> {
        if settings.is_continuous {
            return None;
        }
        let given = self.game_of(self.unordered, settings);
        let five = |&point: &Point| given.stone(point).filter(|&color| given.board().wins(point, color));
        if let Some(color) = given.stones().iter().find_map(five) {
            return Some(Ending::Five(color));
        }
        let mut board = given.board().clone();
        for &(point, owner) in &self.placed[self.unordered..] {
            let Some(color) = self.color(owner, settings) else {
                board.set(point, Cell::Wall);
                continue;
            };
            if !board.is_legal(point, color) {
                return Some(Ending::Foul);
            }
            board.set(point, color.into());
            if board.wins(point, color) {
                return Some(Ending::Five(color));
            }
        }
        None
    }

    pub fn outcome(&self, settings: &Settings) -> Option<Outcome> {
        match self.ending(settings) {
            Some(Ending::Five(color)) => Some(Outcome::Win(color)),
            Some(Ending::Foul) => Some(Outcome::Win(Color::White)),
            None => self.for_the_mover().game(settings).outcome(),
        }
    }

    fn with(mut self, point: Point, owner: Owner) -> Result<Self> {
        ensure!(self.size.contains(point), "{} is off the board", wire(point));
        ensure!(self.find(point).is_none(), "{} is occupied", wire(point));
        self.placed.push((point, owner));
        self.turn = if owner == Owner::Engine {
            Turn::Opponent
        } else {
            Turn::Engine
        };
        Ok(self)
    }

    fn exchanged(mut self) -> Self {
        self.placed.iter_mut().for_each(|stone| stone.1 = stone.1.other());
        self
    }

    fn find(&self, point: Point) -> Option<usize> {
        self.placed.iter().position(|&(taken, _)| taken == point)
    }

    /// Where in the list the first stone of either player is, and whose it is.
    fn first(&self) -> (usize, Owner) {
        let mut owners = self.placed.iter().map(|stone| stone.1).enumerate();
        owners
            .find(|&(_, owner)| owner != Owner::Nobody)
            .unwrap_or((0, Owner::Engine))
    }

    fn color(&self, owner: Owner, settings: &Settings) -> Option<Color> {
        let (index, first) = self.first();
        // In a continuous game the first stones may have died, but they were moves all the same.
        let first_color = Color::BOTH[if settings.is_continuous { index % 2 } else { 0 }];
        (owner != Owner::Nobody).then_some(if owner == first { first_color } else { !first_color })
    }

    /// The position of the first `count` stones, with the engine to move.
    fn game_of(&self, count: usize, settings: &Settings) -> Game {
        let stones = self.placed[..count]
            .iter()
            .map(|&(point, owner)| (point, self.color(owner, settings)));
        let mover = self.color(Owner::Engine, settings).expect("the engine is a player");
        let mut game =
            Game::set_up(settings.rule, self.size, stones, mover).expect("each stone was checked when it was put");
        game.disregard_set_up_five();
        game
    }
}
