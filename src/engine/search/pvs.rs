//! The principal variation search (PVS).
//!
//! Forced results stay sound: no move is pruned until one is known that does not lose, and a
//! pruned node returns its estimate, never a win or a loss.

use super::Score;
use super::depth::{Depth, PLY};
use super::node::{Kind, Prospects, SearchNode};
use super::picker::{MovePicker, Pick};
use super::tt::{Bound, Entry};
use super::worker::{DEEPEST_PLY, Worker};
use crate::engine::eval::{Evaluator, Risk};
use crate::engine::threats::{Blocks, StaticResult, Threat};
use crate::rules::Point;

/// How many of the moves tried before the best lose standing in the history.
const MOST_PENALISED: usize = 8;
/// The largest rise or fall of the value that counts as a trend.
const STEEPEST_TREND: i32 = 200;
/// The least and the most that a value counts as lying below alpha.
const DEFICITS: [i32; 2] = [-260, 220];
/// What the margin of reverse futility gains on the principal variation.
const PV_CAUTION: i32 = 80;
/// A score below this is all but lost.
const HOPELESS: i32 = -600;
/// A reduced search that passes alpha by more than the first earns depth, up to the second; by less, it loses some.
const RESEARCH_LEADS: [i32; 2] = [30, 100];
/// Every move takes some depth.
const LEAST_COST: Depth = 10;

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

        let known = self.probe();
        if let Some(entry) = known.filter(|&entry| self.settles(node, entry)) {
            return entry.score;
        }

        let entry = known.unwrap_or_else(|| self.evaluate());
        let value = Score::estimate(entry.value.above(Score::DRAW) + self.correction.of(&self.position));
        self.values[ply] = Some(value);
        let guess = entry.improves_on(value).unwrap_or(value);
        node.depth -= node.hindsight(&self.params, guess, entry.risk);
        let needs_no_moves = self.needs_no_moves(node, guess, entry.risk);

        // The value leaves out the wins by fours, which a guess that reaches beta can do without.
        let needs_vcf = entry.awaits_vcf() && !(needs_no_moves && guess >= node.beta);
        if needs_vcf && let Some(win) = self.horizon_vcf() {
            return win;
        }
        if !needs_no_moves {
            return self.expand(node, entry, value);
        }
        if known.is_none() || needs_vcf {
            let bound = if needs_vcf { Bound::Exact } else { Bound::Lower };
            self.store(Entry { bound, ..entry });
        }
        if self.is_leaf(node) {
            node.doubting(guess, self.params.leaf_doubt)
        } else {
            guess
        }
    }

    /// Searches the moves of a position that has the corrected `value`, and learns from the result.
    fn expand(&mut self, mut node: SearchNode, known: Entry, value: Score) -> Score {
        // Internal iterative reduction: without a move to try first, a full search would be wasted.
        if known.best.is_none() && node.kind != Kind::All && node.depth > 3 * PLY {
            node.depth -= self.params.reduction_no_move;
        }
        let (score, best) = self.try_moves(node, known, value);
        let score = node.tempered(&self.params, score, value);
        if self.stopped {
            return score;
        }
        let bound = match best {
            _ if score >= node.beta => Bound::Lower,
            None => Bound::Upper,
            Some(_) => Bound::Exact,
        };
        let entry = Entry {
            best,
            score,
            bound,
            depth: node.depth,
            ..known
        };
        self.store(entry);
        if entry.settles(value, value) {
            let weight = 100 + self.params.correction_fail_low * i32::from(bound == Bound::Upper);
            let percent = (PLY + node.depth.clamp(0, 5 * PLY)) * weight / (4 * PLY);
            self.correction
                .update(&self.params, &self.position, score.above(value), percent);
        }
        score
    }

    /// Whether an entry of the table answers the node.
    fn settles(&self, node: SearchNode, entry: Entry) -> bool {
        let bias = self.params.table_slack_bias;
        let slack = self.params.table_slack + if entry.score >= node.beta { -bias } else { bias };
        let is_deep_enough = node.kind != Kind::Pv && entry.is_searched() && entry.depth + slack >= node.depth;
        entry.settles(node.alpha, node.beta) && (entry.is_proof() || is_deep_enough)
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

    /// Whether the node lies at the horizon, or its value is far outside the window.
    fn needs_no_moves(&self, node: SearchNode, guess: Score, risk: Risk) -> bool {
        self.is_leaf(node) || self.is_reverse_futile(node, guess, risk) || node.is_razored(&self.params, guess, risk)
    }

    /// Whether the opponent is about to make an open four.
    fn is_threatened(&self) -> bool {
        self.position.has(!self.position.mover(), Threat::OpenFour)
    }

    /// How far the value has risen since the mover's last turn.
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
            self.params.horizon
        };
        node.depth <= horizon || self.ply() >= DEEPEST_PLY
    }

    /// Reverse futility: whether the node is so far above beta that no search would bring it back.
    fn is_reverse_futile(&self, node: SearchNode, guess: Score, risk: Risk) -> bool {
        let danger = if self.is_threatened() {
            Some(self.params.futility_threatened)
        } else if self.position.has(!self.position.mover(), Threat::FourThree) {
            Some(self.params.futility_four_three)
        } else {
            None
        };
        // A side that is all but lost must show its answer to a threat, or the win is never proved.
        if danger.is_some() && node.beta < Score::estimate(HOPELESS) {
            return false;
        }
        let improvement = self.params.futility_improving * self.trend() / 100;
        let margin = node.futility_margin(&self.params, risk) + danger.unwrap_or(0) - improvement;
        let caution = if node.kind == Kind::Pv { PV_CAUTION } else { 0 };
        !node.beta.is_forced() && guess.minus(margin.max(0) + caution) >= node.beta
    }

    /// Searches the moves. Returns the best score, and its move if it passed alpha.
    fn try_moves(&mut self, mut node: SearchNode, known: Entry, value: Score) -> (Score, Option<Point>) {
        let defences = self.position.defences();
        // The moves that are never generated lose, as does having no legal move.
        let mut best_score = Score::loss_in(self.ply() + defences.as_ref().map_or(2, |d| d.plies));
        let mut best = None;
        let faces_a_threat = defences.is_some();
        let mut picker = MovePicker::new(&self.moves, known.best, defences.map(|d| d.points));
        let mut failed = [None; MOST_PENALISED];
        let mut tried = 0;
        let deficit = if node.alpha.is_forced() {
            0
        } else {
            node.alpha.above(value)
        };
        let prospects = Prospects {
            trend: self.trend(),
            deficit: deficit.clamp(DEFICITS[0], DEFICITS[1]),
            upside: known.risk.upside,
            has_table_move: known.best.is_some(),
            faces_a_threat,
        };
        while best_score < node.beta && !self.stopped {
            let is_losing = best_score.is_loss();
            let Some(pick) = self.next_pick(&mut picker, is_losing) else {
                break;
            };
            if !is_losing && node.prunes(&self.params, tried, pick.policy_cost, prospects) {
                break;
            }
            let reduction = if best.is_some() && node.depth > 2 * PLY {
                self.params.reduction_raised_alpha
            } else {
                0
            };
            let trust = self.params.table_move_extension * i32::from(Some(pick.point) == known.best);
            let cost = (PLY - self.extension(pick.point, faces_a_threat) - trust + reduction).max(LEAST_COST);
            let score = self.try_move(node, pick, tried, cost, prospects);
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

    /// What a move gives back of its ply. One that builds no attack and answers no threat costs more.
    fn extension(&self, point: Point, faces_a_threat: bool) -> Depth {
        match self.position.threats(point)[self.position.mover()] {
            Threat::Four if faces_a_threat => -self.params.delay_reduction,
            Threat::Four => -self.params.idle_reduction,
            Threat::FourPlus if !faces_a_threat => self.params.building_extension,
            threat if threat.is_four() => 0,
            _ if faces_a_threat => self.params.defence_extension,
            threat if threat >= Threat::Three => self.params.attack_extension,
            _ => -self.params.idle_reduction,
        }
    }

    /// Searches a move that takes `cost` off the depth: the first in full, and the others in full
    /// only if they look better.
    pub(super) fn try_move(
        &mut self,
        node: SearchNode,
        pick: Pick,
        tried: i32,
        cost: Depth,
        prospects: Prospects,
    ) -> Score {
        self.play(pick.point);
        let score = if tried == 0 {
            -self.search(node.child(cost))
        } else {
            let reduction = node.lmr(&self.params, tried, pick.policy_cost, prospects);
            let score = self.scout(node, cost, reduction);
            if score > node.alpha && score < node.beta {
                -self.search(node.child(cost))
            } else {
                score
            }
        };
        self.position.undo();
        score
    }

    /// Asks whether the move just made passes alpha: with this `reduction`, and again without it if it comes near.
    fn scout(&mut self, node: SearchNode, mut cost: Depth, reduction: Depth) -> Score {
        let is_reduced = reduction > 0 && node.depth > cost;
        let alpha = match node.alpha.value() {
            Some(alpha) if is_reduced => Score::estimate(alpha - self.params.research_slack),
            _ => node.alpha,
        };
        let score = -self.search(SearchNode {
            is_late: true,
            ..SearchNode { alpha, ..node }.scout(cost + reduction)
        });
        if score <= alpha || !is_reduced {
            return score;
        }
        if !score.is_forced() {
            let lead = score.above(node.alpha).min(RESEARCH_LEADS[1]) - RESEARCH_LEADS[0];
            cost = (cost - self.params.research_extension * lead / 100).max(LEAST_COST);
        }
        -self.search(node.scout(cost))
    }
}
