//! The moves of one node, most promising first, generated no sooner than they are needed.

use super::Params;
use super::history::History;
use crate::eval::{Candidate, Evaluator, Kernels, centilog};
use crate::rules::Point;
use crate::threats::{PointSet, Position};

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub point: Point,
    /// A hundred times the negative logarithm of the chance that it is the best move.
    pub policy_cost: i32,
}

/// The lists of moves of all the nodes on the current line, and what orders them.
pub(super) struct MoveStack {
    candidates: Vec<Candidate>,
    pub history: History,
}

impl MoveStack {
    pub fn new() -> Self {
        Self {
            candidates: Vec::with_capacity(2048),
            history: History::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Generate,
    Likely,
    Remote,
}

pub(super) struct MovePicker {
    stage: Stage,
    table_move: Option<Point>,
    /// If set, the only moves that matter.
    only: Option<PointSet>,
    /// This node's part of the stack: where it starts, and the first move not yet picked.
    start: usize,
    next: usize,
    /// The end of the moves that are worth sorting, and the policy cost that bounds them.
    sorted_end: usize,
    most_policy_cost: i32,
    /// The logarithm of the sum of the exponentials of the logits.
    normaliser: i32,
}

impl MovePicker {
    pub fn new(stack: &MoveStack, table_move: Option<Point>, only: Option<PointSet>, most_policy_cost: i32) -> Self {
        let start = stack.candidates.len();
        Self {
            stage: Stage::TableMove,
            table_move,
            only,
            start,
            next: start,
            sorted_end: start,
            most_policy_cost,
            normaliser: 0,
        }
    }

    /// The next legal move. Points far from every stone come last, and only if `is_losing`:
    /// they are almost never good, but a loss is not proved until they have failed too.
    pub fn next(
        &mut self,
        params: &Params,
        stack: &mut MoveStack,
        position: &Position,
        evaluator: &mut impl Evaluator,
        is_losing: bool,
    ) -> Option<Pick> {
        if self.stage == Stage::TableMove {
            self.stage = Stage::Generate;
            if let Some(point) = self.table_move.filter(|&point| position.is_legal(point)) {
                return Some(Pick { point, policy_cost: 0 });
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::Likely;
            evaluator.kernels().run(
                #[inline(always)]
                || self.generate(params, stack, position, evaluator),
            );
        }
        loop {
            if let Some(Candidate { point, logit }) = self.take_best(stack, is_losing) {
                if Some(point) != self.table_move && position.is_legal(point) {
                    return Some(Pick {
                        point,
                        policy_cost: self.normaliser - i32::from(logit),
                    });
                }
            } else if self.stage == Stage::Likely && self.only.is_none() && is_losing {
                self.stage = Stage::Remote;
                let remote = position.empty_points() - &position.near_points();
                stack
                    .candidates
                    .extend(remote.iter().map(|point| Candidate { point, logit: i16::MIN }));
            } else {
                return None;
            }
        }
    }

    /// Gives this node's part of the stack back.
    pub fn finish(self, stack: &mut MoveStack) {
        stack.candidates.truncate(self.start);
    }

    #[inline(always)]
    fn generate(
        &mut self,
        params: &Params,
        stack: &mut MoveStack,
        position: &Position,
        evaluator: &mut impl Evaluator,
    ) {
        let points = if let Some(points) = self.only {
            points
        } else {
            position.near_points()
        };
        stack.history.list(params, position, &points, &mut stack.candidates);
        let candidates = &mut stack.candidates[self.start..];
        evaluator.rank(position, candidates);
        let top = candidates.iter().map(|candidate| candidate.logit).max().unwrap_or(0);
        let total: u32 = candidates
            .iter()
            .map(|candidate| decay(top.abs_diff(candidate.logit)))
            .sum();
        self.normaliser = i32::from(top) + centilog(total.max(1)) - centilog(decay(0));

        // Most moves will be pruned unless the others lose, so only the rest come to the front.
        let mut likely = 0;
        for index in 0..candidates.len() {
            let is_likely = self.normaliser - i32::from(candidates[index].logit) <= self.most_policy_cost;
            candidates.swap(likely, index);
            likely += usize::from(is_likely);
        }
        self.sorted_end = self.start + likely;
    }

    fn take_best(&mut self, stack: &mut MoveStack, is_losing: bool) -> Option<Candidate> {
        if self.next >= self.sorted_end && is_losing && self.stage == Stage::Likely {
            self.sorted_end = stack.candidates.len();
        }
        if let Some(left) = stack.candidates.get_mut(self.next..self.sorted_end) {
            // With the index in the low half of the word, finding the best is a maximum that vectorises.
            let ranks = left
                .iter()
                .enumerate()
                .map(|(index, c)| i32::from(c.logit) << 16 | index as i32);
            if let Some(best) = ranks.max() {
                left.swap(0, best as usize & 0xffff);
            }
        }
        let best = *stack.candidates.get(self.next)?;
        self.next += 1;
        Some(best)
    }
}

/// About 65536 x e^(-gap / 100).
fn decay(gap: u16) -> u32 {
    static TABLE: [u32; 128] = {
        let mut table = [1 << 16; 128];
        let mut i = 1;
        while i < table.len() {
            table[i] = table[i - 1] * 923 / 1000;
            i += 1;
        }
        table
    };
    TABLE[usize::from(gap / 8).min(TABLE.len() - 1)]
}
