//! A game with its times.

use std::time::Duration;

use crate::{Color, Error, Game, Point};

/// A game with the time that each move took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub game: Game,
    pub times: Vec<Duration>,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self { times: vec![Duration::ZERO; game.moves().len()], game }
    }

    pub fn play(&mut self, point: Point, time: Duration) -> Result<(), Error> {
        self.game.play(point)?;
        self.times.push(time);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
    }

    /// The time of all the moves of one side.
    pub fn time_used(&self, color: Color) -> Duration {
        let moves = self.game.moves().iter().zip(&self.times);
        moves.filter(|&(&point, _)| self.game.stone(point) == Some(color)).map(|(_, &time)| time).sum()
    }
}
