//! What a player wants to know of a position that has been worked on.

use std::cmp::Reverse;

use super::and_or::estimate;
use super::line::Line;
use super::marks;
use crate::engine::search::Score;
use crate::records::database::{Database, DatabaseValue, Source};
use crate::rules::{Color, Outcome, Point};

/// What is known of the position where the lines of a [`Deepener`](super::Deepener) part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The moves to the position, from Black's first.
    pub position: Vec<Point>,
    /// Its verdict, if that is sure enough: a proof, or in a preparation also what a search has found.
    pub outcome: Option<Outcome>,
    /// Its verdict, if that is not.
    pub claimed: Option<Outcome>,
    /// Where either comes from.
    pub source: Option<Source>,
    /// How the side to move stands.
    pub score: Option<Score>,
    /// The moves that have a value, best first, with one of any that are symmetric.
    pub moves: Vec<MoveSummary>,
    /// The moves that a verdict still waits for, with one of any that are symmetric.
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
    /// Its verdict, if that is [sure enough](Summary::outcome).
    pub outcome: Option<Outcome>,
    /// Its verdict, if that is not.
    pub claimed: Option<Outcome>,
    /// Where either comes from.
    pub source: Option<Source>,
    /// For the side that makes it.
    pub score: Score,
}

impl Summary {
    /// Only a verdict from the source `least`, or from a surer one, counts as an outcome.
    pub(super) fn of(database: &Database, root: &Line, starts: &[Line], least: Source) -> Self {
        let (game, symmetries) = (root.game(), root.symmetries());
        let mut children = scored_moves(database, root, least);
        symmetries.dedup(&mut children, |&(point, ..)| point);
        let mut moves = Vec::new();
        for (point, score, value) in children {
            let mut line = root.with(point);
            while let Some(&(next, ..)) = scored_moves(database, &line, least).first() {
                line = line.with(next);
            }
            let [outcome, claimed] = verdicts(value, !root.mover(), least);
            moves.push(MoveSummary {
                line: line.moves.split_off(root.moves.len()),
                outcome,
                claimed,
                source: value.source(),
                score,
            });
        }
        let decided = symmetries.all(moves.iter().filter(|own| own.outcome.is_some()).map(|own| own.line[0]));
        let mut open: Vec<_> = game.legal_moves().filter(|&point| !decided.contains(point)).collect();
        symmetries.dedup(&mut open, |&point| point);
        let is_decided = |line: &&Line| line.value(database).source() >= Some(least);
        let value = root.value(database);
        let [outcome, claimed] = verdicts(value, root.mover(), least);
        let own = value.position_score().map(|score| tempered(score, value, least));
        Self {
            position: root.moves.clone(),
            outcome,
            claimed,
            source: value.source(),
            score: own.or(moves.first().map(|best| best.score).filter(|score| !score.is_loss())),
            moves,
            open,
            starts: starts.len(),
            decided_starts: starts.iter().filter(is_decided).count(),
            corrections: 0,
        }
    }
}

/// The verdict of a value: in the first place if it is sure enough, and otherwise in the second.
fn verdicts(value: DatabaseValue, mover: Color, least: Source) -> [Option<Outcome>; 2] {
    let verdict = marks::claimed(value, mover);
    if value.source() >= Some(least) {
        [verdict, None]
    } else {
        [None, verdict]
    }
}

/// The score of a value, but only an estimate if its verdict is not sure enough.
fn tempered(score: Score, value: DatabaseValue, least: Source) -> Score {
    if value.source() >= Some(least) {
        score
    } else {
        Score::estimate(estimate(score))
    }
}

/// The legal moves that have a score, best first.
fn scored_moves(database: &Database, line: &Line, least: Source) -> Vec<(Point, Score, DatabaseValue)> {
    if line.outcome().is_some() {
        return Vec::new();
    }
    let game = line.game();
    let mut moves = Vec::new();
    for (point, value) in database.children(&line.position()) {
        if let Some(score) = value.move_score().filter(|_| !game.is_forbidden(point)) {
            moves.push((point, tempered(score, value, least), value));
        }
    }
    moves.sort_by_key(|&(_, score, _)| Reverse(score));
    moves
}
