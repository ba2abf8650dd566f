//! What a player wants to know of a position that has been worked on.

use std::cmp::Reverse;

use super::line::Line;
use super::marks;
use crate::database::{Database, DatabaseValue};
use crate::rules::{Outcome, Point};
use crate::search::Score;

/// What is known of the position where the lines of a [`Deepener`](super::Deepener) part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The moves to the position, from Black's first.
    pub position: Vec<Point>,
    /// Its verdict, if it has one.
    pub outcome: Option<Outcome>,
    /// How the side to move stands.
    pub score: Option<Score>,
    /// The moves that have a value, best first, with one of any twins.
    pub moves: Vec<MoveSummary>,
    /// The moves that a verdict still waits for, with one of any twins.
    pub open: Vec<Point>,
    /// How many positions it has started from.
    pub starts: usize,
    /// How many of those have a verdict.
    pub decided_starts: usize,
    /// How many stored verdicts its proofs have contradicted, and replaced.
    pub corrections: usize,
}

/// What is known of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveSummary {
    /// The move, and the best stored play after it.
    pub line: Vec<Point>,
    /// Its verdict, if it has one.
    pub outcome: Option<Outcome>,
    /// For the side that makes it.
    pub score: Score,
}

impl Summary {
    pub(super) fn of(database: &Database, root: &Line) -> Self {
        let (game, twins) = (root.game(), root.twins());
        let mut children = scored_moves(database, root);
        twins.dedup(&mut children, |&(point, ..)| point);
        let mut moves = Vec::new();
        for (point, score, value) in children {
            let mut line = root.with(point);
            while let Some(&(next, ..)) = scored_moves(database, &line).first() {
                line = line.with(next);
            }
            moves.push(MoveSummary {
                line: line.moves.split_off(root.moves.len()),
                outcome: marks::claimed(value, !root.mover()),
                score,
            });
        }
        let decided = twins.all(moves.iter().filter(|own| own.outcome.is_some()).map(|own| own.line[0]));
        let mut open: Vec<_> = game.legal_moves().filter(|&point| !decided.contains(point)).collect();
        twins.dedup(&mut open, |&point| point);
        let own = database.value(&root.position()).and_then(DatabaseValue::position_score);
        Self {
            position: root.moves.clone(),
            outcome: None,
            score: own.or(moves.first().map(|best| best.score).filter(|score| !score.is_loss())),
            moves,
            open,
            starts: 0,
            decided_starts: 0,
            corrections: 0,
        }
    }
}

/// The legal moves that have a score, best first.
fn scored_moves(database: &Database, line: &Line) -> Vec<(Point, Score, DatabaseValue)> {
    if line.outcome().is_some() {
        return Vec::new();
    }
    let game = line.game();
    let mut moves = Vec::new();
    for (point, value) in database.children(&line.position()) {
        if let Some(score) = value.move_score().filter(|_| !game.is_forbidden(point)) {
            moves.push((point, score, value));
        }
    }
    moves.sort_by_key(|&(_, score, _)| Reverse(score));
    moves
}
