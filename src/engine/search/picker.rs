//! The moves of one node, most promising first, generated no sooner than they are needed.

use super::Params;
use super::history::History;
use crate::engine::eval::{Candidate, Evaluator, Kernels, centilog};
use crate::engine::threats::{PointSet, Position};
use crate::rules::{MAX_SIDE, Point};
use crate::support::vectorise::keep_loop;

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub point: Point,
    /// A hundred times the negative logarithm of the chance that it is the best move.
    pub policy_cost: i32,
}

/// A move's logit in the high half and its point in the low half, so that the best is the greatest.
type Rank = i32;
/// Ranks come in groups that vector code takes whole. This fills up the last.
const NO_RANK: Rank = Rank::MIN;
const GROUP: usize = 16;
const NO_CANDIDATE: Candidate = Candidate {
    point: Point::from_index(0),
    logit: i16::MIN,
};

fn rank_of(Candidate { point, logit }: Candidate) -> Rank {
    i32::from(logit) << 16 | point.index() as i32
}

fn logit_of(rank: Rank) -> i32 {
    rank >> 16
}

/// The lists of moves of all the nodes on the current line, and what orders them.
pub(super) struct MoveStack {
    ranks: Vec<[Rank; GROUP]>,
    /// Room for the moves of one node while they are judged.
    candidates: Box<[Candidate; MAX_SIDE * MAX_SIDE + GROUP]>,
    pub history: History,
}

impl MoveStack {
    pub fn new() -> Self {
        Self {
            ranks: Vec::with_capacity(256),
            candidates: Box::new([NO_CANDIDATE; _]),
            history: History::new(),
        }
    }

    /// Puts this number of the candidates on the stack.
    #[inline(always)]
    fn push_candidates(&mut self, count: usize) {
        self.candidates[count..][..GROUP].fill(NO_CANDIDATE);
        for group in &self.candidates.as_chunks::<GROUP>().0[..count.div_ceil(GROUP)] {
            let mut ranks = [NO_RANK; GROUP];
            for i in 0..GROUP {
                ranks[i] = rank_of(group[i]);
            }
            self.ranks.push(ranks);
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
    /// Where this node's part of the stack starts.
    start: usize,
    /// The rank of the next move.
    next: Rank,
    /// The logarithm of the sum of the exponentials of the logits.
    normaliser: i32,
}

impl MovePicker {
    pub fn new(stack: &MoveStack, table_move: Option<Point>, only: Option<PointSet>) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            only,
            start: stack.ranks.len(),
            next: NO_RANK,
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
        let kernels = evaluator.kernels();
        if self.stage == Stage::Generate {
            self.stage = Stage::Likely;
            kernels.run(
                #[inline(always)]
                || self.generate(params, stack, position, evaluator),
            );
        }
        loop {
            if self.next != NO_RANK {
                let rank = self.next;
                self.next = kernels.run(
                    #[inline(always)]
                    || best_below(&stack.ranks[self.start..], rank),
                );
                let point = Point::from_index(rank as usize);
                if Some(point) != self.table_move && position.is_legal(point) {
                    let policy_cost = self.normaliser - logit_of(rank);
                    return Some(Pick { point, policy_cost });
                }
            } else if self.stage == Stage::Likely && self.only.is_none() && is_losing {
                self.stage = Stage::Remote;
                self.generate_remote(stack, position);
            } else {
                return None;
            }
        }
    }

    /// The move that is likely to follow the last one given.
    pub fn peek(&self) -> Option<Point> {
        (self.next != NO_RANK).then(|| Point::from_index(self.next as usize))
    }

    /// Gives this node's part of the stack back.
    pub fn finish(self, stack: &mut MoveStack) {
        stack.ranks.truncate(self.start);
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
        let count = stack.history.list(params, position, &points, &mut *stack.candidates);
        evaluator.rank(position, &mut stack.candidates[..count]);
        stack.push_candidates(count);
        let ranks = &stack.ranks[self.start..];
        self.next = best_below(ranks, Rank::MAX);
        let top = logit_of(self.next);
        let mut totals = [0; GROUP];
        for group in ranks {
            for i in 0..GROUP {
                totals[i] += decay((top - logit_of(group[i])) as u32);
            }
            keep_loop();
        }
        self.normaliser = top + centilog(totals.iter().sum::<u32>().max(1)) - centilog(decay(0));
    }

    #[cold]
    fn generate_remote(&mut self, stack: &mut MoveStack, position: &Position) {
        let remote = position.empty_points() - &position.near_points();
        let logit = i16::MIN + 1;
        stack.ranks.truncate(self.start);
        let count = remote.fill(&mut *stack.candidates, |point| Candidate { point, logit });
        stack.push_candidates(count);
        self.next = best_below(&stack.ranks[self.start..], Rank::MAX);
    }
}

/// The greatest of the `ranks` that are less than `bound`.
#[inline(always)]
fn best_below(ranks: &[[Rank; GROUP]], bound: Rank) -> Rank {
    let mut best = [NO_RANK; GROUP];
    for group in ranks {
        for i in 0..GROUP {
            best[i] = best[i].max(if group[i] < bound { group[i] } else { NO_RANK });
        }
        keep_loop();
    }
    best.into_iter().fold(NO_RANK, Rank::max)
}

/// About 65536 x e^(-gap / 100): a power of two, with straight lines between the whole ones.
#[inline(always)]
fn decay(gap: u32) -> u32 {
    let halvings_256 = ((gap * 945) >> 8).min(31 << 8);
    (512 - halvings_256 % 256) << 7 >> (halvings_256 / 256)
}
