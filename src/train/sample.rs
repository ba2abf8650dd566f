//! Training samples: the features of a position, and what the network should say about it.

use super::episode::{Episode, Stretch, Turn};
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
    /// The spots of the good moves and their probabilities; none if every move loses.
    pub policy: Vec<(usize, f32)>,
}

impl Sample {
    /// The candidates are those that the search would generate.
    pub fn new(position: &Position, value: f32, moves: &[(Point, f32)]) -> Self {
        let board = position.board();
        let candidates = position.defences().map_or_else(|| position.near_points(), |defences| defences.points);
        let mut sample = Self {
            mover: position.mover(),
            spots: Vec::with_capacity(256),
            rows: Vec::with_capacity(512),
            value,
            policy: Vec::new(),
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
            if bearings.is_some()
                && let Some(&(_, weight)) = moves.iter().find(|good| good.0 == point)
            {
                sample.policy.push((sample.spots.len(), weight));
            }
            if rows > 0 || bearings.is_some() {
                sample.spots.push(Spot { region: region(board.size(), point) as u8, rows, bearings });
            }
        }
        let total: f32 = sample.policy.iter().map(|good| good.1).sum();
        sample.policy.iter_mut().for_each(|good| good.1 /= total);
        sample
    }
}

/// How the targets are made from what the searches found.
#[derive(Clone, Copy)]
pub struct Targets {
    /// A position's value is its own search's score blended with the next position's value, which
    /// has this weight: 0 trusts the score alone, and 1 the game's result alone.
    pub foresight: f32,
    /// The weight of a rival that seemed as good as the best move, which has 1.
    pub softness: f32,
}

/// A rival's weight falls by a factor of e for each so much that it falls short of the best move.
const RIVAL_TEMPERATURE: f32 = 50.0;

impl Targets {
    /// The positions of a game that the search would ask the network about.
    pub fn samples_of(self, episode: &Episode) -> Vec<Sample> {
        let Episode { rule, size, outcome, main, branches } = episode;
        let game = Game::from_moves(*rule, *size, &main.stones).expect("a shard is checked when it is read");
        let (mut position, mut samples) = (Position::new(&game), Vec::new());
        for (after, Stretch { stones, turns }) in branches {
            main.turns[position.steps().len()..*after].iter().for_each(|turn| position.play(turn.played));
            stones.iter().chain(turns.iter().map(|turn| &turn.played)).for_each(|&point| position.play(point));
            self.back_up(&mut position, turns, None, &mut samples);
            for _ in stones {
                position.undo();
            }
        }
        main.turns[position.steps().len()..].iter().for_each(|turn| position.play(turn.played));
        let value = match *outcome {
            Outcome::Win(color) => f32::from(color == position.mover()),
            Outcome::Draw => 0.5,
        };
        self.back_up(&mut position, &main.turns, Some(value), &mut samples);
        samples
    }

    /// Undoes the `turns`, which have led to a position of this `value` if that is known.
    fn back_up(self, position: &mut Position, turns: &[Turn], mut value: Option<f32>, samples: &mut Vec<Sample>) {
        for turn in turns.iter().rev() {
            position.undo();
            let own = turn.score.win_chance() as f32;
            // What followed says nothing more about a proof, or about a move that was not played.
            let next = value.filter(|_| !turn.score.is_forced() && turn.played == turn.best);
            let value =
                *value.insert(next.map_or(own, |next| self.foresight * (1.0 - next) + (1.0 - self.foresight) * own));
            if position.verdict() == Verdict::Open {
                samples.push(Sample::new(position, value, &self.good_moves(turn)));
            }
        }
    }

    fn good_moves(self, turn: &Turn) -> Vec<(Point, f32)> {
        let weight = |score| self.softness * (-turn.score.above(score).max(0) as f32 / RIVAL_TEMPERATURE).exp();
        let rivals = turn.rivals.iter().map(|&(point, score)| (point, weight(score)));
        [(turn.best, 1.0)].into_iter().chain(rivals).filter(|good| good.1 > 0.01 && !turn.score.is_loss()).collect()
    }
}
