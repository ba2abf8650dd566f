//! Proving one side's win: a best-first proof-number search whose leaves are the solver's wins by threats (VCT).
//!
//! It is apart from the solver, which tries only threats, within one search and its table. The prover may play any
//! quiet move, and keeps its work in the database, so that a proof can go on over many runs.
//!
//! The attacker's moves are listed one at a time, by alpha-beta searches. The defender gets every legal reply,
//! less those outside the relevance zone of a leaf. Scores only steer: a win rests on leaves alone.

use super::and_or::{Attack, Edge, State, Turn, cost_of, estimate, promise_of};
use super::graph::{Id, ROOT};
use super::pool::Work;
use super::proof_graph::Prover;
use super::tasks::{self, Expansion, Finding};
use super::worker::{Found, Win};
use crate::records::database::{Database, DatabaseValue, Source};

/// One in this many visits of the defender goes to a reply that has not been looked at, in case it holds.
const SCOUTING: u32 = 4;

/// From this score on, an attack is expected to win.
const SURE: i32 = 2_000;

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
                    debug_assert!(!self.graph[id].is_busy, "a node has one worker at a time");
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
            Finding::FirstVisit(found, miss) => {
                self.accept_score(database, id, &found, !miss.is_cut_short);
                let node = &mut self.graph[id];
                node.score = node.score.map(promise_of);
                if let Turn::Attacker(attack) = &mut node.turn {
                    attack.promise = promise_of(attack.bound) - attack.bound;
                    attack.bound += attack.promise;
                }
            }
            Finding::Attack(found, is_solver_done) => {
                self.accept_score(database, id, &found, is_solver_done);
                self.accept_attack(database, id, &found);
            }
            Finding::CachedAttack(found, expansion) => {
                self.accept_score(database, id, &found, false);
                self.accept_cached_attack(database, id, &found, &expansion);
            }
            Finding::Expansion(expansion) => self.accept_expansion(id, &expansion),
        }
        self.back_up(database, id);
    }

    fn pick(&mut self, database: &mut Database, id: Id) -> Pick {
        let (node, line) = (&self.graph[id], self.graph.line(id));
        match &node.turn {
            Turn::Attacker(Attack {
                choice: Some(child),
                wants_another: false,
                ..
            }) => self.pick(database, *child),
            _ if node.is_busy => Pick::Nothing,
            Turn::Attacker(_) if node.score.is_none() => Pick::Work(id, tasks::first_visit(line.clone())),
            Turn::Attacker(attack) => {
                let mut listed = attack.dismissed.clone();
                listed.extend(node.edges.iter().map(|edge| edge.point));
                let work = tasks::widen(line.clone(), listed, attack, node.own_effort);
                // Another order of moves may have found an attack meanwhile.
                if self.adopt_children(database, id) {
                    self.back_up(database, id);
                    return Pick::Again;
                }
                Pick::Work(id, work)
            }
            Turn::Defender(_) if node.is_complete => self.pick_reply(database, id),
            Turn::Defender(_) => Pick::Work(id, tasks::expand(line.clone())),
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
        // What is sure and begun is finished first, so that it can serve the others from the proof cache.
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
                let covered = self.graph.line(parent).symmetries().all(win.covered.iter());
                let node = &mut self.graph[parent];
                if let Turn::Defender(defence) = &mut node.turn {
                    defence.plies = defence.plies.max(win.length);
                    node.edges.retain(|edge| !covered.contains(edge.point));
                }
            }
        }
    }

    fn accept_score(&mut self, database: &mut Database, id: Id, found: &Found, is_solver_done: bool) {
        let position = self.graph.line(id).position();
        let node = &mut self.graph[id];
        let Turn::Attacker(attack) = &mut node.turn else { return };
        attack.is_solver_done |= is_solver_done;
        attack.dismissed.extend(found.losses.iter().map(|&(point, _)| point));
        match found.best {
            None => node.is_complete = true,
            Some((_, score)) if score.is_loss() => {
                node.state = State::Failed;
                database.store_if_better(&position, DatabaseValue::of_position(score, found.depth));
            }
            Some((_, score)) => {
                (attack.bound, attack.promise) = (estimate(score), 0);
                if node.edges.is_empty() {
                    (node.score, node.promise) = (Some(attack.bound), 0);
                    node.depth = found.depth;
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
        let (node, depth) = (&mut self.graph[child], found.depth.saturating_sub(1));
        if node.state == State::Open && node.edges.is_empty() && (node.score.is_none() || node.depth <= depth) {
            node.score = Some(estimate(score));
            node.depth = depth;
            self.store_estimate(database, child);
            self.refresh(database, child);
        }
        self.add_edge(id, point, child);
    }

    fn accept_cached_attack(&mut self, database: &mut Database, id: Id, found: &Found, expansion: &Expansion) {
        self.accept_attack(database, id, found);
        let Some(child) = self.graph[id].edges.last().and_then(|edge| edge.child) else {
            return;
        };
        // The expansion is in the orientation of this line.
        let is_expanded = |(point, _)| *self.graph.line(child) == self.graph.line(id).with(point);
        let node = &self.graph[child];
        if found.best.is_some_and(is_expanded) && node.state == State::Open && !node.is_complete {
            self.accept_expansion(child, expansion);
            self.back_up(database, child);
        }
    }

    fn accept_expansion(&mut self, id: Id, expansion: &Expansion) {
        let symmetries = self.graph.line(id).symmetries();
        let node = &mut self.graph[id];
        let Turn::Defender(defence) = &mut node.turn else {
            return;
        };
        if expansion.has_five {
            node.state = State::Failed;
            return;
        }
        defence.plies = defence.plies.max(expansion.plies);
        let (whole, least) = (cost_of(node.score.unwrap_or(0)), expansion.least_cost);
        let known = std::mem::take(&mut node.edges);
        for &(point, chance) in &expansion.replies {
            let alike = symmetries.all([point]);
            let earlier = known.iter().find(|edge| alike.contains(edge.point));
            node.edges.push(Edge {
                point: earlier.map_or(point, |edge| edge.point),
                child: earlier.and_then(|edge| edge.child),
                prior: least + whole * chance,
            });
        }
        node.is_complete = true;
    }
}
