//! The prover's scheduler: which position is next, and which side is to attack in it.

use std::collections::VecDeque;

use super::and_or::{State, Turn};
use super::graph::{Id, ROOT};
use super::line::Line;
use super::marks;
use super::pool::Work;
use super::proof_graph::Prover;
use super::tasks::{self, Finding};
use super::worker::Worker;
use crate::engine::search::Score;
use crate::records::database::{Database, Source};
use crate::rules::{Color, Outcome, Point};

/// The nodes of a position's first turn among several. Each later one has twice as many.
const FIRST_TURN_NODES: u64 = 5_000_000;
/// Below this score the other side gets to attack, each time after more nodes.
const HOPELESS: i32 = -100;
const FIRST_SWITCH_NODES: u64 = 1_000;

struct Target {
    line: Line,
    /// `None` until a prover has had it.
    attacker: Option<Color>,
    /// For each side, whether it is proved to have no win.
    has_failed: [bool; 2],
    /// The nodes of its next turn.
    turn: u64,
    /// The nodes after which a hopeless attacker gives way to the other side.
    switch_nodes: u64,
}

pub(super) struct Scheduler {
    /// The positions without a verdict. The first is the prover's.
    targets: VecDeque<Target>,
    prover: Option<Prover>,
    /// The nodes that this prover has had.
    nodes: u64,
    corrections: usize,
}

impl Scheduler {
    pub fn new(lines: Vec<Line>) -> Self {
        let target = |line| Target {
            line,
            attacker: None,
            has_failed: [false; 2],
            turn: FIRST_TURN_NODES,
            switch_nodes: FIRST_SWITCH_NODES,
        };
        Self {
            targets: lines.into_iter().map(target).collect(),
            prover: None,
            nodes: 0,
            corrections: 0,
        }
    }

    pub fn is_done(&self) -> bool {
        self.targets.is_empty()
    }

    pub fn graph_len(&self) -> usize {
        self.prover.as_ref().map_or(0, |prover| prover.graph.len())
    }

    pub fn corrections(&self) -> usize {
        self.corrections + self.prover.as_ref().map_or(0, |prover| prover.corrections)
    }

    /// Drops the positions in memory. No work may be running.
    pub fn forget(&mut self) {
        self.corrections = self.corrections();
        self.prover = None;
        self.nodes = 0;
    }

    /// The next thing to do. It goes on to another prover only when it `is_idle`, and reads no more
    /// positions into one than there is `room` for.
    pub fn next(&mut self, database: &mut Database, is_idle: bool, room: usize) -> Option<(Id, Work<Finding>)> {
        self.prover(database, room)?;
        if !self.is_turn_over() {
            return self.prover(database, room)?.next(database);
        }
        if is_idle {
            self.end_turn(database);
        }
        None
    }

    pub fn accept(&mut self, database: &mut Database, id: Id, finding: Finding, nodes: u64) {
        self.nodes += nodes;
        if let Some(prover) = &mut self.prover {
            prover.accept(database, id, finding, nodes);
        }
    }

    /// The replies in `line` that are still open, if the prover has listed them.
    pub fn open_replies(&self, line: &Line) -> Option<Vec<Point>> {
        let graph = &self.prover.as_ref()?.graph;
        let is_listed = graph.line(ROOT) == line && graph[ROOT].is_complete;
        let is_defence = matches!(graph[ROOT].turn, Turn::Defender(_));
        (is_listed && is_defence).then(|| graph[ROOT].edges.iter().map(|edge| edge.point).collect())
    }

    /// Up to `count` lines whose proofs the verdicts wait for, the hardest first.
    pub fn open_lines(&mut self, database: &mut Database, worker: &mut Worker, count: usize, room: usize) -> Vec<Line> {
        let mut lines: Vec<_> = self.targets.iter().map(|target| target.line.clone()).collect();
        lines.retain(|line| !is_proved(database, line));
        if let [line] = &lines[..] {
            let mut prover = Prover::new(database, line, favourite(database, line), room);
            lines = frontier(&mut prover, database, worker, count);
        }
        lines.truncate(count);
        lines
    }

    fn prover(&mut self, database: &mut Database, room: usize) -> Option<&mut Prover> {
        let target = self.targets.front_mut()?;
        let attacker = *target.attacker.get_or_insert_with(|| favourite(database, &target.line));
        Some(
            self.prover
                .get_or_insert_with(|| Prover::new(database, &target.line, attacker, room)),
        )
    }

    fn is_turn_over(&self) -> bool {
        let (Some(prover), Some(target)) = (&self.prover, self.targets.front()) else {
            return false;
        };
        let has_had_its_turn = self.targets.len() > 1 && self.nodes >= target.turn;
        prover.graph[ROOT].state != State::Open || has_had_its_turn || self.is_hopeless(prover, target)
    }

    fn is_hopeless(&self, prover: &Prover, target: &Target) -> bool {
        let looks_lost = prover.graph[ROOT].score.is_some_and(|score| score < HOPELESS);
        looks_lost && self.nodes >= target.switch_nodes && !target.has_failed[!prover.attacker]
    }

    fn end_turn(&mut self, database: &mut Database) {
        let (Some(prover), Some(mut target)) = (&self.prover, self.targets.pop_front()) else {
            return;
        };
        let (state, attacker) = (prover.graph[ROOT].state, prover.attacker);
        target.has_failed[attacker] |= state == State::Failed;
        if target.has_failed == [true; 2] {
            let draw = marks::claim(Outcome::Draw, attacker, None).with_source(Source::Proof);
            database.set_value(&target.line.position(), draw);
        } else if state == State::Failed || state == State::Open && self.is_hopeless(prover, &target) {
            target.attacker = Some(!attacker);
            target.switch_nodes = target.switch_nodes.saturating_mul(8);
            self.targets.push_front(target);
        } else if state == State::Open {
            target.turn = target.turn.saturating_mul(2);
            self.targets.push_back(target);
        }
        self.forget();
    }
}

fn is_proved(database: &Database, line: &Line) -> bool {
    marks::proved(line.value(database), line.mover()).is_some()
}

/// The side that the stored score favours, or else the side to move.
fn favourite(database: &Database, line: &Line) -> Color {
    let score = line.value(database).position_score();
    if score.is_some_and(|score| score < Score::DRAW) {
        !line.mover()
    } else {
        line.mover()
    }
}

/// Splits the hardest line into its replies, until none has more than one of `count` shares of the work.
fn frontier(prover: &mut Prover, database: &mut Database, worker: &mut Worker, count: usize) -> Vec<Line> {
    let mut whole = Vec::new();
    let mut pending = vec![(prover.graph.line(ROOT).clone(), Some(ROOT), f64::INFINITY)];
    let mut share = 0.0;
    while let Some((line, id, cost)) = pending.pop() {
        let defence = id.and_then(|id| match &prover.graph[id].turn {
            Turn::Attacker(attack) => attack.choice,
            Turn::Defender(_) => Some(id),
        });
        let Some(defence) = defence.filter(|_| cost > share && count > 1) else {
            whole.push((line, cost));
            continue;
        };
        if !prover.graph[defence].is_complete {
            let expansion = tasks::expand(prover.graph.line(defence).clone())(worker);
            prover.accept(database, defence, expansion, 0);
        }
        let graph = &prover.graph;
        if id == Some(ROOT) {
            share = graph[defence].cost / count as f64;
        }
        if graph[defence].state != State::Open {
            whole.push((line, cost));
            continue;
        }
        for edge in &graph[defence].edges {
            pending.push((
                graph.line(defence).with(edge.point),
                edge.child,
                graph.cost_of_edge(edge),
            ));
        }
    }
    whole.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut seen = std::collections::HashSet::new();
    whole.retain(|(line, _)| !is_proved(database, line) && seen.insert(line.position().key()));
    whole.into_iter().map(|(line, _)| line).collect()
}
