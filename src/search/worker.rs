//! The state of one searching thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::make_move::play;
use super::picker::MoveStack;
use super::vcf::{Scope, Vcf};
use super::{Params, Score, Task, TranspositionTable};
use crate::eval::Evaluator;
use crate::rules::Point;
use crate::threats::{Position, StaticResult};

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub task: &'a Task<'a>,
    pub tt: &'a TranspositionTable,
    pub nodes: AtomicU64,
    /// Tells the helpers that the leading thread is done.
    pub finished: AtomicBool,
}

pub(super) struct Worker<'a, E> {
    pub shared: &'a Shared<'a>,
    pub params: Params,
    pub position: Position,
    pub evaluator: E,
    pub moves: MoveStack,
    /// The value of each position on the current line. One that faces a four has that of two plies before.
    pub values: Vec<Option<Score>>,
    /// The longest line so far.
    pub seldepth: usize,
    /// False until there is a move to show for the search.
    pub may_stop: bool,
    /// Once set, every score on the way back to the root is meaningless.
    pub stopped: bool,
    /// Nodes not yet added to the shared count.
    uncounted: u64,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    const NODES_BETWEEN_CHECKS: u64 = 128;

    pub fn new(shared: &'a Shared<'a>, evaluator: E, position: Position) -> Self {
        let moves = MoveStack::new();
        Self {
            shared,
            params: shared.task.params,
            values: vec![None; position.vacancies() + 2],
            position,
            evaluator,
            moves,
            seldepth: 0,
            may_stop: false,
            stopped: false,
            uncounted: 0,
        }
    }

    pub fn ply(&self) -> usize {
        self.position.steps().len()
    }

    /// Plays a move, which is what counts as a node.
    pub fn play(&mut self, point: Point) {
        self.shared.tt.prefetch(self.position.key_after(point));
        play(self.evaluator.kernels(), &mut self.position, point);
        self.seldepth = self.seldepth.max(self.ply());
        self.uncounted += 1;
        if self.uncounted >= Self::NODES_BETWEEN_CHECKS {
            self.check_in();
        }
    }

    /// Adds to the shared count of nodes, returns it, and notices if the search must stop.
    pub fn check_in(&mut self) -> u64 {
        let Shared {
            task, nodes, finished, ..
        } = self.shared;
        let total = nodes.fetch_add(self.uncounted, Relaxed) + std::mem::take(&mut self.uncounted);
        self.stopped |=
            self.may_stop && (finished.load(Relaxed) || task.stop.load(Relaxed) || task.budget.is_spent(total));
        total
    }

    /// The mover's win by continuous fours, if one is found within so many nodes.
    pub fn vcf(&mut self, scope: Scope, most_nodes: u64) -> Option<Score> {
        let mut vcf = Vcf::new(self.evaluator.kernels(), self.shared.tt, scope, most_nodes);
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

    pub fn expected_move(&self) -> Option<Point> {
        match self.position.static_result() {
            StaticResult::Win { point, .. } => Some(point),
            StaticResult::Forced(blocks) => blocks[0],
            StaticResult::Draw => None,
            StaticResult::Open => self.shared.tt.probe(self.position.key(), 0)?.best,
        }
    }
}
