//! The principal variation search (PVS).
//!
//! Forced results stay sound: no move is pruned until one is known that does not lose, and a
//! pruned node returns its estimate, never a win or a loss.

use super::Score;
use super::depth::{Depth, PLY};
use super::node::{Kind, SearchNode};
use super::picker::{MovePicker, Pick};
use super::tt::{Bound, Entry};
use super::vcf::Scope;
use super::worker::Worker;
use crate::eval::Evaluator;
use crate::rules::Point;
use crate::threats::{Blocks, StaticResult, Threat};

/// Beyond this many moves from the root, the search only evaluates.
const DEEPEST_PLY: usize = 120;
/// How many of the moves tried before the best lose standing in the history.
const MOST_PENALISED: usize = 8;
/// The largest rise or fall of the value that counts as a trend.
const STEEPEST_TREND: i32 = 200;

impl<E: Evaluator> Worker<'_, E> {
    /// The score of the position, or a bound on it if it lies outside the window.
    fn search(&mut self, mut node: SearchNode) -> Score {
        let ply = self.ply();
        match self.position.static_result() {
            StaticResult::Win { plies, .. } => return Score::win_in(ply + plies),
            StaticResult::Draw => return Score::DRAW,
            StaticResult::Forced(blocks) => return self.answer_four(node, blocks),
            StaticResult::Open => {}
        }

        // Nothing found from here can be quicker than a result already known.
        if node.alpha >= Score::win_in(ply + 3) {
            return Score::win_in(ply + 3);
        } else if node.beta <= Score::loss_in(ply + 4) {
            return Score::loss_in(ply + 4);
        }

        let key = self.position.key();
        let known = self.shared.tables.tt.probe(key, ply);
        if let Some(entry) = known.filter(|entry| entry.settles(node.alpha, node.beta))
            && (entry.is_proof() || node.kind != Kind::Pv && entry.depth + self.params.table_slack >= node.depth)
        {
            return entry.score;
        }

        let value = known.map_or_else(
            || Score::estimate(self.evaluator.value(&self.position)),
            |entry| entry.value,
        );
        self.values[ply] = Some(value);
        if let Some(score) = self.settle_early(node, value, known) {
            return score;
        }

        // Internal iterative reduction: without a move to try first, a full search would be wasted.
        if known.is_none_or(|entry| entry.best.is_none()) && node.kind != Kind::All && node.depth > 3 * PLY {
            node.depth -= self.params.reduction_no_move;
        }
        let (score, best) = self.try_moves(node, known);
        if !self.stopped {
            let bound = match best {
                _ if score >= node.beta => Bound::Lower,
                None => Bound::Upper,
                Some(_) => Bound::Exact,
            };
            self.shared.tables.tt.store(
                key,
                ply,
                Entry {
                    best,
                    score,
                    bound,
                    depth: node.depth,
                    value,
                },
            );
        }
        score
    }

    /// A forced block costs no depth, and is never pruned.
    fn answer_four(&mut self, mut node: SearchNode, blocks: Blocks) -> Score {
        let ply = self.ply();
        self.values[ply] = ply.checked_sub(2).and_then(|earlier| self.values[earlier]);
        let mut best = Score::loss_in(ply + 2);
        for block in blocks.into_iter().flatten() {
            self.play(block);
            let score = -self.search(node.child(-self.params.block_extension));
            self.position.undo();
            if score > node.alpha && !self.stopped {
                self.record_any_win(block, score);
            }
            best = best.max(score);
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
        }
        best
    }

    /// The score of a node whose moves need no search: it lies at the horizon, or its value is
    /// far outside the window.
    fn settle_early(&mut self, node: SearchNode, value: Score, known: Option<Entry>) -> Option<Score> {
        let guess = known.and_then(|entry| entry.improves_on(value)).unwrap_or(value);
        let is_leaf = self.is_leaf(node);
        let stands_pat = is_leaf && guess >= node.beta;
        let bound = if stands_pat || self.is_reverse_futile(node, guess) {
            Bound::Lower
        } else if is_leaf || node.is_razored(&self.params, guess) {
            if let Some(win) = self.vcf(Scope::Building, self.params.horizon_nodes as u64) {
                return Some(win);
            }
            Bound::Exact
        } else {
            return None;
        };
        if known.is_none() {
            let entry = Entry {
                best: None,
                score: value,
                bound,
                depth: 0,
                value,
            };
            self.shared.tables.tt.store(self.position.key(), self.ply(), entry);
        }
        Some(guess)
    }

    /// Whether the opponent is about to make an open four.
    fn is_threatened(&self) -> bool {
        self.position.has(!self.position.mover(), Threat::OpenFour)
    }

    /// How far the value has risen since the mover's last turn: whether it is "improving".
    fn trend(&self) -> i32 {
        let earlier = self.ply().checked_sub(2).and_then(|earlier| self.values[earlier]);
        self.values[self.ply()].zip(earlier).map_or(0, |(value, earlier)| {
            value.above(earlier).clamp(-STEEPEST_TREND, STEEPEST_TREND)
        })
    }

    fn is_leaf(&self, node: SearchNode) -> bool {
        let horizon = if self.is_threatened() {
            -self.params.threatened_horizon
        } else {
            0
        };
        node.depth <= horizon || self.ply() >= DEEPEST_PLY
    }

    /// Reverse futility: whether the node is so far above beta that no search would bring it back.
    fn is_reverse_futile(&self, node: SearchNode, guess: Score) -> bool {
        let danger = if self.is_threatened() {
            self.params.futility_threatened
        } else {
            0
        };
        let margin = node.margin(self.params.futility_base, self.params.futility_per_ply) + danger
            - self.params.futility_improving * self.trend() / 100;
        node.may_prune() && guess.minus(margin) >= node.beta
    }

    /// Searches the moves. Returns the best score, and its move if it passed alpha.
    fn try_moves(&mut self, mut node: SearchNode, known: Option<Entry>) -> (Score, Option<Point>) {
        let defences = self.position.defences();
        // The moves that are never generated lose, as does having no legal move.
        let mut best_score = Score::loss_in(self.ply() + defences.as_ref().map_or(2, |d| d.plies));
        let mut best = None;
        let table_move = known.and_then(|entry| entry.best);
        let faces_a_threat = defences.is_some();
        let mut picker = MovePicker::new(
            &self.moves,
            table_move,
            defences.map(|d| d.points),
            node.most_policy_cost(&self.params),
        );
        let mut failed = [None; MOST_PENALISED];
        let mut tried = 0;
        let trend = self.trend();
        while best_score < node.beta && !self.stopped {
            let is_losing = best_score.is_loss();
            let Some(pick) = picker.next(
                &self.params,
                &mut self.moves,
                &self.position,
                &mut self.evaluator,
                is_losing,
            ) else {
                break;
            };
            if !is_losing && node.prunes(&self.params, tried, pick.policy_cost, trend) {
                break;
            }
            let reduction = if best.is_some() && node.depth > 2 * PLY {
                self.params.reduction_raised_alpha
            } else {
                0
            };
            let cost = PLY - self.extension(pick.point, faces_a_threat) + reduction;
            let score = self.try_move(node, pick, tried, cost);
            best_score = best_score.max(score);
            if score > node.alpha {
                node.alpha = score;
                best = Some(pick.point);
            } else if let Some(slot) = failed.get_mut(tried as usize) {
                *slot = Some(pick.point);
            }
            tried += 1;
        }
        picker.finish(&mut self.moves);
        if let Some(best) = best
            && !self.stopped
        {
            self.record_any_win(best, best_score);
            let bonus = node.margin(self.params.history_base, self.params.history_per_ply);
            self.moves
                .history
                .update(&self.params, &self.position, best, failed.into_iter().flatten(), bonus);
        }
        (best_score, best)
    }

    /// What a move gives back of its ply. A bare four that only puts off a defence costs more.
    fn extension(&self, point: Point, faces_a_threat: bool) -> Depth {
        match self.position.threats(point)[self.position.mover()] {
            Threat::Four if faces_a_threat => -self.params.delay_reduction,
            threat if threat.is_four() => 0,
            _ if faces_a_threat => self.params.defence_extension,
            threat if threat >= Threat::Three => self.params.attack_extension,
            _ => 0,
        }
    }

    /// Searches a move that takes `cost` off the depth: the first in full, and the others in full
    /// only if they look better.
    pub(super) fn try_move(&mut self, node: SearchNode, pick: Pick, tried: i32, cost: Depth) -> Score {
        self.play(pick.point);
        let score = if tried == 0 {
            -self.search(node.child(cost))
        } else {
            let reduction = node.lmr(&self.params, tried, pick.policy_cost);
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
