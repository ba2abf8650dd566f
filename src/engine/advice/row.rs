//! A fourth move with its fifth moves: one row of the table that players make.

use super::effort::SPARE_OFFERS;
use super::estimate::{LEAST_PLAYABLE, Value};
use super::minimax;
use super::stage::Stage;
use super::tree::Node;
use crate::engine::search::{Pv, Score};
use crate::rules::opening::{Action, Phase};
use crate::rules::{Color, Point};

/// The fewest fifth moves that a row lists.
const FEWEST_LISTED: usize = 5;

/// A fifth move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move, the play expected to follow, and Black's score.
    pub line: Pv,
    /// The depth of its search, the move included.
    pub depth: u32,
    /// The nodes of its longest search. `None` if its score is a stored one.
    pub nodes: Option<u64>,
    /// As in a [`Value`].
    pub is_settled: bool,
}

impl Candidate {
    fn of(node: &Node) -> Option<Self> {
        let estimate = node.estimate.as_ref()?;
        let mut line = estimate.line.clone();
        line.score = (-line.score).counted_from(-1);
        line.moves.insert(0, node.point);
        Some(Self {
            line,
            depth: estimate.depth + 1,
            nodes: (!estimate.is_stored).then_some(estimate.nodes),
            is_settled: estimate.value().is_settled,
        })
    }

    /// The move.
    #[must_use]
    pub fn point(&self) -> Point {
        self.line.moves[0]
    }

    /// Whether Black's chance is at least [`PLAYABLE`](super::PLAYABLE).
    #[must_use]
    pub fn is_playable(&self) -> bool {
        self.line.score >= Score::estimate(LEAST_PLAYABLE)
    }
}

/// A fourth move, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The move.
    pub fourth: Point,
    /// For the player who has made it, after the choices that remain.
    pub value: Option<Value>,
    /// The best fifth moves that may be offered together, or the evenest where one is placed. Black's best is first.
    pub fifths: Vec<Candidate>,
    /// How many of them are playable.
    pub playable: usize,
    /// The most that Black can offer and still be ahead.
    pub stay_up_to: usize,
    /// The number of offers to declare, if that is still to do.
    pub declare: Option<usize>,
    /// The fifth moves whose values bear on the choices, and are still moving.
    pub unsettled: Vec<Point>,
}

impl Row {
    /// The row of a `node` of four stones.
    pub(super) fn of(fourth: Point, node: &Node, stage: Stage) -> Self {
        let mut listed = node.searched_children();
        let options = minimax::options(node, stage);
        let unsettled = if let Some(most) = stage.most_offers() {
            let unsettled = unsettled_offers(&listed, stage, most);
            listed.truncate(most.max(FEWEST_LISTED));
            unsettled
        } else {
            let rank = |child: &Node| options.iter().position(|option| option.0 == child.point.into());
            listed.retain(|(child, _)| rank(child).is_some_and(|rank| rank < FEWEST_LISTED));
            let is_doubtful = |&&(child, value): &&(&Node, Value)| rank(child) == Some(0) && !value.is_settled;
            listed
                .iter()
                .filter(is_doubtful)
                .map(|(child, _)| child.point)
                .collect()
        };
        let fifths: Vec<_> = listed.iter().filter_map(|(child, _)| Candidate::of(child)).collect();
        let declare = match (stage.turn(), options.first()) {
            (Some((_, Phase::Declare(_))), Some(&(Action::Declare(count), _))) => Some(count),
            _ => None,
        };
        Self {
            fourth,
            value: minimax::value(node, stage).map(|value| value.seen_by(Color::White)),
            playable: fifths.iter().filter(|fifth| fifth.is_playable()).count(),
            stay_up_to: fifths.iter().filter(|fifth| fifth.line.score > Score::DRAW).count(),
            fifths,
            declare,
            unsettled,
        }
    }
}

/// Of the fifth moves, best first, those that a longer search may carry across the line that the next choice turns on.
fn unsettled_offers(searched: &[(&Node, Value)], stage: Stage, most: usize) -> Vec<Point> {
    let last_in = match stage.turn() {
        Some((_, Phase::Offer)) => Some(most),
        Some((_, Phase::Keep)) => Some(most - 1),
        _ => None,
    };
    let nth = |count: usize| Some(searched.get(count.checked_sub(1)?)?.1.points());
    let is_doubtful = |value: Value| match last_in {
        Some(count) => nth(count).zip(nth(count + 1)).is_some_and(|(inside, outside)| {
            !value.is_steady() && value.distance([inside.midpoint(outside); 2]) <= value.doubt
        }),
        None => !value.is_settled && Some(value.points() + value.doubt) >= nth(most),
    };
    let mut doubtful = searched[..searched.len().min(most + SPARE_OFFERS)].to_vec();
    doubtful.retain(|&(_, value)| is_doubtful(value));
    doubtful.iter().map(|(child, _)| child.point).collect()
}
