//! How hard a puzzle is.

use std::fmt;

use crate::engine::eval::{Candidate, Evaluator};
use crate::engine::threats::{Position, StaticResult};
use crate::engine::{Weights, with_evaluator};
use crate::rules::{Game, Point};

/// The difficulties at which grades 2 to 5 begin.
const STEPS: [f64; 4] = [5.0, 7.5, 10.5, 14.5];
/// Beyond this many nats, the policy's small probabilities are noise.
const GREATEST_POLICY_COST: f64 = 7.0;

/// How hard a puzzle is, from 1 to 5. It prints as five stars, such as `★★☆☆☆`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    /// The grade of this `number`, if that is from 1 to 5.
    pub(crate) fn new(number: u8) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number))
    }

    /// From 1 for the easiest to 5.
    #[must_use]
    pub fn number(self) -> u8 {
        self.0
    }

    /// Each of the winner's moves in `line` counts 1, and the natural logarithm of how much less
    /// likely the policy finds it than its own first choice. The first move's counts twice, since
    /// nothing leads up to it.
    pub(super) fn of(weights: &Weights, game: &Game, line: &[Point]) -> Self {
        let mut game = game.clone();
        let mut difficulty = 0.0;
        for (index, &point) in line.iter().enumerate() {
            if index % 2 == 0 {
                let weight = if index == 0 { 2.0 } else { 1.0 };
                difficulty += 1.0 + weight * policy_cost(weights, &game, point);
            }
            if game.play(point).is_err() {
                break;
            }
        }
        Self(1 + STEPS.iter().filter(|&&step| difficulty >= step).count() as u8)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stars = usize::from(self.0);
        f.pad(&("★".repeat(stars) + &"☆".repeat(5 - stars)))
    }
}

/// The legal moves, the likeliest first.
pub(super) fn ranked_moves(weights: &Weights, game: &Game) -> Vec<Candidate> {
    let position = Position::new(game);
    let mut moves = with_evaluator!(weights, evaluator => evaluator(&position).logits(&position, game.legal_moves()));
    moves.sort_by_key(|candidate| std::cmp::Reverse(candidate.logit));
    moves
}

fn policy_cost(weights: &Weights, game: &Game, point: Point) -> f64 {
    // The policy has not learnt the positions that need no search: a block, a four and three, an open four.
    if Position::new(game).static_result() != StaticResult::Open {
        return 0.0;
    }
    let moves = ranked_moves(weights, game);
    let Some(own) = moves.iter().find(|candidate| candidate.point == point) else {
        return 0.0;
    };
    (f64::from(moves[0].logit.abs_diff(own.logit)) / 100.0).min(GREATEST_POLICY_COST)
}
