//! What a search or a proof leaves in a database, and the scores of stored values.

use super::error::DatabaseError;
use super::position::Position;
use super::store::Database;
use crate::records::database_value::{DatabaseValue, Source, Verdict};
use crate::{Game, Point, Proof, Report, Score};

impl Database {
    /// Stores the moves of a search's lines and those that it has refuted. It stores the position
    /// itself too, unless moves were `excluded` that may have been better.
    pub fn store(&mut self, game: &Game, report: &Report, excluded: &[Point]) {
        let Some(position) = Position::of(game).filter(|_| report.depth > 0) else {
            return;
        };
        let loses = |&point: &Point| {
            let value = position.with(point).and_then(|child| self.value(&child));
            value.is_some_and(|value| value.verdict() == Some(Verdict::Loss))
        };
        if report.score().is_win() || excluded.iter().all(loses) {
            self.store_if_better(&position, DatabaseValue::of_position(report.score(), report.depth));
        }
        let lines = report.lines.iter().map(|line| (line.moves[0], line.score));
        for (point, score) in lines.chain(report.losses.iter().copied()) {
            if let Some(child) = position.with(point) {
                self.store_if_better(&child, DatabaseValue::of_move(score, report.depth - 1));
            }
        }
    }

    /// Stores each attacking move of a proof as a proved win, and each defence as a proved loss. The closing
    /// fours are left for the solver to find again.
    ///
    /// # Errors
    /// If the format has no place for the proof's position.
    pub fn add_proof(&mut self, proof: &Proof) -> Result<(), DatabaseError> {
        let start = Position::of(&proof.game).ok_or(DatabaseError::Unsupported)?;
        proof.for_each_verdict(|line, value| {
            let position = line.iter().try_fold(start.clone(), |before, &point| before.with(point));
            if let Some(position) = position {
                self.store_if_better(&position, value);
            }
        });
        Ok(())
    }
}

impl DatabaseValue {
    /// The value of a position whose side to move has this score, by a search of this depth.
    pub(crate) fn of_position(score: Score, depth: u32) -> Self {
        let label = if score.is_win() {
            Self::marked(Verdict::Loss).label
        } else if score.is_loss() {
            Self::marked(Verdict::Win).label
        } else {
            Self::NO_LABEL
        };
        let value = Self {
            label,
            value: score.to_bits(),
            depth: 0,
            bound: Self::EXACT,
        };
        value
            .with_depth(depth.min(Self::DEEPEST_SEARCH as u32) as i32)
            .with_source(Source::Search)
    }

    /// The value of the position after a move that has this score.
    #[must_use]
    #[doc(hidden)]
    pub fn of_move(score: Score, depth: u32) -> Self {
        Self::of_position((-score).counted_from(1), depth)
    }

    /// The score of the side to move, if there is an exact one. A win or a loss without a distance
    /// gives the utmost estimate, and only a verdict gives a forced result.
    pub(crate) fn position_score(self) -> Option<Score> {
        let distance = self.distance().map(|distance| distance as usize);
        match self.verdict() {
            Some(Verdict::Win) => Some(distance.map_or(Score::WORST_ESTIMATE, Score::loss_in)),
            Some(Verdict::Loss) => Some(distance.map_or(Score::BEST_ESTIMATE, Score::win_in)),
            Some(Verdict::Draw) => Some(Score::DRAW),
            _ => (self.bound == Self::EXACT).then(|| Score::estimate(self.value.into())),
        }
    }

    /// The score of the side that moves into the position, counted from before that move.
    #[must_use]
    pub fn move_score(self) -> Option<Score> {
        self.position_score().map(|score| (-score).counted_from(-1))
    }
}
