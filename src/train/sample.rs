//! Training samples: the features of a position, and what the network should say about it.

use super::shard::Episode;
use crate::eval::features::{bearing, region, rows_of};
use crate::eval::layout::is_blank;
use crate::rules::{Cell, Color, Game, Outcome, Point};
use crate::threats::{Position, Verdict};

/// A point that has a feature or is a candidate move.
pub struct Spot {
    pub region: u8,
    /// How many of the sample's rows are this point's.
    pub rows: u8,
    /// For a candidate, its bearings to the last two stones.
    pub bearings: Option<[u8; 2]>,
}

pub struct Sample {
    pub mover: Color,
    pub spots: Vec<Spot>,
    /// The rows of each spot in turn, without the blank ones.
    pub rows: Vec<u16>,
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The spot of the best move, unless every move loses.
    pub best: Option<usize>,
}

impl Sample {
    /// The candidates are those that the search would generate.
    pub fn new(position: &Position, value: f32, best: Option<Point>) -> Self {
        let board = position.board();
        let candidates = position.defences().map_or_else(|| position.near_points(), |defences| defences.points);
        let mut sample = Self {
            mover: position.mover(),
            spots: Vec::with_capacity(256),
            rows: Vec::with_capacity(512),
            value,
            best: None,
        };
        for point in board.size().points().filter(|&point| board.cell(point) != Cell::Wall) {
            let before = sample.rows.len();
            for row in rows_of(position, point) {
                // Taking a blank row back is much quicker than a branch that nothing predicts.
                sample.rows.push(row);
                sample.rows.truncate(sample.rows.len() - usize::from(is_blank(row)));
            }
            let rows = (sample.rows.len() - before) as u8;
            let bearings =
                candidates.contains(point).then(|| position.recent().map(|stone| bearing(point, stone) as u8));
            if bearings.is_some() && best == Some(point) {
                sample.best = Some(sample.spots.len());
            }
            if rows > 0 || bearings.is_some() {
                sample.spots.push(Spot { region: region(board.size(), point) as u8, rows, bearings });
            }
        }
        sample
    }
}

/// The positions of a game that the search would ask the network about.
///
/// A position's value is its own search's score blended with the next position's value, which has
/// the weight `foresight`: 0 trusts the score alone, and 1 the game's result alone.
pub fn samples_of(episode: &Episode, foresight: f32) -> Vec<Sample> {
    let mut game = Game::new(episode.rule, episode.size);
    for &point in &episode.opening {
        game.play(point).expect("a shard is checked when it is read");
    }
    let mut position = Position::new(&game);
    episode.turns.iter().for_each(|turn| position.play(turn.played));
    let mut value = match episode.outcome {
        Outcome::Win(color) => f32::from(color == position.mover()),
        Outcome::Draw => 0.5,
    };
    let mut samples = Vec::new();
    for turn in episode.turns.iter().rev() {
        position.undo();
        // What followed says nothing more about a proof, or about a move that was not played.
        let weight = if turn.score.is_forced() || turn.played != turn.best { 0.0 } else { foresight };
        value = weight * (1.0 - value) + (1.0 - weight) * turn.score.win_chance() as f32;
        if position.verdict() == Verdict::Open {
            samples.push(Sample::new(&position, value, (!turn.score.is_loss()).then_some(turn.best)));
        }
    }
    samples
}
