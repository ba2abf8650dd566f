//! What the prover of large wins asks of the engine, besides searches.

use super::Engine;
use crate::engine::eval::{Candidate, Evaluator, Network, Tuples, with_best_kernels};
use crate::engine::solver::{LeafSearch, find_leaf};
use crate::engine::threats::Position;
use crate::rules::{Game, Point};

impl Engine {
    /// Looks for a small win by threats of the side to move.
    pub(crate) fn find_leaf(&self, game: &Game, most_nodes: u64, must_stop: &dyn Fn(u64) -> bool) -> LeafSearch {
        match &self.weights.network {
            None => find_leaf(game, Tuples::new, most_nodes, must_stop),
            Some(parameters) => with_best_kernels!(kernels => {
                find_leaf(game, |root| Network::new(kernels, parameters, root), most_nodes, must_stop)
            }),
        }
    }

    /// The chance that each of `points` is the best of them, by the policy alone.
    pub(crate) fn policy(&self, game: &Game, points: &[Point]) -> Vec<f64> {
        let position = Position::new(game);
        let mut candidates: Vec<_> = points.iter().map(|&point| Candidate { point, logit: 0 }).collect();
        match &self.weights.network {
            None => Tuples::new(&position).rank(&position, &mut candidates),
            Some(parameters) => with_best_kernels!(kernels => {
                Network::new(kernels, parameters, &position).rank(&position, &mut candidates);
            }),
        }
        let odds = |candidate: &Candidate| (f64::from(candidate.logit) / 100.0).exp();
        let total: f64 = candidates.iter().map(odds).sum();
        candidates.iter().map(|candidate| odds(candidate) / total).collect()
    }
}
