//! One node of the principal variation search.
//!
//! Forced results stay sound: no move is pruned until one is known that does not lose, and a
//! pruned node returns its estimate, never a win or a loss.

use super::fours::Scope;
use super::picker::{Pick, Picker};
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{Depth, PLY, Score, params};
use crate::eval::{Evaluator, centilog};
use crate::rules::Point;
use crate::threats::{Blocks, Threat, Verdict};

/// Beyond this many moves from the root, the search only evaluates.
const DEEPEST_PLY: usize = 120;

/// What a node is expected to turn out as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the best line, and in need of an exact score.
    Principal,
    /// One move will reach beta.
    Cut,
    /// No move will pass alpha.
    All,
}

/// The question put to a node.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: Score,
    pub beta: Score,
    pub depth: Depth,
    pub kind: Kind,
}

impl Node {
    /// The same question after a move that costs `depth`, from the other side.
    fn child(self, cost: Depth) -> Self {
        let kind = match self.kind {
            Kind::Principal => Kind::Principal,
            Kind::Cut => Kind::All,
            Kind::All => Kind::Cut,
        };
        Self { alpha: -self.beta, beta: -self.alpha, depth: self.depth - cost, kind }
    }

    /// Asks only whether a move that costs `depth` passes alpha.
    fn scout(self, cost: Depth) -> Self {
        Self { beta: self.alpha.plus(1), kind: Kind::All, ..self }.child(cost)
    }

    /// A base, and so much more for each ply of depth.
    fn margin(self, base: i32, per_ply: i32) -> i32 {
        base + per_ply * self.depth / PLY
    }

    /// Whether a move is too late or too unlikely to try at this depth.
    pub fn prunes(self, tried: i32, surprise: i32) -> bool {
        let most_moves =
            self.margin(params::moves_base(), self.margin(params::moves_per_ply(), params::moves_per_square()));
        100 * tried >= most_moves || surprise > self.most_surprise()
    }

    fn most_surprise(self) -> i32 {
        self.margin(params::surprise_base(), params::surprise_per_ply())
    }

    /// How much less deeply to look at a move that has `tried` others before it.
    pub fn reduction(self, tried: i32, surprise: i32) -> Depth {
        let log_depth = (centilog(self.depth.max(PLY) as u32) - centilog(PLY as u32)).max(0);
        let late = params::reduction_late() * log_depth * centilog(tried as u32 + 1) / 10_000;
        let unlikely = params::reduction_surprise() * (surprise.min(1_200) - params::reduction_free_surprise()) / 100;
        let expectation = match self.kind {
            Kind::Principal => -params::reduction_principal(),
            Kind::Cut => params::reduction_cut(),
            Kind::All => 0,
        };
        (late + unlikely + expectation).max(0)
    }
}

impl<E: Evaluator> Worker<'_, E> {
    /// The score of the position, or a bound on it if it lies outside the window.
    fn search(&mut self, node: Node) -> Score {
        let ply = self.ply();
        match self.position.verdict() {
            Verdict::Win { plies, .. } => return Score::win_in(ply + plies),
            Verdict::Draw => return Score::DRAW,
            Verdict::Forced(blocks) => return self.answer_four(node, blocks),
            Verdict::Open => {}
        }

        // Nothing found from here can be quicker than a result already known.
        if node.alpha >= Score::win_in(ply + 3) {
            return Score::win_in(ply + 3);
        } else if node.beta <= Score::loss_in(ply + 4) {
            return Score::loss_in(ply + 4);
        }

        let key = self.position.key();
        let known = self.shared.table.probe(key, ply);
        if let Some(entry) = known.filter(|entry| entry.settles(node.alpha, node.beta))
            && (entry.is_proof() || node.kind != Kind::Principal && entry.depth + params::table_slack() >= node.depth)
        {
            return entry.score;
        }

        let value = known.map_or_else(|| Score::estimate(self.evaluator.value(&self.position)), |entry| entry.value);
        if let Some(score) = self.settle_early(node, value, known) {
            return score;
        }

        let (score, best) = self.try_moves(node, known);
        if !self.stopped {
            let bound = match best {
                _ if score >= node.beta => Bound::Lower,
                None => Bound::Upper,
                Some(_) => Bound::Exact,
            };
            self.shared.table.store(key, ply, Entry { best, score, bound, depth: node.depth, value });
        }
        score
    }

    /// A forced block costs no depth, and is never pruned.
    fn answer_four(&mut self, mut node: Node, blocks: Blocks) -> Score {
        let mut best = Score::loss_in(self.ply() + 2);
        for block in blocks.into_iter().flatten() {
            self.play(block);
            best = best.max(-self.search(node.child(-params::block_extension())));
            self.position.undo();
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// The score of a node whose moves need no search: it lies at the horizon, or its value is
    /// far outside the window.
    fn settle_early(&mut self, node: Node, value: Score, known: Option<Entry>) -> Option<Score> {
        // An earlier search knows better than the evaluation, in the direction of its bound.
        let guess = known
            .filter(|entry| entry.settles(value, value) && (entry.is_proof() || !entry.score.is_forced()))
            .map_or(value, |entry| entry.score);
        let may_prune = node.kind != Kind::Principal && !node.beta.is_forced();
        let is_threatened = self.position.has(!self.position.mover(), Threat::OpenFour);
        let futility = node.margin(params::futility_base(), params::futility_per_ply())
            + i32::from(is_threatened) * params::futility_threatened();
        let horizon = -i32::from(is_threatened) * params::threatened_horizon();
        let is_leaf = node.depth <= horizon || self.ply() >= DEEPEST_PLY;
        let is_hopeless =
            may_prune && guess.plus(node.margin(params::razor_base(), params::razor_per_ply())) <= node.alpha;

        let bound = if is_leaf && guess >= node.beta || may_prune && guess.minus(futility) >= node.beta {
            Bound::Lower
        } else if is_leaf || is_hopeless {
            if let Some(win) = self.win_by_fours(Scope::Building, params::horizon_nodes() as u64) {
                return Some(win);
            }
            Bound::Exact
        } else {
            return None;
        };
        if known.is_none() {
            let entry = Entry { best: None, score: value, bound, depth: 0, value };
            self.shared.table.store(self.position.key(), self.ply(), entry);
        }
        Some(guess)
    }

    /// Searches the moves. Returns the best score, and its move if it passed alpha.
    fn try_moves(&mut self, mut node: Node, known: Option<Entry>) -> (Score, Option<Point>) {
        let defences = self.position.defences();
        // The moves that are never generated lose, as does having no legal move.
        let mut best_score = Score::loss_in(self.ply() + defences.as_ref().map_or(2, |d| d.plies));
        let mut best = None;
        let table_move = known.and_then(|entry| entry.best);
        let is_threatened = defences.is_some();
        let mut picker = Picker::new(&self.moves, table_move, defences.map(|d| d.points), node.most_surprise());
        let mut failed = [None; 8];
        let mut tried = 0;
        while best_score < node.beta && !self.stopped {
            let is_losing = best_score.is_loss();
            let Some(pick) = picker.next(&mut self.moves, &self.position, &mut self.evaluator, is_losing) else {
                break;
            };
            if !is_losing && node.prunes(tried, pick.surprise) {
                break;
            }
            let defends = is_threatened && !self.position.threats(pick.point)[self.position.mover()].is_four();
            let cost = PLY - i32::from(defends) * params::defence_extension();
            let score = self.try_move(node, pick, tried, cost);
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(pick.point));
            } else if let Some(slot) = failed.get_mut(tried as usize) {
                *slot = Some(pick.point);
            }
            tried += 1;
        }
        picker.finish(&mut self.moves);
        if let Some(best) = best {
            let amount = node.margin(params::history_base(), params::history_per_ply()).clamp(1, 200);
            self.moves.history.praise(&self.position, best, amount);
            failed.into_iter().flatten().for_each(|point| self.moves.history.credit(&self.position, point, -amount));
        }
        (best_score, best)
    }

    /// Searches a move that takes `cost` off the depth: the first in full, and the others in full
    /// only if they look better.
    pub(super) fn try_move(&mut self, node: Node, pick: Pick, tried: i32, cost: Depth) -> Score {
        self.play(pick.point);
        let score = if tried == 0 {
            -self.search(node.child(cost))
        } else {
            let reduction = node.reduction(tried, pick.surprise);
            let mut score = -self.search(node.scout(cost + reduction));
            if score > node.alpha && reduction > 0 && node.depth > cost {
                score = -self.search(node.scout(cost));
            }
            if score > node.alpha && score < node.beta {
                score = -self.search(node.child(cost));
            }
            score
        };
        self.position.undo();
        score
    }
}
