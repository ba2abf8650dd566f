//! The moves at the root, and their first order.

use std::cmp::Reverse;

use super::depth::{Depth, PLY};
use super::node::{Prospects, SearchNode};
use super::picker::Pick;
use super::{Params, Score, Task};
use crate::engine::eval::{Candidate, Evaluator};
use crate::engine::threats::{PointSet, Position, StaticResult, Threat};

pub(super) struct RootMove {
    pub pick: Pick,
    /// The last score that passed alpha, or that proved a loss.
    pub score: Option<Score>,
    /// Those that it has been searched with so far.
    pub nodes: u64,
    /// How much deeper than the root it is searched, to get its share of them.
    pub extension: Depth,
}

impl RootMove {
    pub fn is_open(&self) -> bool {
        !self.score.is_some_and(Score::is_forced)
    }

    pub fn is_won(&self) -> bool {
        self.score.is_some_and(Score::is_win)
    }

    pub fn is_refuted(&self) -> bool {
        self.score.is_some_and(Score::is_loss)
    }

    /// The root prunes less than other nodes, and never a move that has once been best.
    pub fn is_skipped(&self, params: &Params, node: SearchNode, tried: i32) -> bool {
        let lenient = SearchNode {
            depth: 2 * node.depth + 2 * PLY,
            ..node
        };
        self.is_refuted()
            || self.score.is_none() && lenient.prunes(params, tried, self.pick.policy_cost, Prospects::default())
    }

    /// A proof stands, even if a later depth was too shallow to find it again.
    pub fn keeping_proof(&self, score: Score) -> Score {
        match self.score {
            Some(proof) if proof.is_win() => score.max(proof),
            Some(proof) if proof.is_loss() => score.min(proof),
            _ => score,
        }
    }
}

/// Deepens those of the `shown` moves that have had clearly fewer nodes than another. At one depth a line can cost a
/// tenth of the next, and would be worth that much less.
pub(super) fn even_out(shown: &mut [RootMove]) {
    let open = shown.iter().filter(|root_move| root_move.is_open());
    let most = open.map(|root_move| root_move.nodes).max().unwrap_or(0);
    for root_move in shown {
        if root_move.is_open() && 3 * root_move.nodes < 2 * most {
            root_move.extension += PLY;
        }
    }
}

/// The moves of `task` that are worth a search: first the urgent ones, then those near the stones by
/// the policy, and last the others from the centre outwards.
pub(super) fn root_moves(task: &Task, position: &Position, evaluator: &mut impl Evaluator) -> Vec<RootMove> {
    let mut points = task.moves.to_vec();
    let urgent = urgent_points(position);
    if task.lines == 1 && points.iter().any(|&point| urgent.contains(point)) {
        points.retain(|&point| urgent.contains(point));
    }
    let mut candidates = evaluator.logits(position, points.into_iter());
    let near = position.near_points();
    let centre = position.board().size().centre();
    candidates.sort_by_key(|&Candidate { point, logit }| {
        let distance = point.x().abs_diff(centre.x()) + point.y().abs_diff(centre.y());
        let rank = Reverse(near.contains(point).then_some(logit));
        (!urgent.contains(point), rank, distance)
    });
    let top = i32::from(candidates[0].logit);
    let root_move = |Candidate { point, logit }| {
        let is_remote = !near.contains(point) && !urgent.contains(point);
        let policy_cost = if is_remote {
            i16::MAX.into()
        } else {
            top - i32::from(logit)
        };
        RootMove {
            pick: Pick { point, policy_cost },
            score: None,
            nodes: 0,
            extension: 0,
        }
    };
    candidates.into_iter().map(root_move).collect()
}

/// The moves that the threats on the board call for; none in a quiet position. When nothing
/// holds, these are the blocks that make the opponent show the win.
pub(crate) fn urgent_points(position: &Position) -> PointSet {
    let them = !position.mover();
    match position.static_result() {
        StaticResult::Win { point, .. } => PointSet::from_iter([point]),
        StaticResult::Forced([None, _]) => *position.points(them, Threat::Five),
        StaticResult::Forced(blocks) => blocks.into_iter().flatten().collect(),
        StaticResult::Draw => PointSet::default(),
        StaticResult::Open => position.defences().map_or_else(PointSet::default, |mut defences| {
            if defences.points.is_empty() {
                let has_three = position.has(them, Threat::OpenFour);
                defences.points |= position.points(them, if has_three { Threat::OpenFour } else { Threat::FourThree });
            }
            defences.points
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_open_line_that_lags_behind_another_is_deepened() {
        let estimate = Score::estimate(10);
        let lines = [
            (Score::win_in(9), 9_000),
            (estimate, 900),
            (estimate, 700),
            (estimate, 90),
            (Score::loss_in(4), 1),
        ];
        let mut shown = lines.map(|(score, nodes)| RootMove {
            pick: Pick {
                point: crate::Point::default(),
                policy_cost: 0,
            },
            score: Some(score),
            nodes,
            extension: 0,
        });
        even_out(&mut shown);
        assert_eq!(shown.map(|root_move| root_move.extension), [0, 0, 0, PLY, 0]);
    }
}
