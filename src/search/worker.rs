//! The state of one searching thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::correction::Correction;
use super::make_move::play;
use super::picker::MoveStack;
use super::vcf::{Scope, Vcf};
use super::{Params, Score, Tables, Task};
use crate::eval::Evaluator;
use crate::rules::Point;
use crate::slices::{Poller, pause};
use crate::threats::{Position, StaticResult};

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub task: &'a Task<'a>,
    pub tables: Tables<'a>,
    pub nodes: AtomicU64,
    /// Tells the helpers that the leading thread is done, or has paused.
    pub dismissed: AtomicBool,
}

pub(super) struct Worker<'a, E> {
    pub shared: &'a Shared<'a>,
    pub params: Params,
    pub position: Position,
    pub evaluator: E,
    pub moves: MoveStack,
    pub correction: Correction,
    /// The value of each position on the current line. One that faces a four has that of two plies before.
    pub values: Vec<Option<Score>>,
    /// The longest line so far.
    pub seldepth: usize,
    /// False until there is a move to show for the search.
    pub may_stop: bool,
    /// Once set, every score on the way back to the root is meaningless.
    pub stopped: bool,
    /// Whether it has stopped only until the next slice.
    is_paused: bool,
    /// The nodes that it must still search before it may pause again.
    owed: u64,
    poll: Poller<'a>,
    /// Nodes not yet added to the shared count.
    uncounted: u64,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    const NODES_BETWEEN_CHECKS: u64 = 128;

    pub fn new(shared: &'a Shared<'a>, evaluator: E, position: Position, poll: Poller<'a>) -> Self {
        let moves = MoveStack::new();
        Self {
            shared,
            params: shared.task.params,
            values: vec![None; position.vacancies() + 2],
            position,
            evaluator,
            moves,
            correction: Correction::new(),
            seldepth: 0,
            may_stop: false,
            stopped: false,
            is_paused: false,
            owed: 0,
            poll,
            uncounted: 0,
        }
    }

    pub fn ply(&self) -> usize {
        self.position.steps().len()
    }

    /// Plays a move, which is what counts as a node.
    pub fn play(&mut self, point: Point) {
        self.shared.tables.tt.prefetch(self.position.key_after(point));
        play(self.evaluator.kernels(), &mut self.position, point);
        self.seldepth = self.seldepth.max(self.ply());
        self.uncounted += 1;
        if self.uncounted >= Self::NODES_BETWEEN_CHECKS {
            self.look_up();
        }
    }

    /// Checks in, and starts to unwind if the slice is over.
    #[cold]
    fn look_up(&mut self) {
        self.owed = self.owed.saturating_sub(self.uncounted);
        let is_slice_over = (self.poll)(self.check_in());
        if is_slice_over && self.owed == 0 && !self.stopped {
            self.is_paused = true;
            self.stopped = true;
        }
    }

    /// If it has stopped for a pause, waits for the next slice and returns true. `earlier_pauses`
    /// have cut the same move short.
    pub async fn resume(&mut self, earlier_pauses: u64) -> bool {
        if !self.is_paused {
            return false;
        }
        pause().await;
        self.is_paused = false;
        self.stopped = false;
        // The way back to where it stopped may be longer than a slice, so the least slice slowly grows.
        self.owed = Self::NODES_BETWEEN_CHECKS * earlier_pauses.isqrt();
        self.check_in();
        !self.stopped
    }

    /// Adds to the shared count of nodes, returns it, and notices if the search must stop.
    pub fn check_in(&mut self) -> u64 {
        let Shared {
            task, nodes, dismissed, ..
        } = self.shared;
        let total = nodes.fetch_add(self.uncounted, Relaxed) + std::mem::take(&mut self.uncounted);
        self.stopped |=
            self.may_stop && (dismissed.load(Relaxed) || task.stop.load(Relaxed) || task.budget.is_spent(total));
        total
    }

    /// The mover's win by continuous fours, if one is found within `most_nodes`.
    pub fn vcf(&mut self, scope: Scope, most_nodes: u64) -> Option<Score> {
        let mut vcf = Vcf::new(self.evaluator.kernels(), Some(&self.shared.tables), scope, most_nodes);
        let win = vcf.run(&mut self.position);
        self.uncounted += vcf.nodes;
        win
    }

    /// The same for a search so long that it must poll. It cannot pause.
    pub fn long_vcf(&mut self, scope: Scope, most_nodes: u64) -> Option<Score> {
        let before = self.shared.nodes.load(Relaxed) + self.uncounted;
        let poll = |nodes| (self.poll)(before + nodes);
        let mut vcf = Vcf::new(self.evaluator.kernels(), Some(&self.shared.tables), scope, most_nodes).polling(&poll);
        let win = vcf.run(&mut self.position);
        self.uncounted += vcf.nodes;
        win
    }

    /// The play expected after `first`, from the forced moves and the table.
    pub fn pv_from(&mut self, first: Point) -> Vec<Point> {
        const LONGEST: usize = 60;
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next.filter(|&point| self.position.is_legal(point) && line.len() < LONGEST) {
            let wins = self.position.board().wins(point, self.position.mover());
            line.push(point);
            self.position.play(point);
            next = if wins { None } else { self.expected_move() };
        }
        for _ in &line {
            self.position.undo();
        }
        line
    }

    /// How drawish the last quiet position of `line` is, or else the root.
    pub fn draw_share_after(&mut self, line: &[Point]) -> Option<f64> {
        let at_root = self.evaluator.draw_share(&self.position)?;
        for &point in line {
            self.position.play(point);
        }
        let mut share = None;
        for _ in line {
            share = share.or_else(|| match self.position.static_result() {
                StaticResult::Open => self.evaluator.draw_share(&self.position),
                StaticResult::Draw => Some(1.0),
                StaticResult::Win { .. } | StaticResult::Forced(_) => None,
            });
            self.position.undo();
        }
        Some(share.unwrap_or(at_root))
    }

    pub fn expected_move(&self) -> Option<Point> {
        let key = self.position.key();
        let tables = self.shared.tables;
        let winning_move = tables.wins.probe(key, 0).map(|(point, _)| point);
        match self.position.static_result() {
            StaticResult::Win { point, .. } => Some(point),
            StaticResult::Forced(blocks) => winning_move.or(blocks[0]),
            StaticResult::Draw => None,
            StaticResult::Open => winning_move.or_else(|| tables.tt.probe(key, 0)?.best),
        }
    }

    /// Keeps `point` as the mover's win, if `score` is one.
    pub fn record_any_win(&self, point: Point, score: Score) {
        if score.is_win() {
            self.shared
                .tables
                .wins
                .record(self.position.key(), self.ply(), point, score);
        }
    }
}
