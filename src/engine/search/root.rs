//! Iterative deepening over the moves at the root.

use std::cmp::Reverse;

use super::depth::{Depth, PLY};
use super::mate::MateSearch;
use super::node::{Kind, Prospects, SearchNode};
use super::picker::Pick;
use super::root_moves::{RootMove, even_out, root_moves};
use super::tt::Entry;
use super::vcf::Scope;
use super::worker::Worker;
use super::{Pv, Report, Score};
use crate::engine::eval::Evaluator;
use crate::engine::threats::{StaticResult, Threat};
use crate::rules::Point;

const DEEPEST: u32 = (Entry::DEEPEST / PLY) as u32;
/// How many more iterations are spent looking for a quicker win, or a slower loss.
const ITERATIONS_AFTER_PROOF: u32 = 3;

pub(super) struct Root<'a, E> {
    worker: Worker<'a, E>,
    /// Best first.
    moves: Vec<RootMove>,
    lines: usize,
    mate: MateSearch,
}

impl<'a, E: Evaluator> Root<'a, E> {
    pub fn new(mut worker: Worker<'a, E>) -> Self {
        let task = worker.shared.task;
        let moves = root_moves(task, &worker.position, &mut worker.evaluator);
        Self {
            lines: task.lines.clamp(1, moves.len()),
            worker,
            moves,
            mate: MateSearch::default(),
        }
    }

    /// Deepens the search until the budget or the position says stop.
    pub async fn lead(&mut self, on_depth: &mut dyn FnMut(&Report)) -> Report {
        let budget = self.worker.shared.task.budget;
        let mut depth = 0;
        let mut agreeing = 0;
        let mut proved = 0;
        let mut finished_lines = Vec::new();
        self.take_head_start();
        for next in self.iterations(budget.depth.unwrap_or(DEEPEST)) {
            let last_move = self.moves[0].pick.point;
            let last_score = self.moves[0].score;
            // A new proof is told at once, where no other line waits for this depth.
            if !self.look_for_mate().await || self.lines > 1 {
                self.search_lines(next).await;
            }
            if self.worker.stopped {
                // Half a depth can only improve one line, but it leaves several incomparable.
                let report = self.report(depth);
                return if self.lines > 1 {
                    Report {
                        lines: finished_lines,
                        ..report
                    }
                } else {
                    report
                };
            }
            self.worker.may_stop = true;
            let mut report = self.report(depth);
            // An iteration may finish two depths, and a caller may be waiting for either.
            while depth < (next / PLY) as u32 {
                depth += 1;
                report.depth = depth;
                report.seldepth = report.seldepth.max(depth as usize);
                on_depth(&report);
            }
            agreeing = if report.best() == last_move { agreeing + 1 } else { 0 };
            proved += u32::from(report.lines.iter().all(|line| line.score.is_forced()));
            let fall = last_score.map_or(0, |last| last.above(report.score()));
            let is_decided = proved > ITERATIONS_AFTER_PROOF || self.has_no_choice(depth);
            if is_decided || self.worker.stopped || !budget.allows_another_depth(agreeing, fall) {
                break;
            }
            finished_lines = report.lines;
        }
        self.report(depth)
    }

    /// Fills the table for the leading thread until that is done.
    pub async fn assist(&mut self, helper: usize) {
        self.worker.may_stop = true;
        for depth in self.iterations(DEEPEST - 1) {
            self.look_for_mate().await;
            // Searching between the leader's depths keeps the threads from doing the same work.
            self.search_lines(depth + [0, 75, 40, 110][helper % 4]).await;
            if self.worker.stopped {
                break;
            }
        }
        self.worker.check_in();
    }

    /// The depth of each iteration, from one ply to exactly this number of `plies`.
    fn iterations(&self, plies: u32) -> impl Iterator<Item = Depth> + use<E> {
        let last = plies.clamp(1, DEEPEST) as Depth * PLY;
        let step = self.worker.params.iteration as usize;
        (PLY..last).step_by(step).chain([last])
    }

    /// Whether thinking on cannot change the move.
    fn has_no_choice(&self, depth: u32) -> bool {
        let standing = self.moves.iter().filter(|root_move| !root_move.is_refuted()).count();
        self.worker.shared.task.only_move_matters && (self.moves.len() == 1 || depth > 3 && standing == 1)
    }

    /// A complete search of fours is cheap here, and finds wins far beyond the horizon. It
    /// leaves them in the tables.
    fn look_for_vcf(&mut self) {
        let budget = self.worker.shared.task.budget;
        // It cannot be interrupted, so it gets about a tenth of the budget on a slow machine.
        let affordable = [
            budget.nodes.map(|nodes| nodes / 10),
            budget.limit.map(|time| time.as_micros() as u64 / 8),
        ];
        let nodes = affordable
            .into_iter()
            .flatten()
            .fold(self.worker.params.root_four_nodes as u64, u64::min);
        if self.worker.vcf(Scope::Connected, nodes).is_none() {
            self.worker.vcf(Scope::All, nodes);
        }
    }

    /// Starts from what is known without a search: a plain win, a win that has been proved, or the
    /// move in the table.
    fn take_head_start(&mut self) {
        let result = self.worker.position.static_result();
        if result == StaticResult::Open {
            self.look_for_vcf();
        }
        let proved = self.worker.recorded_win();
        let win = match (result, proved) {
            (StaticResult::Win { plies, .. }, _) => Some(Score::win_in(plies)),
            (_, Some((_, score))) => Some(score),
            (StaticResult::Open, None) => None,
            (StaticResult::Forced(_) | StaticResult::Draw, None) => return,
        };
        if let Some(first) = self.worker.expected_move() {
            self.put_first(first, win);
        }
    }

    /// Gives the mate search its turn. A loss that it proves is left in the tables. A win comes first, and it
    /// returns whether there is a new one.
    async fn look_for_mate(&mut self) -> bool {
        let Some(score) = self.moves[0].score.filter(|score| !score.is_forced()) else {
            return false;
        };
        let mut pauses = 0;
        self.mate.catch_up(&mut self.worker, score);
        while self.worker.resume(pauses).await {
            pauses += 1;
            self.mate.catch_up(&mut self.worker, score);
        }
        if let Some((point, win)) = self.worker.recorded_win() {
            self.put_first(point, Some(win));
        }
        self.moves[0].is_won()
    }

    fn put_first(&mut self, point: Point, score: Option<Score>) {
        if let Some(index) = self.moves.iter().position(|root_move| root_move.pick.point == point) {
            self.moves[index].score = score;
            self.moves[..=index].rotate_right(1);
        }
    }

    async fn search_lines(&mut self, depth: Depth) {
        // Looking for a quicker win prunes nothing, and would starve the lines that are still open.
        let shown = &self.moves[..self.lines];
        let won = shown.iter().take_while(|root_move| root_move.is_won()).count();
        let is_any_open = shown.iter().any(RootMove::is_open);
        for line in if is_any_open { won } else { 0 }..self.lines {
            self.search_line(line, depth).await;
            if self.worker.stopped {
                return;
            }
            self.moves[..=line].sort_by_key(|root_move| Reverse(root_move.score));
        }
        even_out(&mut self.moves[..self.lines]);
    }

    /// Finds the best of the moves from `first` on, in a window around its last score that widens
    /// as needed.
    async fn search_line(&mut self, first: usize, depth: Depth) {
        let mut node = SearchNode {
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            depth,
            kind: Kind::Pv,
            is_late: false,
        };
        let mut width = self.worker.params.aspiration;
        if let Some(last) = self.moves[first]
            .score
            .filter(|last| depth > 3 * PLY && !last.is_forced())
        {
            node.alpha = last.minus(width);
            node.beta = last.plus(width);
        }
        loop {
            let score = self.search_moves(first, node).await;
            width = width * 5 / 2;
            let slack = if score.is_forced() { i32::MAX } else { width };
            if self.worker.stopped {
                return;
            } else if score <= node.alpha {
                node.alpha = score.minus(slack);
            } else if score >= node.beta {
                node.beta = score.plus(slack);
            } else {
                return;
            }
        }
    }

    /// Searches the moves from `first` on, and brings each that passes alpha to the front.
    async fn search_moves(&mut self, first: usize, mut node: SearchNode) -> Score {
        let mut best = -Score::INFINITE;
        let mut tried = 0;
        for index in first..self.moves.len() {
            if !best.is_loss() && self.moves[index].is_skipped(&self.worker.params, node, tried) {
                continue;
            }
            let Some(score) = self.search_move(index, node, tried).await else {
                break;
            };
            tried += 1;
            // Anything is better than a move that has just been refuted.
            let takes_over = score > node.alpha || self.moves[first].is_refuted() && !score.is_loss();
            if takes_over || score.is_loss() {
                self.moves[index].score = Some(score);
            }
            if takes_over {
                self.moves[first..=index].rotate_right(1);
            }
            best = best.max(score);
            node.alpha = node.alpha.max(score);
            if score >= node.beta {
                break;
            }
        }
        best
    }

    /// The score of one move, unless the search is stopped first.
    async fn search_move(&mut self, index: usize, node: SearchNode, tried: i32) -> Option<Score> {
        let RootMove { pick, extension, .. } = self.moves[index];
        let depth = (node.depth + extension).min(Entry::DEEPEST);
        let start = self.worker.nodes();
        let position = &self.worker.position;
        let makes_five = position.threats(pick.point)[position.mover()] == Threat::Five;
        let score = if makes_five {
            Score::win_in(1)
        } else {
            self.try_move_in_slices(SearchNode { depth, ..node }, pick, tried).await
        };
        self.moves[index].nodes += self.worker.nodes() - start;
        (!self.worker.stopped).then(|| self.moves[index].keeping_proof(score))
    }

    /// After a pause the move is searched again, and the table answers for what was finished.
    async fn try_move_in_slices(&mut self, node: SearchNode, pick: Pick, tried: i32) -> Score {
        // The last depth's best move stands for the table's.
        let prospects = Prospects {
            has_table_move: true,
            ..Prospects::default()
        };
        let mut pauses = 0;
        loop {
            let score = self.worker.try_move(node, pick, tried, PLY, prospects);
            if !self.worker.resume(pauses).await {
                return score;
            }
            pauses += 1;
        }
    }

    fn report(&mut self, depth: u32) -> Report {
        let mut lines = Vec::new();
        for &RootMove { pick, score, .. } in &self.moves[..self.lines] {
            let Some(score) = score else { continue };
            let moves = self.worker.pv_from(pick.point, score);
            let draw_share = if score.is_forced() {
                None
            } else {
                self.worker.draw_share_after(&moves)
            };
            lines.push(Pv::new(score, moves).with_draw_share(draw_share));
        }
        self.worker.record_any_win(lines[0].moves[0], lines[0].score);
        // The best move's loss is the position's only once every other has been refuted too.
        let is_lost = self.worker.shared.task.has_every_move && self.moves.iter().all(RootMove::is_refuted);
        if lines[0].score.is_loss() && !is_lost {
            let moves = std::mem::take(&mut lines[0].moves);
            lines[0] = Pv::new(Score::WORST_ESTIMATE, moves).with_draw_share(self.worker.draw_share_after(&[]));
        }
        let mut refuted = Vec::new();
        let mut losses = Vec::new();
        for (index, &RootMove { pick, score, .. }) in self.moves.iter().enumerate() {
            if let Some(loss) = score.filter(|score| score.is_loss()) {
                refuted.push(pick.point);
                if index > 0 {
                    losses.push((pick.point, loss));
                }
            }
        }
        Report {
            depth,
            seldepth: self.worker.seldepth.max(depth as usize),
            nodes: self.worker.check_in(),
            elapsed: self.worker.shared.task.budget.start.elapsed(),
            lines,
            refuted,
            losses,
        }
    }
}
