//! The search for a move that is better than the one played.
//!
//! The move played is judged by the position after it, and so by all that happened later. Another is first judged by a
//! search of the position before. Where that would make a mistake of the move played, the other move gets a search of
//! its own, so that nobody is told to play what loses too.

use super::line::Line;
use super::mistake::is_mistake;
use super::tactic::fives;
use crate::engine::search::{Report, Score};
use crate::rules::{Game, Point};

/// The most moves that are suggested and then refuted, before the position counts as lost.
const MOST_REFUTED: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Comparison {
    /// The position before the move.
    pub position: Game,
    /// The move, and the best play after it.
    pub played: Line,
    /// The best of the other moves so far.
    other: Option<Line>,
    /// The moves that the next search of the position leaves out.
    excluded: Vec<Point>,
    /// The position after a move that is being checked.
    check: Option<Game>,
}

impl Comparison {
    pub fn new(position: Game, played: Line) -> Self {
        Self {
            position,
            played,
            other: None,
            excluded: Vec::new(),
            check: None,
        }
    }

    /// The position to search next, and the moves to leave out.
    pub fn question(&self) -> (&Game, &[Point]) {
        match &self.check {
            Some(game) => (game, &[]),
            None => (&self.position, &self.excluded),
        }
    }

    /// Takes the answer to the question. Once there is no other to ask, it gives the best line of the position.
    pub fn accept(&mut self, report: Report) -> Option<Line> {
        let line = Line::best_of(report);
        let is_settled = match self.check.take().and_then(|mut game| game.undo()) {
            Some(point) => self.accept_check(line.after(point)),
            None if line.moves[0] == self.played.moves[0] => self.accept_agreement(line),
            None => self.accept_suggestion(line),
        };
        is_settled.then(|| match self.other.take() {
            Some(other) if other.score > self.played.score => other,
            // Its line has the proof.
            Some(other) if other.score == self.played.score && other.score.is_loss() => other,
            _ => self.played.clone(),
        })
    }

    /// The search has chosen the move played, perhaps without seeing what came of it.
    fn accept_agreement(&mut self, line: Line) -> bool {
        if line.score.is_forced() {
            self.adopt_proof(line);
            return true;
        }
        let has_overrated_it = self.played.score.is_loss() || is_mistake(line.score, self.played.score);
        if !has_overrated_it || self.is_forced_block() || !self.excluded.is_empty() {
            return true;
        }
        self.excluded.push(self.played.moves[0]);
        false
    }

    fn accept_suggestion(&mut self, line: Line) -> bool {
        // If the position is lost, so is the move played.
        if line.score.is_loss() && !self.played.score.is_loss() {
            self.played.score = line.score;
        }
        let mut game = self.position.clone();
        let is_in_doubt = !line.score.is_forced() && is_mistake(line.score, self.played.score);
        if is_in_doubt && game.play(line.moves[0]).is_ok() && game.outcome().is_none() {
            self.check = Some(game);
            return false;
        }
        self.consider(line);
        true
    }

    fn accept_check(&mut self, mut line: Line) -> bool {
        if !line.score.is_loss() {
            self.consider(line);
            return true;
        }
        if self.excluded.is_empty() {
            self.excluded.push(self.played.moves[0]);
        }
        self.excluded.push(line.moves[0]);
        // That one move loses does not prove that the position is lost.
        line.score = Score::WORST_ESTIMATE;
        self.consider(line);
        self.excluded.len() > MOST_REFUTED || self.excluded.len() >= self.position.legal_moves().count()
    }

    fn adopt_proof(&mut self, proof: Line) {
        let is_news = if proof.score.is_win() {
            proof.score > self.played.score
        } else {
            proof.score < self.played.score
        };
        if is_news {
            self.played = proof;
        }
    }

    fn consider(&mut self, line: Line) {
        if self.other.as_ref().is_none_or(|other| line.score > other.score) {
            self.other = Some(line);
        }
    }

    /// Whether every other move would allow a five. In caro a four may have two blocks.
    fn is_forced_block(&self) -> bool {
        let mut fives = fives(self.position.board(), !self.position.mover());
        !self.position.rule().is_caro() && fives.next() == Some(self.played.moves[0])
    }
}
