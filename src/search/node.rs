//! The question put to a node, and the margins that follow from its depth.

use super::depth::{Depth, PLY};
use super::{Params, Score};
use crate::eval::centilog;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the best line, and in need of an exact score.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub(super) struct SearchNode {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub kind: Kind,
}

impl SearchNode {
    /// The same question after a move that costs `depth`, from the other side.
    pub fn child(self, cost: Depth) -> Self {
        let kind = match self.kind {
            Kind::Pv => Kind::Pv,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth: self.depth - cost,
            kind,
        }
    }

    /// Asks only whether a move that costs `depth` passes alpha.
    pub fn scout(self, cost: Depth) -> Self {
        Self {
            beta: self.alpha.plus(1),
            kind: Kind::All,
            ..self
        }
        .child(cost)
    }

    /// A `base`, and `per_ply` more for each ply of depth.
    pub fn margin(self, base: i32, per_ply: i32) -> i32 {
        base + per_ply * self.depth / PLY
    }

    /// Whether an estimate may stand in for a search.
    pub fn may_prune(self) -> bool {
        self.kind != Kind::Pv && !self.beta.is_forced()
    }

    /// Razoring: whether the node is so far below alpha that only a VCF could save it.
    pub fn is_razored(self, params: &Params, guess: Score) -> bool {
        self.may_prune() && guess.plus(self.margin(params.razor_base, params.razor_per_ply)) <= self.alpha
    }

    /// Whether a move is too late or too unlikely to try at this depth.
    pub fn prunes(self, params: &Params, tried: i32, policy_cost: i32, trend: i32) -> bool {
        let most_moves = self.margin(
            params.moves_base,
            self.margin(params.moves_per_ply, params.moves_per_square),
        );
        100 * tried >= most_moves + params.moves_improving * trend / 100 || policy_cost > self.most_policy_cost(params)
    }

    pub fn most_policy_cost(self, params: &Params) -> i32 {
        self.margin(params.policy_cost_base, params.policy_cost_per_ply)
    }

    /// The late move reduction (LMR) of a move that has `tried` others before it.
    pub fn lmr(self, params: &Params, tried: i32, policy_cost: i32) -> Depth {
        /// Beyond this the policy's small probabilities are noise.
        const GREATEST_POLICY_COST: i32 = 1_200;
        let log_depth = (centilog(self.depth.max(PLY) as u32) - centilog(PLY as u32)).max(0);
        let late = params.reduction_late * log_depth * centilog(tried as u32 + 1) / (100 * 100);
        let excess = policy_cost.min(GREATEST_POLICY_COST) - params.reduction_free_policy_cost;
        let expectation = match self.kind {
            Kind::Pv => -params.reduction_principal,
            Kind::Cut => params.reduction_cut,
            Kind::All => 0,
        };
        (late + params.reduction_policy_cost * excess / 100 + expectation).max(0)
    }
}
