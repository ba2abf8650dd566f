//! Which searches come next.
//!
//! Each position has a weight, and is searched again when its nodes lag behind that. The weight falls with the
//! distance from where the score would change a choice, measured in its own doubt, and with the rank of the move.
//! It is never nothing, so a move that short searches misjudge gets its turn.

use super::estimate::{FIRST_NODES, LEAST_PLAYABLE, Value};
use super::minimax::{self, SURPRISE_BONUS};
use super::stage::Stage;
use super::tree::Node;
use crate::rules::opening::{Action, Phase};

/// How many fifth moves beyond the most that may be offered count in full.
pub(super) const SPARE_OFFERS: usize = 4;
/// The rank at which the weight has fallen to a quarter: of a further fifth move, and of a stone to place.
const OFFER_RANKS: f64 = 6.0;
const STONE_RANKS: f64 = 4.0;
/// The least part of its weight that a poor stone keeps, since the opponent may place it all the same.
const LEAST_FOR_A_STONE: f64 = 0.05;
/// The most and the least weight for adding two stones, beside that of the position itself.
const FOR_ADDING: [f64; 2] = [0.125, 0.01];
/// Under a limit of depth, the work ends when the positions with this weight have reached it.
const LEAST_FOR_A_DEPTH: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) enum Work<'a> {
    /// To list the children for this stage.
    Expand(Stage<'a>),
    /// To search with this many nodes.
    Search(u64),
}

pub(super) struct Task<'a> {
    /// The indices of the children that lead to its node.
    pub path: Vec<usize>,
    pub work: Work<'a>,
    weight: f64,
}

impl Task<'_> {
    fn urgency(&self) -> f64 {
        match self.work {
            Work::Expand(_) => self.weight / FIRST_NODES as f64,
            Work::Search(nodes) => self.weight / nodes as f64,
        }
    }
}

/// The tasks that are at least half as urgent as any, the most urgent first.
pub(super) fn next_tasks<'a>(root: &Node, stage: Stage<'a>, depth: Option<u32>) -> Vec<Task<'a>> {
    let mut plan = Plan {
        tasks: Vec::new(),
        path: Vec::new(),
        depth,
    };
    plan.visit(root, stage, 1.0);
    let mut tasks = plan.tasks;
    if depth.is_some() {
        tasks.retain(|task| task.weight >= LEAST_FOR_A_DEPTH);
    }
    let most = tasks.iter().map(Task::urgency).fold(0.0, f64::max);
    tasks.retain(|task| 2.0 * task.urgency() >= most);
    tasks.sort_by(|a, b| b.urgency().total_cmp(&a.urgency()));
    tasks
}

struct Plan<'a> {
    tasks: Vec<Task<'a>>,
    path: Vec<usize>,
    depth: Option<u32>,
}

impl<'a> Plan<'a> {
    fn visit(&mut self, node: &Node, stage: Stage<'a>, weight: f64) {
        let Some((_, phase)) = stage.turn() else {
            return self.search(node, weight);
        };
        match (phase, stage.most_offers()) {
            (Phase::Place(_), _) | (_, Some(_)) if node.children.is_empty() => self.add(Work::Expand(stage), weight),
            (_, Some(most)) => self.visit_offers(node, stage, most, weight),
            (Phase::Place(_), _) => self.visit_stones(node, stage, weight),
            (Phase::Declare(_), _) => {
                let best = minimax::options(node, stage).first().map(|&(action, _)| action);
                self.visit(node, stage.after(best.unwrap_or(Action::Declare(1))), weight);
            }
            _ => {
                self.visit(node, stage.after(Action::Stay), weight);
                // Whoever places three stones need not fear two more, after which the choice comes back.
                if phase == Phase::Choose(Some(Action::AddTwo))
                    && self.path.is_empty()
                    && let Some(own) = node.own_value()
                {
                    let [most, least] = FOR_ADDING;
                    let distance = own.distance([-SURPRISE_BONUS, SURPRISE_BONUS]);
                    let share = least.max(most * nearness(distance, own.doubt));
                    self.visit(node, stage.after(Action::AddTwo), share);
                }
            }
        }
    }

    fn visit_stones(&mut self, node: &Node, stage: Stage<'a>, weight: f64) {
        let options = minimax::options(node, stage);
        for (index, child) in node.children.iter().enumerate() {
            let action = Action::Point(child.point);
            let share = match options.iter().position(|option| option.0 == action) {
                Some(rank) => {
                    let (own, best) = (options[rank].1, options[0].1);
                    let nearness = nearness((best.points() - own.points()).max(0), own.doubt.max(best.doubt));
                    by_rank(index.min(rank), STONE_RANKS) * nearness.max(LEAST_FOR_A_STONE)
                }
                None => by_rank(index, STONE_RANKS),
            };
            self.path.push(index);
            self.visit(child, stage.after(action), weight * share);
            self.path.pop();
        }
    }

    fn visit_offers(&mut self, node: &Node, stage: Stage, most: usize, weight: f64) {
        let searched = node.searched_children();
        let values: Vec<_> = searched.iter().map(|&(_, value)| value).collect();
        let borders = borders(&values, stage, most);
        for (index, child) in node.children.iter().enumerate() {
            let by_rank = |rank: usize| by_rank(rank.saturating_sub(most + SPARE_OFFERS), OFFER_RANKS);
            let share = match searched.iter().position(|(other, _)| other.point == child.point) {
                Some(rank) => {
                    let distances = borders.iter().map(|&border| values[rank].distance(border));
                    by_rank(index.min(rank)) * nearness(distances.min().unwrap_or(0), values[rank].doubt)
                }
                None if child.is_offered => 1.0,
                None => by_rank(index),
            };
            self.path.push(index);
            self.search(child, weight * share);
            self.path.pop();
        }
    }

    fn search(&mut self, node: &Node, weight: f64) {
        match &node.estimate {
            None => self.add(Work::Search(FIRST_NODES), weight),
            Some(known) if known.line.score.is_forced() || self.depth.is_some_and(|depth| known.depth >= depth) => {}
            Some(known) => self.add(Work::Search(known.next_nodes()), weight),
        }
    }

    fn add(&mut self, work: Work<'a>, weight: f64) {
        let path = self.path.clone();
        self.tasks.push(Task { path, work, weight });
    }
}

/// The ranges of scores that the choices among fifth moves turn on. Their `values` come best first.
fn borders(values: &[Value], stage: Stage, most: usize) -> Vec<[i32; 2]> {
    let nth = |count: usize| {
        values
            .get(count.max(1) - 1)
            .or(values.last())
            .map_or(0, |value| value.points())
    };
    let even = [LEAST_PLAYABLE, 0];
    let near_even = even.map(|end| end.clamp(nth(most), nth(1)));
    match stage.turn() {
        Some((_, Phase::Keep)) => vec![[nth(most), nth(most - 1)]],
        // Instead of the offers, the evenest of all may be placed.
        Some((_, Phase::Choose(Some(_)))) => vec![near_even, even],
        Some((_, Phase::Declare(_))) => vec![near_even],
        _ => vec![near_even, [nth(most + 1), nth(most)]],
    }
}

fn by_rank(rank: usize, ranks: f64) -> f64 {
    let fall = 1.0 + rank as f64 / ranks;
    1.0 / (fall * fall)
}

/// 1 at no distance, and a quarter at that of the `doubt`.
fn nearness(distance: i32, doubt: i32) -> f64 {
    let ratio = f64::from(distance) / f64::from(doubt.max(1));
    let fall = 1.0 + ratio * ratio;
    1.0 / (fall * fall)
}
