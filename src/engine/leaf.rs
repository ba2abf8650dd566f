//! What the prover of large wins asks of the engine, besides searches.

use super::Engine;
use super::weights::with_evaluator;
use crate::engine::eval::{Candidate, Evaluator};
use crate::engine::solver::{LeafSearch, find_leaf};
use crate::engine::threats::Position;
use crate::rules::{Game, Point};

impl Engine {
    /// Looks for a small win by threats of the side to move.
    pub(crate) fn find_leaf(&self, game: &Game, most_nodes: u64, must_stop: &dyn Fn(u64) -> bool) -> LeafSearch {
        with_evaluator!(self.weights, evaluator => find_leaf(game, evaluator, most_nodes, must_stop))
    }

    /// The chance that each of `points` is the best of them, by the policy alone.
    pub(crate) fn policy(&self, game: &Game, points: &[Point]) -> Vec<f64> {
        let position = Position::new(game);
        let points = points.iter().copied();
        let candidates = with_evaluator!(self.weights, evaluator => evaluator(&position).logits(&position, points));
        let odds = |candidate: &Candidate| (f64::from(candidate.logit) / 100.0).exp();
        let total: f64 = candidates.iter().map(odds).sum();
        candidates.iter().map(|candidate| odds(candidate) / total).collect()
    }
}
