//! Proving one side's win: a best-first search whose leaves are the solver's wins by threats.
//!
//! The attacker's moves are listed one at a time, by alpha-beta searches. The defender gets every legal reply,
//! less those outside the relevance zone of a leaf. Scores only steer: a win rests on leaves alone.

use super::analyst::{Found, Miss, Win};
use super::goal::{Attack, Edge, State, Turn, cost_of, estimate, promise_of};
use super::graph::{Id, ROOT};
use super::pool::Work;
use super::proof_graph::Prover;
use super::tasks::{self, Finding, Survey};
use crate::records::database::{Database, DatabaseValue, Source};

/// One in this many visits of the defender goes to a reply that has not been looked at, in case it holds.
const SCOUTING: u32 = 4;

/// From this score on, an attack is expected to win.
const SURE: i32 = 2_500;

enum Pick {
    Work(Id, Work<Finding>),
    /// The graph has changed, so the choice must be made again.
    Again,
    /// All that is worth doing is being done.
    Nothing,
}

impl Prover {
    /// The next thing to do. Its result must be [accepted](Self::accept).
    pub fn next(&mut self, database: &mut Database) -> Option<(Id, Work<Finding>)> {
        while self.graph[ROOT].state == State::Open {
            match self.pick(database, ROOT) {
                Pick::Work(id, work) => {
                    self.graph[id].is_busy = true;
                    return Some((id, work));
                }
                Pick::Again => {}
                Pick::Nothing => break,
            }
        }
        None
    }

    pub fn accept(&mut self, database: &mut Database, id: Id, finding: Finding, nodes: u64) {
        self.graph[id].is_busy = false;
        self.graph[id].own_effort += nodes as f64 / 1000.0;
        if self.graph[id].state != State::Open {
            return;
        }
        match finding {
            Finding::Win(win) => self.accept_win(database, id, &win),
            Finding::Glance(found, miss) => {
                self.accept_score(database, id, &found, miss == Miss::None);
                let goal = &mut self.graph[id];
                goal.score = goal.score.map(promise_of);
                if let Turn::Attacker(attack) = &mut goal.turn {
                    attack.bound = promise_of(attack.bound);
                }
            }
            Finding::Attack(found, is_solver_done) => {
                self.accept_score(database, id, &found, is_solver_done);
                self.accept_attack(database, id, &found);
            }
            Finding::Imitation(found, survey) => {
                self.accept_score(database, id, &found, false);
                self.accept_imitation(database, id, &found, &survey);
            }
            Finding::Survey(survey) => self.accept_survey(id, &survey),
        }
        self.back_up(database, id);
    }

    fn pick(&mut self, database: &mut Database, id: Id) -> Pick {
        let (goal, line) = (&self.graph[id], self.graph.line(id));
        match &goal.turn {
            Turn::Attacker(Attack {
                choice: Some(child),
                wants_another: false,
                ..
            }) => self.pick(database, *child),
            _ if goal.is_busy => Pick::Nothing,
            Turn::Attacker(_) if goal.score.is_none() => Pick::Work(id, tasks::glance(line.clone())),
            Turn::Attacker(attack) => {
                let mut listed = attack.dismissed.clone();
                listed.extend(goal.edges.iter().map(|edge| edge.point));
                let work = tasks::widen(line.clone(), listed, attack, goal.own_effort);
                // Another order of moves may have found an attack meanwhile.
                if self.adopt_children(database, id) {
                    self.back_up(database, id);
                    return Pick::Again;
                }
                Pick::Work(id, work)
            }
            Turn::Defender(_) if goal.is_complete => self.pick_reply(database, id),
            Turn::Defender(_) => Pick::Work(id, tasks::survey(line.clone())),
        }
    }

    /// The hardest reply comes first, since it is the likeliest to make the attacker think again.
    fn pick_reply(&mut self, database: &mut Database, id: Id) -> Pick {
        let mut is_scouting = false;
        if let Turn::Defender(defence) = &mut self.graph[id].turn {
            defence.visits += 1;
            is_scouting = defence.visits % SCOUTING == 0;
        }
        let edges = &self.graph[id].edges;
        let mut order: Vec<_> = edges
            .iter()
            .map(|edge| self.graph.cost_of_edge(edge))
            .enumerate()
            .collect();
        order.sort_by(|a, b| b.1.total_cmp(&a.1));
        if is_scouting {
            order.sort_by_key(|&(index, _)| edges[index].child.is_some());
        }
        // What is sure and begun is finished first, so that it can serve the others as a precedent.
        let is_begun = |child: Id| !self.graph[child].edges.is_empty() && self.graph[child].score >= Some(SURE);
        order.sort_by_key(|&(index, _)| !edges[index].child.is_some_and(is_begun));
        for (index, _) in order {
            let edge = self.graph[id].edges[index];
            let child = edge.child.unwrap_or_else(|| self.load_child(database, id, edge.point));
            self.graph[id].edges[index].child = Some(child);
            if edge.child.is_none() && (self.graph[child].state != State::Open || self.graph[child].score.is_some()) {
                self.back_up(database, id);
                return Pick::Again;
            }
            match self.pick(database, child) {
                Pick::Nothing => {}
                pick => return pick,
            }
        }
        Pick::Nothing
    }

    fn accept_win(&mut self, database: &mut Database, id: Id, win: &Win) {
        let line = self.graph.line(id).clone();
        let first_move = DatabaseValue::win(win.length - 1).with_source(Source::Proof);
        database.store_if_better(&line.with(win.point).position(), first_move);
        self.store_win(database, id, win.length, true);
        for parent in self.graph.parents(id).to_vec() {
            // The zone is in the orientation of this line.
            if line.moves.starts_with(&self.graph.line(parent).moves) {
                let covered = self.graph.line(parent).twins().all(win.covered.iter());
                let goal = &mut self.graph[parent];
                if let Turn::Defender(defence) = &mut goal.turn {
                    defence.plies = defence.plies.max(win.length);
                    goal.edges.retain(|edge| !covered.contains(edge.point));
                }
            }
        }
    }

    fn accept_score(&mut self, database: &mut Database, id: Id, found: &Found, is_solver_done: bool) {
        let position = self.graph.line(id).position();
        let goal = &mut self.graph[id];
        let Turn::Attacker(attack) = &mut goal.turn else { return };
        attack.is_solver_done |= is_solver_done;
        attack.dismissed.extend(found.losses.iter().map(|&(point, _)| point));
        match found.best {
            None => goal.is_complete = true,
            Some((_, score)) if score.is_loss() => {
                goal.state = State::Failed;
                database.store_if_better(&position, DatabaseValue::of_position(score, found.depth));
            }
            Some((_, score)) => {
                attack.bound = estimate(score);
                if goal.edges.is_empty() {
                    goal.score = Some(attack.bound);
                    goal.depth = found.depth;
                    self.store_estimate(database, id);
                }
            }
        }
    }

    fn accept_attack(&mut self, database: &mut Database, id: Id, found: &Found) {
        let Some((point, score)) = found.best.filter(|(_, score)| !score.is_loss()) else {
            return;
        };
        let child = self.load(database, self.graph.line(id).with(point));
        let (goal, depth) = (&mut self.graph[child], found.depth.saturating_sub(1));
        if goal.state == State::Open && goal.edges.is_empty() && (goal.score.is_none() || goal.depth <= depth) {
            goal.score = Some(estimate(score));
            goal.depth = depth;
            self.store_estimate(database, child);
            self.refresh(database, child);
        }
        self.add_edge(id, point, child);
    }

    fn accept_imitation(&mut self, database: &mut Database, id: Id, found: &Found, survey: &Survey) {
        self.accept_attack(database, id, found);
        let Some(child) = self.graph[id].edges.last().and_then(|edge| edge.child) else {
            return;
        };
        // The survey is in the orientation of this line.
        let is_surveyed = |(point, _)| *self.graph.line(child) == self.graph.line(id).with(point);
        let goal = &self.graph[child];
        if found.best.is_some_and(is_surveyed) && goal.state == State::Open && !goal.is_complete {
            self.accept_survey(child, survey);
            self.back_up(database, child);
        }
    }

    fn accept_survey(&mut self, id: Id, survey: &Survey) {
        let twins = self.graph.line(id).twins();
        let goal = &mut self.graph[id];
        let Turn::Defender(defence) = &mut goal.turn else {
            return;
        };
        if survey.has_five {
            goal.state = State::Failed;
            return;
        }
        defence.plies = defence.plies.max(survey.plies);
        let (whole, least) = (cost_of(goal.score.unwrap_or(0)), survey.least_cost);
        let known = std::mem::take(&mut goal.edges);
        for &(point, chance) in &survey.replies {
            let alike = twins.all([point]);
            let earlier = known.iter().find(|edge| alike.contains(edge.point));
            goal.edges.push(Edge {
                point: earlier.map_or(point, |edge| edge.point),
                child: earlier.and_then(|edge| edge.child),
                prior: least + whole * chance,
            });
        }
        goal.is_complete = true;
    }
}
