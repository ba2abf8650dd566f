//! Auditing one position: each legal reply must lose to the solver, or lead to a stored move.

use super::line::Line;
use super::worker::{Win, Worker};
use crate::engine::search::Score;
use crate::engine::solver::Method;
use crate::engine::threats::PointSet;
use crate::records::database::{Database, DatabaseValue, Source, Verdict, stored_choice};
use crate::rules::{Color, Outcome, Point};

/// The nodes for finding a leaf again, well above those that the prover spends on one.
const LEAF_NODES: u64 = 150_000;

/// A line in which the claimed win is not shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hole {
    /// All its moves, from Black's first.
    pub line: Vec<Point>,
    /// What is wrong at its end.
    pub kind: HoleKind,
}

/// What is wrong at the end of a [`Hole`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HoleKind {
    /// The winner has no stored move, and the solver has found no win within its nodes.
    #[error("no win is stored, and the solver finds none")]
    Unanswered,
    /// The solver's win starts with this move, which the file keeps an engine from playing.
    #[error("{0} wins, but the file keeps the engine from playing it")]
    Avoided(Point),
    /// The game has ended, and not in the claimed win.
    #[error("{0}")]
    Ended(Outcome),
}

/// What is stored of a position in which the winner is to move.
#[derive(Default)]
struct Stored {
    value: DatabaseValue,
    /// The move that an engine goes by. Without one, those that have no value, as a library's need not.
    moves: Vec<Point>,
    /// The value of the move that an engine goes by.
    choice: Option<DatabaseValue>,
    /// The moves that an engine leaves out, on a person's or a file's word.
    avoided: Vec<Point>,
}

/// How a win is checked.
#[derive(Clone, Copy)]
pub(super) struct Terms {
    pub winner: Color,
    /// For a position without a stored move.
    pub solver_nodes: u64,
    /// Whether every reply is played out, and no relevance zone is used.
    pub is_plain: bool,
}

/// What is to be looked at in a position.
pub(super) enum Scope {
    Whole,
    /// The replies that an earlier inspection has left.
    Replies(Box<PointSet>),
    /// Only whether its marks keep an engine from a win. It may come up within a win of the solver's.
    Marks,
    /// The replies to a move that a search has suggested, with this score.
    Suggestion(Score),
}

/// A position, with all that its audit needs from the database.
pub(super) struct Inspection {
    line: Line,
    terms: Terms,
    /// Each stored reply, or with `None` the position itself if the winner is to move there.
    stored: Vec<(Option<Point>, Stored)>,
    scope: Scope,
}

#[derive(Default)]
pub(super) struct Inspected {
    pub holes: Vec<Hole>,
    /// For each reply that rests on stored moves, the lines after those. One of them must hold.
    pub claims: Vec<Vec<Line>>,
    /// How many wins the solver has found.
    pub solved: u64,
    /// The replies that are left. An inspection ends at a hole, so that it is told at once.
    pub rest: Option<PointSet>,
}

impl Inspected {
    fn add_hole(&mut self, line: &Line, kind: HoleKind) {
        let line = line.moves.clone();
        self.holes.push(Hole { line, kind });
    }
}

impl Stored {
    fn of(database: &Database, line: &Line) -> Self {
        let (position, game) = (line.position(), line.game());
        let mut children = database.children(&position);
        children.retain(|&(point, _)| !game.is_forbidden(point));
        let points_of = |is_wanted: fn(DatabaseValue) -> bool| -> Vec<Point> {
            let wanted = children.iter().filter(|&&(_, value)| is_wanted(value));
            wanted.map(|&(point, _)| point).collect()
        };
        let choice = stored_choice(&position, &children);
        let mut moves = match choice {
            Some((point, _)) => vec![point],
            None => points_of(|value| value.position_score().is_none() && !is_avoided(value)),
        };
        if moves.len() > 1 {
            line.symmetries().dedup(&mut moves, |&point| point);
        }
        Self {
            value: database.value(&position).unwrap_or_default(),
            moves,
            choice: choice.map(|(_, value)| value),
            avoided: points_of(is_avoided),
        }
    }

    /// Whether it has a say in what an engine plays.
    fn steers(&self) -> bool {
        self.choice.is_some() || !self.avoided.is_empty()
    }
}

fn is_avoided(value: DatabaseValue) -> bool {
    match value.verdict() {
        Some(Verdict::Loss) => value.source() == Some(Source::Claim),
        verdict => verdict == Some(Verdict::Banned),
    }
}

impl Inspection {
    pub fn new(database: &Database, line: Line, terms: Terms, scope: Scope) -> Self {
        let mut stored = Vec::new();
        if line.mover() == terms.winner {
            stored.push((None, Stored::of(database, &line)));
        } else {
            for (point, _) in database.children(&line.position()) {
                stored.push((Some(point), Stored::of(database, &line.with(point))));
            }
        }
        Self {
            line,
            terms,
            stored,
            scope,
        }
    }

    pub fn run(&self, worker: &mut Worker) -> Inspected {
        let mut inspected = Inspected::default();
        if self.has_ended(&self.line, &mut inspected) {
            return inspected;
        }
        match &self.stored[..] {
            [(None, stored)] if matches!(self.scope, Scope::Marks) => self.check_marks(worker, stored, &mut inspected),
            [(None, stored)] => drop(self.answer(worker, &self.line, stored, &mut inspected)),
            _ => self.answer_replies(worker, &mut inspected),
        }
        inspected
    }

    fn check_marks(&self, worker: &mut Worker, stored: &Stored, inspected: &mut Inspected) {
        let game = self.line.game();
        let mut avoided = stored.avoided.clone();
        match stored.choice.map(DatabaseValue::source) {
            // A move that is marked to be played rules out all others.
            Some(None) => {
                avoided = game
                    .legal_moves()
                    .filter(|point| !stored.moves.contains(point))
                    .collect();
            }
            Some(Some(Source::Proof | Source::Search)) => return,
            _ => {}
        }
        let win = worker.checked_win(&game, Method::Any, &avoided, LEAF_NODES);
        if let Some(point) = win.filter(|point| avoided.contains(point)) {
            inspected.add_hole(&self.line, HoleKind::Avoided(point));
        }
    }

    fn answer_replies(&self, worker: &mut Worker, inspected: &mut Inspected) {
        let (game, symmetries) = (self.line.game(), self.line.symmetries());
        if let Some(five) = game.legal_moves().find(|&point| game.board().wins(point, game.mover())) {
            self.has_ended(&self.line.with(five), inspected);
            return;
        }
        // A zone shows that a reply loses, but not that the stored answer to it wins.
        let steering = self.stored.iter().filter(|(_, stored)| stored.steers());
        let steering: PointSet = steering.filter_map(|&(reply, _)| reply).collect();
        let beaten_by = |win: &Win| symmetries.all(win.covered.iter()) - &steering;
        let mut open: PointSet = game.legal_moves().collect();
        if let Scope::Replies(rest) = &self.scope {
            open = **rest;
        } else if !self.terms.is_plain {
            let hits = worker.cache.probe(&self.line, self.terms.winner);
            if let Some(threat) = worker.threat(&self.line, &hits) {
                open = open - &beaten_by(&threat);
                inspected.solved += 1;
            }
        }
        let unstored = Stored::default();
        let mut points: Vec<_> = open.iter().collect();
        symmetries.dedup(&mut points, |&point| point);
        let mut replies = Vec::new();
        for (point, _) in worker.rank(&game, &points) {
            let stored = self.stored.iter().find(|(reply, _)| *reply == Some(point));
            replies.push((point, stored.map_or(&unstored, |(_, stored)| stored)));
        }
        // The prover's leaves come first, since it has stored no reply that one of them covers.
        replies.sort_by_key(|(_, stored)| (!stored.value.is_leaf(), stored.moves.is_empty()));
        for (point, stored) in replies {
            if !open.contains(point) {
                continue;
            }
            open = open - &symmetries.all([point]);
            if let Some(win) = self.answer(worker, &self.line.with(point), stored, inspected) {
                open = open - &beaten_by(&win);
            }
            if !inspected.holes.is_empty() {
                inspected.rest = Some(open).filter(|open| !open.is_empty());
                return;
            }
        }
    }

    /// Finds the winner's answer in `line`, or notes a hole. Returns the answer if it is a leaf, with its zone.
    fn answer(&self, worker: &mut Worker, line: &Line, stored: &Stored, inspected: &mut Inspected) -> Option<Win> {
        if self.has_ended(line, inspected) {
            return None;
        }
        // A win that an engine would not play does not vouch for the database.
        let chosen = line.symmetries().all(stored.moves.iter().copied());
        let vouches = |point| (stored.choice.is_none() || chosen.contains(point)) && !stored.avoided.contains(&point);
        let rests_on_its_move = stored.value.source() == Some(Source::Proof) && !stored.value.is_leaf();
        let winner = self.terms.winner;
        let mut leaf = None;
        let point = if rests_on_its_move && !stored.moves.is_empty() {
            None
        } else if self.terms.is_plain {
            worker.checked_win(&line.game(), Method::Threats, &[], LEAF_NODES)
        } else {
            let mut hits = worker.cache.probe(line, winner);
            hits.retain(|hit| vouches(hit.first_move(line)));
            leaf = worker.simulate(line, winner, &hits);
            leaf = leaf.or_else(|| worker.solve(line, winner, LEAF_NODES).ok());
            leaf.as_ref().map(|leaf| leaf.point)
        };
        if point.is_some_and(vouches) {
            inspected.solved += 1;
        } else if stored.moves.is_empty() {
            let other = worker.checked_win(&line.game(), Method::Any, &stored.avoided, self.terms.solver_nodes);
            match other.or(point) {
                Some(point) if vouches(point) => inspected.solved += 1,
                None if self.wins_by_search(worker, line, &stored.avoided) => inspected.solved += 1,
                point => inspected.add_hole(line, point.map_or(HoleKind::Unanswered, HoleKind::Avoided)),
            }
        } else {
            let lines = stored.moves.iter().map(|&point| line.with(point));
            inspected.claims.push(lines.collect());
        }
        leaf
    }

    /// Whether a search finds a win in `line`, and every reply to its first move is beaten. The prover stores
    /// no reply that a leaf of a similar position beats, and the solver alone may not find that leaf again.
    fn wins_by_search(&self, worker: &mut Worker, line: &Line, avoided: &[Point]) -> bool {
        let found = worker.search(&line.game(), avoided, self.terms.solver_nodes);
        found.best.is_some_and(|(point, score)| {
            let replies = Self {
                line: line.with(point),
                terms: self.terms,
                stored: Vec::new(),
                scope: Scope::Suggestion(score),
            };
            // A suggestion within another must win sooner, so that they come to an end.
            let is_progress = !matches!(self.scope, Scope::Suggestion(outer) if score <= outer);
            score.is_win() && is_progress && replies.run(worker).holes.is_empty()
        })
    }

    /// Whether the game is over. Any end but the winner's win is a hole.
    fn has_ended(&self, line: &Line, inspected: &mut Inspected) -> bool {
        let Some(outcome) = line.outcome() else { return false };
        if outcome != Outcome::Win(self.terms.winner) {
            inspected.add_hole(line, HoleKind::Ended(outcome));
        }
        true
    }
}
