//! The question put to a node, and the margins that follow from its depth.

use super::depth::{Depth, PLY};
use super::{Params, Score};
use crate::engine::eval::{Risk, centilog};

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
    /// Whether this is the first, reduced search of a move that came after others.
    pub is_late: bool,
}

/// What is known of a node before its moves are tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Prospects {
    /// How far the value has risen since the mover's last turn: whether it is "improving".
    pub trend: i32,
    /// How far the value is below alpha.
    pub deficit: i32,
    /// That of the value's [`Risk`].
    pub upside: i32,
    pub has_table_move: bool,
    pub faces_a_threat: bool,
}

impl SearchNode {
    /// This node's question as the other side meets it, after a move that has this `cost`.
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
            is_late: false,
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
    fn may_prune(self) -> bool {
        self.kind != Kind::Pv && !self.beta.is_forced()
    }

    /// How far above beta a node must be for reverse futility, whatever the threats.
    pub fn futility_margin(self, params: &Params, risk: Risk) -> i32 {
        /// Enough depth must get past any value.
        const LEAST_PER_PLY: i32 = 12;
        const GREATEST_LEAD: i32 = 500;
        let per_ply = params.futility_per_ply + params.futility_downside * risk.downside / 100;
        let lead = self.beta.above(Score::DRAW).clamp(-GREATEST_LEAD, GREATEST_LEAD);
        self.margin(params.futility_base, per_ply.max(LEAST_PER_PLY)) - params.futility_ahead * lead / 100
    }

    /// Razoring: whether the node is so far below alpha that only a VCF could save it.
    pub fn is_razored(self, params: &Params, guess: Score, risk: Risk) -> bool {
        let base = params.razor_base + params.razor_upside * risk.upside / 100;
        self.may_prune() && guess.plus(self.margin(base, params.razor_per_ply)) <= self.alpha
    }

    /// Whether a move is too late or too unlikely to try at this depth.
    pub fn prunes(self, params: &Params, tried: i32, policy_cost: i32, prospects: Prospects) -> bool {
        let most_moves = self.margin(
            params.moves_base,
            self.margin(params.moves_per_ply, params.moves_per_square),
        ) + params.moves_principal * i32::from(self.kind == Kind::Pv);
        let most_policy_cost = self.margin(params.policy_cost_base, params.policy_cost_per_ply);
        let hope = params.policy_cost_upside * prospects.upside - params.policy_cost_deficit * prospects.deficit;
        100 * tried >= most_moves + params.moves_improving * prospects.trend / 100
            || policy_cost > most_policy_cost + hope / 100
    }

    /// The late move reduction (LMR) of a move that has `tried` others before it.
    pub fn lmr(self, params: &Params, tried: i32, policy_cost: i32, prospects: Prospects) -> Depth {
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
        let outlook = (params.reduction_deficit * prospects.deficit - params.reduction_upside * prospects.upside) / 100
            + params.reduction_defence * i32::from(prospects.faces_a_threat)
            - params.reduction_table_move * i32::from(prospects.has_table_move)
            - params.reduction_second_move * i32::from(tried == 1);
        (late + params.reduction_policy_cost * excess / 100 + expectation + outlook).max(0)
    }

    /// What a late move's node loses in depth once it turns out to look good: the move looks bad.
    pub fn hindsight(self, params: &Params, guess: Score, risk: Risk) -> Depth {
        const GREATEST_LEAD: i32 = 300;
        if self.is_late && self.may_prune() && self.depth > 0 {
            let lead = guess.above(self.beta) - params.hindsight_downside * risk.downside / 100;
            params.reduction_hindsight * lead.clamp(0, GREATEST_LEAD) / 100
        } else {
            0
        }
    }

    /// The score to report for a search that has come to this one from the node's `value`. A cutoff comes from the
    /// first move that seems good enough, so its lead over beta is often luck. A shallow node tries few moves, so
    /// their failure is often bad luck.
    pub fn tempered(self, params: &Params, score: Score, value: Score) -> Score {
        const SHALLOW: Depth = 3 * PLY;
        if score <= self.alpha && self.depth < SHALLOW && !score.is_forced() {
            score.plus(value.min(self.alpha).above(score).max(0) * params.fail_low_doubt / 100)
        } else {
            self.doubting(score, params.fail_high_doubt)
        }
    }

    /// The `score` less this `percent` of any lead over beta.
    pub fn doubting(self, score: Score, percent: i32) -> Score {
        if score < self.beta || score.is_forced() || self.beta.is_forced() {
            score
        } else {
            score.minus(score.above(self.beta) * percent / 100)
        }
    }
}
