//! Growing an opening best first, by drop-out expansion (Lincke, 2000).
//!
//! A line's priority is what its moves give away against the best ones, plus a depth penalty for each move. The
//! line of least priority is searched next, for its first move or for one more.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::and_or::estimate;
use super::graph::{Graph, Id, ROOT};
use super::line::Line;
use super::marks;
use super::pool::Work;
use super::worker::Found;
use crate::engine::search::Score;
use crate::records::database::{Database, DatabaseValue, Source};
use crate::rules::{Outcome, Point};

/// The penalties, as scores, for going a move deeper and for looking for another move.
const DEEPER: i32 = 15;
const WIDER: i32 = 25;
/// The priority of what needs no search.
const NEVER: i32 = i32::MAX;

/// The moves of a position that are not among its children.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Unsearched,
    /// None scores more than this, by a search of this depth.
    AtMost(Score, i32),
    /// All lose within this many moves of both sides.
    Lost(u32),
}

struct Branch {
    value: DatabaseValue,
    outcome: Option<Outcome>,
    /// How deep the searches behind its estimate have looked, with the moves that lead to them.
    reach: i32,
    /// Whether its estimate has come from a move that has turned out worse since.
    is_outdated: bool,
    /// The best score among its moves, however shallow their searches.
    best: Option<Score>,
    children: Vec<Id>,
    rest: Rest,
    is_busy: bool,
    /// Whether it is on a line that the user has given, to which every step is free.
    is_given: bool,
    /// The least priority from here on, and the child that has it. `None` stands for a search here.
    priority: i32,
    choice: Option<Id>,
}

pub(super) struct Preparation {
    graph: Graph<Branch>,
    nodes: u64,
}

impl Preparation {
    /// Takes up the `lines` that go on from `root`, and all that is open below it in the database, as far as there
    /// is `room`.
    pub fn new(database: &mut Database, root: &Line, lines: &[Line], nodes: u64, room: usize) -> Self {
        let mut this = Self {
            graph: Graph::new(room),
            nodes,
        };
        this.load(database, root);
        let mut previous = root;
        for line in lines {
            if this.graph.is_full() {
                break;
            }
            for count in line.shared_moves(previous) + 1..=line.moves.len() {
                let id = this.load(database, &line.start(count));
                this.graph[id].is_given = true;
            }
            previous = line;
        }
        let mut order: Vec<_> = (0..this.graph.len()).collect();
        order.sort_by_key(|&id| Reverse(this.graph.line(id).moves.len()));
        for id in order {
            this.refresh(database, id);
        }
        this
    }

    pub fn graph_len(&self) -> usize {
        self.graph.len()
    }

    /// The next search. Its result must be [accepted](Self::accept).
    pub fn next(&mut self, database: &mut Database) -> Option<(Id, Work<Found>)> {
        if self.graph[ROOT].priority == NEVER {
            return None;
        }
        let id = std::iter::successors(Some(ROOT), |&id| self.graph[id].choice).last()?;
        let (line, nodes) = (self.graph.line(id).clone(), self.nodes);
        let mut listed = Vec::new();
        line.position().for_each_child_key(|point, key| {
            let child = self
                .graph
                .find(key)
                .filter(|child| self.graph[id].children.contains(child));
            if child.is_some_and(|child| self.move_score(child).is_some()) {
                listed.push(point);
            }
        });
        self.graph[id].is_busy = true;
        self.back_up(database, id);
        Some((id, Box::new(move |worker| worker.search(&line.game(), &listed, nodes))))
    }

    pub fn accept(&mut self, database: &mut Database, id: Id, found: &Found) {
        self.graph[id].is_busy = false;
        self.graph[id].rest = match found.best {
            None => Rest::Lost(found.plies),
            Some((_, score)) if score.is_loss() => Rest::Lost(score.forced_in().unwrap_or(0).unsigned_abs()),
            Some((_, score)) => Rest::AtMost(score, found.depth as i32),
        };
        for &(point, score) in found.losses.iter().chain(&found.best) {
            let value = DatabaseValue::of_move(score, found.depth.saturating_sub(1));
            let child = self.add_move(database, id, point, value);
            self.back_up(database, child);
        }
        if let Some((_, loss)) = found.best.filter(|(_, score)| score.is_loss()) {
            self.set_value(database, id, DatabaseValue::of_position(loss, found.depth));
        }
        self.back_up(database, id);
    }

    /// The ends of the `count` open lines of least priority.
    pub fn open_lines(&self, count: usize) -> Vec<Line> {
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = BinaryHeap::from([(0, ROOT)]);
        while let Some((gain, id)) = pending.pop().filter(|_| lines.len() < count) {
            if self.graph[id].outcome.is_some() || !seen.insert(id) {
                continue;
            }
            let before = pending.len();
            for &child in self.graph[id]
                .children
                .iter()
                .filter(|&&child| self.graph[child].outcome.is_none())
            {
                if let Some(penalty) = self.penalty(id, child) {
                    pending.push((gain - penalty, child));
                }
            }
            if pending.len() == before {
                lines.push(self.graph.line(id).clone());
            }
        }
        lines
    }

    fn add_move(&mut self, database: &mut Database, id: Id, point: Point, value: DatabaseValue) -> Id {
        let first_new = self.graph.len();
        let child = self.load(database, &self.graph.line(id).with(point));
        for new in (first_new..self.graph.len()).rev() {
            self.refresh(database, new);
        }
        self.link(id, child);
        if self.graph[child].outcome.is_some() {
            // The end of a game has not been stored yet.
            self.set_value(database, child, self.graph[child].value.merged(value));
        } else if value.verdict().is_some() || self.move_score(child).is_none() {
            self.set_value(database, child, value);
        }
        child
    }

    /// The branch of a line, linked to every position in memory that leads to it.
    fn load(&mut self, database: &Database, line: &Line) -> Id {
        let position = line.position();
        let key = position.key();
        if let Some(id) = self.graph.find(&key) {
            return id;
        }
        let mut value = database.value(&position).unwrap_or_default();
        if let Some(outcome) = line.outcome() {
            value = marks::claim(outcome, line.mover(), Some(0)).with_source(Source::Proof);
        }
        let branch = Branch {
            value,
            outcome: marks::claimed(value, line.mover()),
            reach: value.depth(),
            is_outdated: false,
            best: None,
            children: Vec::new(),
            rest: Rest::Unsearched,
            is_busy: false,
            is_given: false,
            priority: NEVER,
            choice: None,
        };
        let id = self.graph.add(key, line.clone(), branch);
        for (point, parent) in position.parents() {
            let is_legal = || !line.rule.has_fouls(parent.mover()) || !parent.game().is_forbidden(point);
            if let Some(parent) = self.graph.find(&parent.key()).filter(|_| is_legal()) {
                self.link(parent, id);
            }
        }
        if self.graph[id].outcome.is_none() {
            self.load_children(database, id, line);
        }
        id
    }

    fn load_children(&mut self, database: &Database, id: Id, line: &Line) {
        let game = line.game();
        for (point, value) in database.children(&line.position()) {
            if self.graph.is_full() {
                return;
            }
            if !value.is_empty() && !game.is_forbidden(point) {
                let child = self.load(database, &line.with(point));
                self.link(id, child);
            }
        }
        // The worst move is the last that a search has listed, unless the position's own score says that more is left.
        let branch = &self.graph[id];
        let scores = branch.children.iter().filter_map(|&child| self.move_score(child));
        let worst = scores.clone().filter(|score| !score.is_forced()).min();
        if let Some((own, best)) = branch.value.position_score().zip(scores.max()) {
            self.graph[id].rest = match worst.filter(|_| own <= best) {
                Some(worst) => Rest::AtMost(worst, 0),
                None => Rest::AtMost(own, branch.value.depth()),
            };
        }
    }

    fn link(&mut self, parent: Id, child: Id) {
        if self.graph.link(parent, child) {
            self.graph[parent].children.push(child);
        }
    }

    fn move_score(&self, child: Id) -> Option<Score> {
        self.graph[child].value.move_score()
    }

    fn set_value(&mut self, database: &mut Database, id: Id, value: DatabaseValue) {
        let (line, old) = (self.graph.line(id), self.graph[id].value);
        let position = line.position();
        // An estimate gives way to a shallower one when its reason is gone.
        if old.verdict().is_none() && database.value(&position) == Some(old) {
            database.set_value(&position, value);
        } else {
            database.store_if_better(&position, value);
        }
        self.graph[id].outcome = marks::claimed(value, line.mover());
        for parent in self.graph.parents(id).to_vec() {
            let own = self.graph[parent].value;
            let was_reason = old.move_score() >= own.position_score() && self.graph[id].reach + 1 >= own.depth();
            self.graph[parent].is_outdated |= was_reason && value.move_score() < own.position_score();
        }
        self.graph[id].value = value;
        self.graph[id].reach = self.graph[id].reach.max(value.depth());
    }

    fn back_up(&mut self, database: &mut Database, id: Id) {
        for above in self.graph.upwards(id) {
            self.refresh(database, above);
        }
    }

    /// Works out a branch's value and priority from its children.
    fn refresh(&mut self, database: &mut Database, id: Id) {
        if self.graph[id].outcome.is_none() {
            match self.verdict(id) {
                Some(value) => self.set_value(database, id, value),
                None => self.minimax(database, id),
            }
        }
        let branch = &self.graph[id];
        let own = match (branch.rest, branch.best) {
            _ if branch.is_busy => NEVER,
            (Rest::Lost(_), _) => NEVER,
            (Rest::AtMost(bound, _), Some(best)) => WIDER + (estimate(best) - estimate(bound)).max(0),
            _ => 0,
        };
        let mut least = (own, None);
        for &child in &branch.children {
            let priority = self
                .penalty(id, child)
                .unwrap_or(NEVER)
                .saturating_add(self.graph[child].priority);
            if priority < least.0 {
                least = (priority, Some(child));
            }
        }
        self.graph[id].priority = if branch.outcome.is_some() { NEVER } else { least.0 };
        self.graph[id].choice = least.1;
    }

    /// What a move adds to the priority. `None` if it has no score yet.
    fn penalty(&self, id: Id, child: Id) -> Option<i32> {
        if self.graph[child].is_given {
            return Some(0);
        }
        let best = self.graph[id].best.or(self.graph[id].value.position_score())?;
        let score = self.move_score(child)?;
        Some(DEEPER + (estimate(best) - estimate(score)).max(0))
    }

    /// A win needs one move that wins. A draw or a loss needs every move to have its verdict. It is no surer than
    /// the verdicts that it rests on, or than a search.
    fn verdict(&self, id: Id) -> Option<DatabaseValue> {
        let (branch, mover) = (&self.graph[id], self.graph.line(id).mover());
        let children = || branch.children.iter().map(|&child| &self.graph[child]);
        let plies = |child: &Branch| Some(child.value.distance()? + 1);
        let wins = children().filter(|child| child.outcome == Some(Outcome::Win(mover)));
        let source = |child: &Branch| child.value.source().unwrap_or(Source::Claim).min(Source::Search);
        if let Some(best) = wins.min_by_key(|child| (Reverse(source(child)), plies(child).unwrap_or(u32::MAX))) {
            return Some(marks::claim(Outcome::Win(mover), mover, plies(best)).with_source(source(best)));
        }
        let Rest::Lost(least) = branch.rest else { return None };
        if children().any(|child| child.outcome.is_none()) {
            return None;
        }
        let value = if children().any(|child| child.outcome == Some(Outcome::Draw)) {
            marks::claim(Outcome::Draw, mover, None)
        } else {
            let slowest = children().try_fold(least, |slowest, child| Some(slowest.max(plies(child)?)));
            marks::claim(Outcome::Win(!mover), mover, slowest)
        };
        Some(value.with_source(children().map(source).min().unwrap_or(Source::Search)))
    }

    /// Gives a branch the score of its best move, unless its own comes from a deeper search and still stands.
    fn minimax(&mut self, database: &mut Database, id: Id) {
        let branch = &self.graph[id];
        let (rest, searched) = match branch.rest {
            Rest::Unsearched => return,
            Rest::AtMost(bound, depth) => (Some((bound, depth)), depth),
            Rest::Lost(_) => (None, 0),
        };
        let score_and_reach = |&child: &Id| Some((self.move_score(child)?, self.graph[child].reach + 1));
        let moves = branch.children.iter().filter_map(score_and_reach).chain(rest);
        let Some(best) = moves.clone().max() else { return };
        let (old, own) = (branch.value, branch.value.position_score());
        let is_deep = |&(_, reach): &(Score, i32)| reach >= old.depth();
        let update = if own.is_none() || branch.is_outdated || is_deep(&best) {
            Some(best)
        } else {
            moves.filter(is_deep).max().filter(|&(score, _)| Some(score) > own)
        };
        let branch = &mut self.graph[id];
        branch.best = Some(best.0);
        branch.is_outdated = false;
        let Some((score, reach)) = update else { return };
        let depth = reach.min(old.depth().max(searched).max(1));
        let value = DatabaseValue::of_position(Score::estimate(estimate(score)), depth.max(0) as u32);
        if value != old {
            self.set_value(database, id, value);
        }
        self.graph[id].reach = reach;
    }
}
