//! Walks into the search's tree, to reach positions such as the network is asked about there.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::engine::eval::Evaluator;
use crate::engine::threats::{Position, StaticResult};
use crate::engine::with_evaluator;
use crate::support::random::Random;
use crate::{Game, Point, Weights};

/// The longest walk, not counting forced blocks.
const MOST_STEPS: usize = 7;
/// Above 100, this flattens the policy, as a search does that tries several moves.
const TEMPERATURE: f64 = 130.0;
/// The search cuts off what is further from even than this without looking closely.
const LOPSIDED: i32 = 700;

/// Moves from `game` that the policy thinks plausible, unless they decide the game.
pub fn walk(game: &Game, weights: &Weights, rng: &mut Random) -> Option<Vec<Point>> {
    let position = Position::new(game);
    with_evaluator!(weights, evaluator => follow(evaluator(&position), position, rng))
}

fn follow(mut evaluator: impl Evaluator, mut position: Position, rng: &mut Random) -> Option<Vec<Point>> {
    let mut steps = rng.random_range(1..=MOST_STEPS);
    loop {
        let point = match position.static_result() {
            StaticResult::Win { .. } | StaticResult::Draw => return None,
            StaticResult::Forced(blocks) => blocks[0]?,
            StaticResult::Open if steps == 0 => break,
            StaticResult::Open => {
                steps -= 1;
                let points = position
                    .defences()
                    .map_or_else(|| position.near_points(), |defences| defences.points);
                let legal = points.iter().filter(|&point| position.is_legal(point));
                evaluator
                    .logits(&position, legal)
                    .choose_weighted(rng, |candidate| (f64::from(candidate.logit) / TEMPERATURE).exp())
                    .ok()?
                    .point
            }
        };
        position.play(point);
    }
    (evaluator.value(&position).abs() < LOPSIDED).then(|| position.steps().iter().map(|step| step.point).collect())
}
