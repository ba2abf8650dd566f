//! Proving one side's win: a best-first search whose leaves are the solver's wins by threats.
//!
//! The attacker's moves are listed one at a time, by alpha-beta searches. The defender gets every legal reply,
//! less those outside the relevance zone of a leaf. Scores only steer: a win rests on leaves alone.

use super::analyst::{Found, Miss, Win};
use super::goal::{Attack, Edge, State, Turn, cost_of, estimate};
use super::graph::{Id, ROOT};
use super::line::Line;
use super::marks::{self, LEAF};
use super::pool::Work;
use super::proof_graph::Prover;
use super::tasks::{self, Finding, Survey};
use crate::database::{Database, DatabaseValue};
use crate::rules::Point;
use crate::search::Score;

/// One in this many visits of the defender goes to a reply that has not been looked at, in case it holds.
const SCOUTING: u32 = 4;

/// How far back a reply may lie that a precedent lacks.
const PRECEDENT_PLIES: usize = 12;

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
            Finding::Glance(found, miss) => self.accept_score(database, id, &found, miss == Miss::None),
            Finding::Attack(found, is_solver_done) => {
                self.accept_score(database, id, &found, is_solver_done);
                self.accept_attack(database, id, &found);
            }
            Finding::Survey(survey) => self.accept_survey(id, &survey),
        }
        self.back_up(database, id);
    }

    fn pick(&mut self, database: &mut Database, id: Id) -> Pick {
        let (goal, line) = (&self.graph[id], self.graph.line(id));
        match &goal.turn {
            _ if goal.is_busy => Pick::Nothing,
            Turn::Attacker(_) if goal.score.is_none() => Pick::Work(id, tasks::glance(line.clone())),
            Turn::Attacker(Attack {
                choice: Some(child), ..
            }) => self.pick(database, *child),
            Turn::Attacker(attack) => {
                let mut listed = attack.dismissed.clone();
                listed.extend(goal.edges.iter().map(|edge| edge.point));
                let precedent = listed.is_empty().then(|| precedent(database, line)).flatten();
                let work = tasks::widen(line.clone(), listed, precedent, attack);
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
        let attacked = line.with(win.point).position();
        let stored = database.value(&attacked).unwrap_or_default();
        if marks::proved(stored, !self.attacker).is_none() {
            database.set_value(&attacked, DatabaseValue::win(win.length - 1));
        }
        self.store_win(database, id, win.length, LEAF);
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
                database.offer(&position, DatabaseValue::of_position(score, found.depth));
            }
            Some((_, score)) => {
                attack.bound = estimate(score);
                if goal.edges.is_empty() {
                    goal.score = Some(attack.bound);
                    database.offer(
                        &position,
                        DatabaseValue::of_position(Score::estimate(attack.bound), found.depth),
                    );
                }
            }
        }
    }

    fn accept_attack(&mut self, database: &mut Database, id: Id, found: &Found) {
        let Some((point, score)) = found.best.filter(|(_, score)| !score.is_loss()) else {
            return;
        };
        let value = DatabaseValue::of_move(Score::estimate(estimate(score)), found.depth.saturating_sub(1));
        let line = self.graph.line(id).with(point);
        database.offer(&line.position(), value);
        let child = self.load(database, line);
        if self.graph[child].score.is_none() {
            self.graph[child].score = Some(estimate(score));
            self.refresh(database, child);
        }
        self.add_edge(id, point, child);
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

/// The attack that has been chosen where one earlier reply and its answer are missing, as a four and its block
/// may be. Playing the same lets the two lines transpose.
fn precedent(database: &Database, line: &Line) -> Option<Point> {
    let count = line.moves.len();
    (count.saturating_sub(PRECEDENT_PLIES)..count.saturating_sub(2))
        .rev()
        .find_map(|reply| {
            if (count - reply).is_multiple_of(2) {
                return None;
            }
            let mut shorter = line.clone();
            shorter.moves.drain(reply..reply + 2);
            let position = shorter.position();
            database.value(&position)?;
            let children = database.children(&position).into_iter();
            let (point, value) = children.max_by_key(|(_, value)| value.move_score())?;
            value.move_score().filter(|&score| score > Score::DRAW).map(|_| point)
        })
}
