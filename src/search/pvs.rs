//! The principal variation search (PVS).
//!
//! Forced results stay sound: no move is pruned until one is known that does not lose, and a
//! pruned node returns its estimate, never a win or a loss.

use super::Score;
use super::depth::{Depth, PLY};
use super::node::{Kind, Node};
use super::picker::{Pick, Picker};
use super::tt::{Bound, Entry};
use super::vcf::Scope;
use super::worker::Worker;
use crate::eval::Evaluator;
use crate::rules::Point;
use crate::threats::{Blocks, Threat, Verdict};

/// Beyond this many moves from the root, the search only evaluates.
const DEEPEST_PLY: usize = 120;
/// How many of the moves tried before the best lose standing in the history.
const MOST_PENALISED: usize = 8;

/// The largest rise or fall of the value that counts as a trend.
const STEEPEST_TREND: i32 = 200;
/// A node whose alpha is below this is asked for a proof of its loss, not for an estimate.
const HOPELESS: i32 = -3_000;

/// How a node stands before its moves are searched.
#[derive(Clone, Copy)]
struct Standing {
    /// The evaluation, corrected.
    value: Score,
    /// That, or what an earlier search knows better.
    guess: Score,
    /// How far the value has risen since the mover's last turn.
    trend: i32,
}

/// What becomes of the table's move.
#[derive(Clone, Copy)]
enum First {
    Plain(Option<Point>),
    Extended(Option<Point>),
    Excluded(Option<Point>),
}

/// How the other moves compare with the table's.
enum Rivalry {
    Singular,
    /// One of them reaches beta too.
    MultiCut(Score),
}

impl<E: Evaluator> Worker<'_, E> {
    /// The score of the position, or a bound on it if it lies outside the window.
    fn search(&mut self, mut node: Node) -> Score {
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
        let known = self.shared.tt.probe(key, ply);
        if let Some(entry) = known.filter(|entry| entry.settles(node.alpha, node.beta))
            && (entry.is_proof() || node.kind != Kind::Pv && entry.depth + self.params.table_slack >= node.depth)
        {
            return entry.score;
        }

        let value = known.map_or_else(|| Score::estimate(self.evaluator.value(&self.position)), |entry| entry.value);
        let standing = self.standing(value, known);
        if let Some(score) = self.settle_early(node, value, standing, known).or_else(|| self.probcut(node, standing)) {
            return score;
        }

        let table_move = known.and_then(|entry| entry.best);
        if table_move.is_none() && node.kind != Kind::All && node.depth > 3 * PLY {
            node.depth -= self.params.reduction_no_move;
        }
        let first = match known.and_then(|entry| self.best_of_the_others(node, standing, entry)) {
            Some(Rivalry::Singular) => First::Extended(table_move),
            Some(Rivalry::MultiCut(score)) => return score,
            None => First::Plain(table_move),
        };
        let (score, best) = self.try_moves(node, standing, first);
        if !self.stopped {
            let bound = match best {
                _ if score >= node.beta => Bound::Lower,
                None => Bound::Upper,
                Some(_) => Bound::Exact,
            };
            let entry = Entry { best, score, bound, depth: node.depth, value };
            if entry.settles(standing.value, standing.value) {
                self.corrections.update(&self.position, score.above(value), node.depth);
            }
            self.shared.tt.store(key, ply, entry);
        }
        score
    }

    fn standing(&mut self, value: Score, known: Option<Entry>) -> Standing {
        let (ply, value) = (self.ply(), self.corrections.corrected(&self.params, &self.position, value));
        self.values[ply] = Some(value);
        let earlier = ply.checked_sub(2).and_then(|earlier| self.values[earlier]);
        Standing {
            value,
            guess: known.and_then(|entry| entry.improves_on(value)).unwrap_or(value),
            trend: earlier.map_or(0, |earlier| value.above(earlier).clamp(-STEEPEST_TREND, STEEPEST_TREND)),
        }
    }

    /// The score of a node that a shallower search finds far above beta.
    fn probcut(&mut self, node: Node, standing: Standing) -> Option<Score> {
        if !node.may_prune() || node.depth < self.params.probcut_depth || standing.guess < node.beta {
            return None;
        }
        let beta = node.beta.plus(self.params.probcut_margin);
        let depth = node.depth - self.params.probcut_reduction;
        let score = self.search(Node { alpha: beta.minus(1), beta, depth, kind: Kind::Cut });
        (score >= beta).then(|| if score.is_forced() { score } else { score.minus(self.params.probcut_margin) })
    }

    /// Searches the moves other than the table's to half the depth, if that one looks good enough.
    fn best_of_the_others(&mut self, node: Node, standing: Standing, entry: Entry) -> Option<Rivalry> {
        let is_trusted = entry.bound != Bound::Upper && !entry.score.is_forced() && entry.depth + 3 * PLY >= node.depth;
        entry.best.filter(|_| node.depth >= self.params.singular_depth && is_trusted)?;
        let beta = entry.score.minus(self.params.singular_margin);
        let others = Node { alpha: beta.minus(1), beta, depth: node.depth / 2, kind: Kind::All };
        let (score, _) = self.try_moves(others, standing, First::Excluded(entry.best));
        if score < beta {
            Some(Rivalry::Singular)
        } else {
            (node.may_prune() && score >= node.beta).then_some(Rivalry::MultiCut(score))
        }
    }

    /// A forced block costs no depth, and is never pruned.
    fn answer_four(&mut self, mut node: Node, blocks: Blocks) -> Score {
        let ply = self.ply();
        self.values[ply] = ply.checked_sub(2).and_then(|earlier| self.values[earlier]);
        let mut best = Score::loss_in(ply + 2);
        for block in blocks.into_iter().flatten() {
            self.play(block);
            best = best.max(-self.search(node.child(-self.params.block_extension)));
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
    fn settle_early(&mut self, node: Node, value: Score, standing: Standing, known: Option<Entry>) -> Option<Score> {
        let guess = standing.guess;
        let is_leaf = self.is_leaf(node);
        let stands_pat = is_leaf && guess >= node.beta;
        let bound = if stands_pat || self.is_reverse_futile(node, standing) {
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
            let entry = Entry { best: None, score: standing.value, bound, depth: 0, value };
            self.shared.tt.store(self.position.key(), self.ply(), entry);
        }
        Some(guess)
    }

    /// Whether the opponent is about to make an open four.
    fn is_threatened(&self) -> bool {
        self.position.has(!self.position.mover(), Threat::OpenFour)
    }

    fn is_leaf(&self, node: Node) -> bool {
        let horizon = if self.is_threatened() { -self.params.threatened_horizon } else { 0 };
        node.depth <= horizon || self.ply() >= DEEPEST_PLY
    }

    /// Reverse futility: whether the node is so far above beta that no search would bring it back.
    fn is_reverse_futile(&self, node: Node, Standing { guess, trend, .. }: Standing) -> bool {
        let danger = if self.is_threatened() { self.params.futility_threatened } else { 0 };
        let margin = node.margin(self.params.futility_base, self.params.futility_per_ply) + danger
            - self.params.futility_improving * trend / 100;
        node.may_prune() && guess.minus(margin) >= node.beta
    }

    /// Searches the moves. Returns the best score, and its move if it passed alpha.
    fn try_moves(&mut self, mut node: Node, standing: Standing, first: First) -> (Score, Option<Point>) {
        let defences = self.position.defences();
        // The moves that are never generated lose, as does having no legal move.
        let mut best_score = Score::loss_in(self.ply() + defences.as_ref().map_or(2, |d| d.plies));
        let mut best = None;
        let (First::Plain(table_move) | First::Extended(table_move) | First::Excluded(table_move)) = first;
        let is_threatened = defences.is_some();
        let mut picker =
            Picker::new(&self.moves, table_move, defences.map(|d| d.points), node.most_surprise(&self.params));
        let mut failed = [None; MOST_PENALISED];
        let mut tried = 0;
        while best_score < node.beta && !self.stopped {
            let is_losing = best_score.is_loss();
            let Some(pick) = picker.next(&self.params, &mut self.moves, &self.position, &mut self.evaluator, is_losing)
            else {
                break;
            };
            let is_first = Some(pick.point) == table_move;
            if is_first && matches!(first, First::Excluded(_)) {
                continue;
            }
            if !is_losing && node.prunes(&self.params, tried, pick.surprise, standing.trend) {
                break;
            } else if is_losing
                && !is_threatened
                && tried >= self.params.losing_moves
                && node.alpha > Score::estimate(HOPELESS)
            {
                best_score = Score::WORST_ESTIMATE;
                break;
            }
            let threat = self.position.threats(pick.point)[self.position.mover()];
            let mut cost = PLY
                + match (is_threatened, threat.is_four()) {
                    (true, true) if threat == Threat::Four => self.params.delay_reduction,
                    (true, false) => -self.params.defence_extension,
                    (false, false) if threat >= Threat::Three => -self.params.attack_extension,
                    _ => 0,
                };
            if is_first && matches!(first, First::Extended(_)) {
                cost -= self.params.singular_extension;
            }
            if best.is_some() && node.depth > 2 * PLY {
                cost += self.params.reduction_raised_alpha;
            }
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
            let bonus = node.margin(self.params.history_base, self.params.history_per_ply);
            self.moves.history.update(&self.params, &self.position, best, failed.into_iter().flatten(), bonus);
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
            let reduction = node.lmr(&self.params, tried, pick.surprise);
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
