//! The prover's nodes, as they are read from the database and written back to it.

use super::and_or::{AndOrNode, Attack, Edge, State, Turn, estimate};
use super::graph::{Graph, Id};
use super::line::Line;
use super::marks;
use crate::engine::search::Score;
use crate::records::database::{Database, DatabaseValue, Source};
use crate::rules::{Cell, Color, Direction, Outcome, Point};

pub(super) struct Prover {
    pub attacker: Color,
    pub graph: Graph<AndOrNode>,
    /// How many stored verdicts its wins have contradicted.
    pub corrections: usize,
}

impl Prover {
    /// Takes up all that is open below `line` in the database, as far as there is `room`.
    pub fn new(database: &mut Database, line: &Line, attacker: Color, room: usize) -> Self {
        let mut prover = Self {
            attacker,
            graph: Graph::new(room),
            corrections: 0,
        };
        prover.load(database, line.clone());
        prover
    }

    pub fn back_up(&mut self, database: &mut Database, id: Id) {
        for above in self.graph.upwards(id) {
            self.refresh(database, above);
        }
    }

    /// Works out a node from its children, and stores what has changed.
    pub fn refresh(&mut self, database: &mut Database, id: Id) {
        let score = self.graph[id].searched_score();
        if self.graph[id].state != State::Open {
            return;
        }
        debug_assert_eq!(
            matches!(self.graph[id].turn, Turn::Attacker(_)),
            self.graph.line(id).mover() == self.attacker,
            "the attacker moves at the OR nodes"
        );
        self.graph.update(id);
        debug_assert!(self.graph[id].cost.is_finite() && self.graph[id].cost >= 0.0);
        match self.graph[id].state {
            State::Won(plies) => self.store_win(database, id, plies, false),
            State::Open if self.graph[id].searched_score() != score => self.store_estimate(database, id),
            _ => {}
        }
    }

    /// Stores the score of a node, if it looks deeper than the estimate that the node inherited. The prover's own
    /// earlier scores give way, however deep.
    pub fn store_estimate(&self, database: &mut Database, id: Id) {
        let (node, line) = (&self.graph[id], self.graph.line(id));
        let Some(score) = node.searched_score() else { return };
        let own = Score::estimate(if line.mover() == self.attacker { score } else { -score });
        let (position, value) = (line.position(), DatabaseValue::of_position(own, node.depth));
        let stored = database.value(&position).unwrap_or_default();
        if stored.verdict().is_none() && value.merged(node.inherited) == value {
            database.set_value(&position, value);
        }
    }

    /// A win that the rules confirm replaces whatever is stored.
    pub fn store_win(&mut self, database: &mut Database, id: Id, plies: u32, is_leaf: bool) {
        debug_assert_ne!(self.graph[id].state, State::Failed, "a disproved node stays so");
        let line = self.graph.line(id);
        let (position, outcome) = (line.position(), Outcome::Win(self.attacker));
        let claimed = marks::claimed(database.value(&position).unwrap_or_default(), line.mover());
        self.corrections += usize::from(claimed.is_some_and(|claimed| claimed != outcome));
        let value = if is_leaf {
            DatabaseValue::leaf(plies)
        } else {
            marks::claim(outcome, line.mover(), Some(plies)).with_source(Source::Proof)
        };
        database.set_value(&position, value);
        self.graph[id].state = State::Won(plies);
        self.graph[id].edges = Vec::new();
    }

    /// The node of a line. Of the stored verdicts it believes only the proved ones, and takes the others for scores.
    pub fn load(&mut self, database: &mut Database, line: Line) -> Id {
        let position = line.position();
        let key = position.key();
        if let Some(id) = self.graph.find(&key) {
            return id;
        }
        let (value, mover) = (database.value(&position).unwrap_or_default(), line.mover());
        let state = match (marks::proved(value, mover), value.distance()) {
            (Some(outcome), _) if outcome != Outcome::Win(self.attacker) => State::Failed,
            (Some(_), Some(plies)) => State::Won(plies),
            _ => State::Open,
        };
        let mut node = AndOrNode {
            state,
            inherited: value,
            depth: if value.verdict().is_none() {
                value.depth().max(0) as u32
            } else {
                0
            },
            ..AndOrNode::default()
        };
        node.score = value
            .position_score()
            .map(|own| estimate(if mover == self.attacker { own } else { -own }));
        if mover == self.attacker {
            let bound = node.score.unwrap_or(0);
            node.turn = Turn::Attacker(Attack {
                bound,
                ..Attack::default()
            });
        }
        let id = self.graph.add(key, line, node);
        if state == State::Open {
            self.open(database, id);
        }
        id
    }

    fn open(&mut self, database: &mut Database, id: Id) {
        let line = self.graph.line(id);
        match line.outcome() {
            Some(Outcome::Win(winner)) if winner == self.attacker => self.store_win(database, id, 0, false),
            None if has_room(line, self.attacker) => {
                if self.graph[id].score.is_some() {
                    self.adopt_children(database, id);
                }
                self.refresh(database, id);
            }
            _ => self.graph[id].state = State::Failed,
        }
    }

    pub fn load_child(&mut self, database: &mut Database, id: Id, point: Point) -> Id {
        let child = self.load(database, self.graph.line(id).with(point));
        self.graph.link(id, child);
        child
    }

    /// Lists the legal moves that have a stored score, and returns whether any is new.
    pub fn adopt_children(&mut self, database: &mut Database, id: Id) -> bool {
        let line = self.graph.line(id).clone();
        let (game, mut has_new) = (line.game(), false);
        for (point, value) in database.children(&line.position()) {
            if value.position_score().is_some() && !game.is_forbidden(point) && !self.graph.is_full() {
                let child = self.load(database, line.with(point));
                has_new |= self.add_edge(id, point, child);
            }
        }
        has_new
    }

    /// Returns whether the edge is new.
    pub fn add_edge(&mut self, id: Id, point: Point, child: Id) -> bool {
        if !self.graph.link(id, child) {
            return false;
        }
        let (node, child) = (&mut self.graph[id], Some(child));
        node.edges.push(Edge {
            point,
            child,
            prior: 0.0,
        });
        if let Turn::Attacker(attack) = &mut node.turn {
            attack.listed += 1;
        }
        true
    }
}

/// Whether some row of five is still open to `attacker`, or the defender could be left with only forbidden points.
fn has_room(line: &Line, attacker: Color) -> bool {
    let game = line.game();
    let is_open = |point| [Cell::Empty, attacker.into()].contains(&game.board().cell(point));
    let starts_row = |point: Point| {
        Direction::ALL
            .into_iter()
            .any(|way| (0..5).all(|i| is_open(point.step(way, i))))
    };
    line.rule.has_fouls(!attacker) || line.size.points().any(starts_row)
}
