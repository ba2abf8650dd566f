//! Auditing one position: each legal reply must lose to the solver, or lead to a stored move.

use super::analyst::{Analyst, LEAF_NODES, Win};
use super::line::Line;
use crate::database::{Database, DatabaseValue, Source, Verdict};
use crate::rules::{Color, Outcome, Point};
use crate::threats::PointSet;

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
#[non_exhaustive]
pub enum HoleKind {
    /// The winner has no stored move, and the solver has found no win within its nodes.
    #[error("no win is stored, and the solver finds none")]
    Unanswered,
    /// The game has ended, and not in the claimed win.
    #[error("{0}")]
    Ended(Outcome),
}

/// What is stored of a position in which the winner is to move.
#[derive(Default)]
struct Stored {
    value: DatabaseValue,
    /// The legal moves that are stored as wins, and then those that have no value, as a library's need not.
    moves: Vec<Point>,
    wins: usize,
}

/// A position, with all that its audit needs from the database.
pub(super) struct Inspection {
    line: Line,
    winner: Color,
    /// Each stored reply, or with `None` the position itself if the winner is to move there.
    stored: Vec<(Option<Point>, Stored)>,
    solver_nodes: u64,
}

#[derive(Default)]
pub(super) struct Inspected {
    pub holes: Vec<Hole>,
    /// For each reply that rests on stored moves, the lines after those. One of them must hold.
    pub claims: Vec<Vec<Line>>,
    /// How many wins the solver has found.
    pub solved: u64,
}

impl Stored {
    fn of(database: &Database, line: &Line) -> Self {
        let (position, game) = (line.position(), line.game());
        let mut children = database.children(&position);
        children.retain(|&(point, value)| {
            let is_claim = value.verdict() == Some(Verdict::Win) || value.position_score().is_none();
            is_claim && value.verdict() != Some(Verdict::Banned) && !game.is_forbidden(point)
        });
        let is_win = |value: DatabaseValue| value.verdict() == Some(Verdict::Win);
        children.sort_by_key(|&(_, value)| (!is_win(value), std::cmp::Reverse(value.source()), value.distance()));
        if children.len() > 1 {
            line.twins().dedup(&mut children, |&(point, _)| point);
        }
        Self {
            value: database.value(&position).unwrap_or_default(),
            wins: children.iter().filter(|&&(_, value)| is_win(value)).count(),
            moves: children.into_iter().map(|(point, _)| point).collect(),
        }
    }
}

impl Inspection {
    pub fn new(database: &Database, line: Line, winner: Color, solver_nodes: u64) -> Self {
        let mut stored = Vec::new();
        if line.mover() == winner {
            stored.push((None, Stored::of(database, &line)));
        } else {
            for (point, _) in database.children(&line.position()) {
                stored.push((Some(point), Stored::of(database, &line.with(point))));
            }
        }
        Self {
            line,
            winner,
            stored,
            solver_nodes,
        }
    }

    pub fn run(&self, analyst: &mut Analyst) -> Inspected {
        let mut inspected = Inspected::default();
        if self.has_ended(&self.line, &mut inspected) {
            return inspected;
        }
        match &self.stored[..] {
            [(None, stored)] => drop(self.answer(analyst, &self.line, stored, &mut inspected)),
            _ => self.answer_replies(analyst, &mut inspected),
        }
        inspected
    }

    fn answer_replies(&self, analyst: &mut Analyst, inspected: &mut Inspected) {
        let (game, twins) = (self.line.game(), self.line.twins());
        if let Some(five) = game.legal_moves().find(|&point| game.board().wins(point, game.mover())) {
            self.has_ended(&self.line.with(five), inspected);
            return;
        }
        let mut open: PointSet = game.legal_moves().collect();
        let precedents = analyst.precedents(&self.line, self.winner);
        if let Some(threat) = analyst.threat(&self.line, &precedents) {
            open = open - &twins.all(threat.covered.iter());
            inspected.solved += 1;
        }
        let unstored = Stored::default();
        let mut points: Vec<_> = open.iter().collect();
        twins.dedup(&mut points, |&point| point);
        let mut replies = Vec::new();
        for (point, _) in analyst.rank(&game, &points) {
            let stored = self.stored.iter().find(|(reply, _)| *reply == Some(point));
            replies.push((point, stored.map_or(&unstored, |(_, stored)| stored)));
        }
        // The prover's leaves come first, since it has stored no reply that one of them covers.
        replies.sort_by_key(|(_, stored)| (!stored.value.is_leaf(), stored.moves.is_empty()));
        for (point, stored) in replies {
            if open.contains(point)
                && let Some(win) = self.answer(analyst, &self.line.with(point), stored, inspected)
            {
                open = open - &twins.all(win.covered.iter());
            }
        }
    }

    /// Finds the winner's answer in `line`, or notes a hole. Returns the answer if it is a win by threats.
    fn answer(&self, analyst: &mut Analyst, line: &Line, stored: &Stored, inspected: &mut Inspected) -> Option<Win> {
        if self.has_ended(line, inspected) {
            return None;
        }
        // An engine would play the stored win, so another that the solver finds does not vouch for it.
        let stored_wins = line.twins().all(stored.moves[..stored.wins].iter().copied());
        let vouches = |point| stored.wins == 0 || stored_wins.contains(point);
        let mut win = None;
        if stored.value.source() != Some(Source::Proof) || stored.value.is_leaf() || stored.moves.is_empty() {
            let mut precedents = analyst.precedents(line, self.winner);
            precedents.retain(|likeness| vouches(likeness.first_move(line)));
            win = analyst.recall(line, self.winner, &precedents);
            win = win.or_else(|| analyst.solve(line, self.winner, LEAF_NODES).ok());
        }
        let is_confirmed = win.as_ref().is_some_and(|win| vouches(win.point));
        if !is_confirmed && !stored.moves.is_empty() {
            inspected
                .claims
                .push(stored.moves.iter().map(|&point| line.with(point)).collect());
        } else if is_confirmed || analyst.solves(&line.game(), self.solver_nodes) {
            inspected.solved += 1;
        } else {
            inspected.holes.push(Hole {
                line: line.moves.clone(),
                kind: HoleKind::Unanswered,
            });
        }
        win
    }

    /// Whether the game is over. Any end but the winner's win is a hole.
    fn has_ended(&self, line: &Line, inspected: &mut Inspected) -> bool {
        let Some(outcome) = line.outcome() else { return false };
        if outcome != Outcome::Win(self.winner) {
            inspected.holes.push(Hole {
                line: line.moves.clone(),
                kind: HoleKind::Ended(outcome),
            });
        }
        true
    }
}
