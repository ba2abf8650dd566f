//! The nodes of the AND/OR graph: what is known of each position, and what its proof is expected to cost.
//!
//! The costs are proof numbers, in thousands of searched nodes. At an OR node the attacker moves, and the cost is that
//! of the move it has chosen. At an AND node the defender moves, and it is the sum over the open replies. A search's
//! score gives the cost of a new position.

use super::graph::{Graph, Id};
use crate::engine::search::Score;
use crate::records::database::DatabaseValue;
use crate::rules::Point;

/// What a position costs that a search has won in `USUAL_WIN` moves of both sides. It is e times more for each
/// `PLIES_PER_NAT` more, up to `LONG_WIN`, which is also what an estimate counts as.
const USUAL_COST: f64 = 100.0;
const USUAL_WIN: i32 = 25;
const LONG_WIN: i32 = 35;
const PLIES_PER_NAT: f64 = 8.0;
/// Below this score the cost grows further, e times with each `SCORE_PER_NAT`.
const EASY_SCORE: f64 = 3000.0;
const SCORE_PER_NAT: f64 = 220.0;
/// Another attack must look this many times cheaper than the current one to take its place.
const HYSTERESIS: f64 = 1.7;
/// This share of the work on its worst open reply counts against an attack, so that one that stalls is left.
const STALLING: f64 = 0.4;
/// The moves that are not listed yet are expected to score this much less with each that is.
const SCORE_PER_MOVE: i32 = 200;

/// A score as a number. A search's forced result is only the utmost estimate here, and a longer one a little less.
pub(super) fn estimate(score: Score) -> i32 {
    let utmost = Score::BEST_ESTIMATE.above(Score::DRAW);
    match score.forced_in() {
        Some(plies) if score.is_win() => utmost - plies,
        Some(plies) => -utmost - plies,
        None => score.above(Score::DRAW),
    }
}

/// What a longer search is expected to make of the score of a first visit. A lead about doubles, and without this an
/// attack would be left for another whenever a new reply is looked at.
pub(super) fn promise_of(score: i32) -> i32 {
    score.max((2 * score).min(EASY_SCORE as i32))
}

/// The cost of winning a position with this score.
pub(super) fn cost_of(score: i32) -> f64 {
    let plies = (Score::BEST_ESTIMATE.above(Score::DRAW) - score).min(LONG_WIN);
    let for_length = USUAL_COST * (f64::from(plies - USUAL_WIN) / PLIES_PER_NAT).exp();
    for_length + ((EASY_SCORE - f64::from(score.max(-1000))) / SCORE_PER_NAT).exp()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Open,
    /// With the five at most this many moves of both sides away.
    Won(u32),
    /// The attacker has no win.
    Failed,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub point: Point,
    /// `None` for a reply that has not been looked at.
    pub child: Option<Id>,
    /// The cost until the child has a score.
    pub prior: f64,
}

#[derive(Default)]
pub(super) struct AndOrNode {
    pub state: State,
    /// For the attacker. It is `None` until a search has looked.
    pub score: Option<i32>,
    /// What [`promise_of`] has added to that score. It only steers, and is not stored.
    pub promise: i32,
    /// How deep the searches behind that score have looked from here.
    pub depth: u32,
    /// What the database had before the prover came here.
    pub inherited: DatabaseValue,
    pub cost: f64,
    /// The work on this position itself, and on the children that have been settled.
    pub own_effort: f64,
    pub settled_effort: f64,
    /// The work on it and on all below it.
    pub effort: f64,
    pub is_busy: bool,
    /// The attacks that have been listed, or the replies that are open. One stands for all that are symmetric.
    pub edges: Vec<Edge>,
    /// Whether `edges` lacks no move that matters.
    pub is_complete: bool,
    pub turn: Turn,
}

impl AndOrNode {
    /// The score as the searches have found it, for the attacker.
    pub fn searched_score(&self) -> Option<i32> {
        Some(self.score? - self.promise)
    }
}

pub(super) enum Turn {
    /// An OR node.
    Attacker(Attack),
    /// An AND node.
    Defender(Defence),
}

impl Default for Turn {
    fn default() -> Self {
        Self::Defender(Defence::default())
    }
}

#[derive(Default)]
pub(super) struct Attack {
    /// The child that is being worked on.
    pub choice: Option<Id>,
    /// Whether another move is to be listed first.
    pub wants_another: bool,
    /// The score of the last search, which no move that is still unlisted beats.
    pub bound: i32,
    /// What [`promise_of`] has added to that.
    pub promise: i32,
    /// How many moves that search and those before it have listed.
    pub listed: i32,
    /// The moves that are known not to win.
    pub dismissed: Vec<Point>,
    /// Whether the solver has had all the nodes that it could use here.
    pub is_solver_done: bool,
}

#[derive(Default)]
pub(super) struct Defence {
    /// The longest win against a reply that has been beaten.
    pub plies: u32,
    pub visits: u32,
}

impl Graph<AndOrNode> {
    pub fn cost_of_edge(&self, edge: &Edge) -> f64 {
        let judged = edge.child.filter(|&child| self[child].score.is_some());
        judged.map_or(edge.prior, |child| self[child].cost)
    }

    /// Works out an open node from its children.
    pub fn update(&mut self, id: Id) {
        let mut node = std::mem::take(&mut self[id]);
        let mut turn = std::mem::take(&mut node.turn);
        let settled = self.children(&node).filter(|child| child.state != State::Open);
        node.settled_effort += settled.map(|child| child.effort.max(child.own_effort)).sum::<f64>();
        match &mut turn {
            Turn::Attacker(attack) => {
                self.update_or_node(&mut node, attack);
                // On an empty board every other move makes the same shapes, with less room.
                attack.wants_another &= attack.choice.is_none() || !self.line(id).moves.is_empty();
            }
            Turn::Defender(defence) => self.update_and_node(&mut node, defence),
        }
        let decisive = self
            .children(&node)
            .find(|child| child.score.is_some() && child.score == node.score);
        node.depth = decisive.map_or(node.depth, |child| child.depth + 1);
        node.promise = match (decisive, &turn) {
            (Some(child), _) => child.promise,
            (None, Turn::Attacker(attack)) => attack.promise,
            (None, Turn::Defender(_)) => 0,
        };
        let open_effort: f64 = self.children(&node).map(|child| child.effort).sum();
        node.effort = node.own_effort + node.settled_effort + open_effort;
        self[id] = AndOrNode { turn, ..node };
    }

    fn children(&self, node: &AndOrNode) -> impl Iterator<Item = &AndOrNode> {
        node.edges
            .iter()
            .filter_map(|edge| edge.child)
            .map(|child| &self[child])
    }

    /// The most work that one of the open replies to an attack has taken.
    fn stall(&self, attack: &AndOrNode) -> f64 {
        self.children(attack).map(|child| child.effort).fold(0.0, f64::max)
    }

    fn state_after(&self, edge: &Edge) -> State {
        edge.child.map_or(State::Open, |child| self[child].state)
    }

    fn update_or_node(&self, node: &mut AndOrNode, attack: &mut Attack) {
        let mut quickest = u32::MAX;
        node.edges.retain(|edge| {
            let state = self.state_after(edge);
            match state {
                State::Won(plies) => quickest = quickest.min(plies),
                State::Failed => attack.dismissed.push(edge.point),
                State::Open => {}
            }
            state == State::Open
        });
        if quickest < u32::MAX {
            node.state = State::Won(quickest + 1);
            return;
        } else if node.is_complete && node.edges.is_empty() {
            node.state = State::Failed;
            return;
        }
        // A cost grows as an attack's replies are listed, so the scores compare more fairly with a new one's.
        let reluctance = |&id: &Id| {
            let child = &self[id];
            let change = if attack.choice == Some(id) { 1.0 } else { HYSTERESIS };
            change * (child.cost.min(cost_of(child.score.unwrap_or(0))) + STALLING * self.stall(child))
        };
        let children = node.edges.iter().filter_map(|edge| edge.child);
        attack.choice = children.min_by(|a, b| reluctance(a).total_cmp(&reluctance(b)));
        let unlisted = attack.bound - SCORE_PER_MOVE * attack.listed;
        node.cost = cost_of(unlisted);
        attack.wants_another = true;
        if let Some(chosen) = attack.choice.map(|child| &self[child]) {
            // The searches get a share of the work that halves with each.
            let worth_a_search = node.own_effort.max(USUAL_COST) * 2f64.powi(attack.listed + 1);
            let disappoints = self.stall(chosen) > worth_a_search || chosen.score < Some(unlisted);
            attack.wants_another = !node.is_complete && chosen.cost > worth_a_search && disappoints;
            node.cost = chosen.cost;
        }
        let score = self.children(node).filter_map(|child| child.score).max();
        let score = score.max((!node.is_complete).then_some(unlisted));
        if node.score.is_some() {
            node.score = score;
        }
    }

    fn update_and_node(&self, node: &mut AndOrNode, defence: &mut Defence) {
        let mut holds = false;
        node.edges.retain(|edge| {
            let state = self.state_after(edge);
            match state {
                State::Won(plies) => defence.plies = defence.plies.max(plies),
                State::Failed => holds = true,
                State::Open => {}
            }
            state == State::Open
        });
        if holds {
            node.state = State::Failed;
        } else if node.is_complete && node.edges.is_empty() {
            node.state = State::Won(defence.plies + 1);
        }
        let hardest = self.children(node).filter_map(|child| child.score).min();
        node.score = hardest.or(node.score);
        node.cost = node.edges.iter().map(|edge| self.cost_of_edge(edge)).sum();
        if !node.is_complete && node.edges.is_empty() {
            node.cost = cost_of(node.score.unwrap_or(0));
        }
    }
}
