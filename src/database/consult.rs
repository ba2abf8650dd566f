//! What a search takes from a database, and what it gives back.

use std::cmp::Reverse;
use std::time::Duration;

use super::error::DatabaseError;
use super::position::Position;
use super::store::Database;
use crate::engine::Twins;
use crate::records::database_value::{Bound, DatabaseValue, Source, Verdict};
use crate::{Game, Point, Proof, Pv, Report, Score};

/// What the search that consults a database is for. By default it is one line of analysis.
#[derive(Clone, Debug)]
pub struct Query {
    lines: usize,
    excluded: Vec<Point>,
    avoids_banned: bool,
    is_distinct: bool,
}

impl Default for Query {
    fn default() -> Self {
        Self {
            lines: 1,
            excluded: Vec::new(),
            avoids_banned: false,
            is_distinct: false,
        }
    }
}

impl Query {
    /// The number of lines wanted. Only a single line is ever answered without a search.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Whether only one of any twins by symmetry is wanted.
    #[must_use]
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// The moves that the user has ruled out.
    #[must_use]
    pub fn excluding(self, excluded: &[Point]) -> Self {
        Self {
            excluded: excluded.into(),
            ..self
        }
    }

    /// Whether the moves that are marked [`Verdict::Banned`] are ruled out too, as they are for a player.
    #[must_use]
    pub fn avoid_banned(self, avoids_banned: bool) -> Self {
        Self { avoids_banned, ..self }
    }
}

/// What a database has to say to a search of one position. It does not borrow the database.
///
/// [`Advice::search`] takes all the steps. A caller that cannot wait for a search takes them itself:
/// [`answer`](Advice::answer), or else a search without the [`excluded`](Advice::excluded) moves,
/// another if it must [`reconsider`](Advice::reconsider), and then [`amend`](Advice::amend).
#[derive(Clone, Debug, Default)]
pub struct Advice {
    answer: Option<Report>,
    lines: usize,
    /// The moves that are ruled out, and then those that are left out only because they lose.
    excluded: Vec<Point>,
    ruled_out: usize,
    /// Each move that is stored as a win or a loss and is not ruled out, with its score.
    decided: Vec<(Point, Score)>,
    /// The score of the position, if it is stored as lost.
    loss: Option<Score>,
    expects_win: bool,
}

impl Advice {
    /// The quickest stored win, or a move that is marked to be played. No search is needed then.
    #[must_use]
    pub fn answer(&self) -> Option<&Report> {
        self.answer.as_ref()
    }

    /// Whether the side to move has made a move in this game that is stored as a win, or is stored as
    /// winning now. [`Request::expecting_win`](crate::Request::expecting_win) takes that.
    #[must_use]
    pub fn expects_win(&self) -> bool {
        self.expects_win
    }

    /// The moves that the search is to leave out: those ruled out, and those stored as losing while
    /// the position is not.
    #[must_use]
    pub fn excluded(&self) -> &[Point] {
        &self.excluded
    }

    /// Whether to search once more, now with fewer moves excluded. If all that were searched lose,
    /// a stored loss may hold out longest.
    pub fn reconsider(&mut self, report: &Report) -> bool {
        let must = self.excluded.len() > self.ruled_out && report.refuted.contains(&report.best());
        if must {
            self.excluded.truncate(self.ruled_out);
        }
        must
    }

    /// The report, with stored wins and losses in the place of its estimates.
    #[must_use]
    pub fn amend(&self, mut report: Report) -> Report {
        for &(point, score) in &self.decided {
            let has_room = report.lines.len() < self.lines;
            match report.lines.iter_mut().find(|line| line.moves[0] == point) {
                Some(line) if line.score.is_forced() => {}
                Some(line) => line.score = score,
                // A move that the search has passed over is news if it wins, or if there is room.
                None if score > Score::DRAW || has_room => report.lines.push(Pv::new(score, vec![point])),
                None => {}
            }
        }
        if let Some(loss) = self.loss {
            for line in report.lines.iter_mut().filter(|line| !line.score.is_forced()) {
                line.score = loss;
            }
        }
        report.lines.sort_by_key(|line| Reverse(line.score));
        report.lines.truncate(self.lines.max(1));
        report
    }

    /// The stored answer, or else the amended report of `search`, which is given the moves to leave out.
    ///
    /// # Errors
    /// Those of `search`.
    pub fn search<E>(&mut self, mut search: impl FnMut(&[Point]) -> Result<Report, E>) -> Result<Report, E> {
        if let Some(answer) = &self.answer {
            return Ok(answer.clone());
        }
        let mut report = search(&self.excluded)?;
        if self.reconsider(&report) {
            report = search(&self.excluded)?;
        }
        Ok(self.amend(report))
    }
}

impl Database {
    /// What is stored that bears on a search of this game. Of a game that is over, or that the format
    /// has no place for, that is nothing.
    #[must_use]
    pub fn consult(&self, game: &Game, query: &Query) -> Advice {
        let mut advice = Advice {
            lines: query.lines,
            excluded: query.excluded.clone(),
            ruled_out: query.excluded.len(),
            ..Advice::default()
        };
        let Some(position) = Position::of(game).filter(|_| game.outcome().is_none()) else {
            return advice;
        };
        let mut moves = self.children(&position);
        moves.retain(|&(point, _)| !game.is_forbidden(point) && !query.excluded.contains(&point));
        let mut losing = Vec::new();
        for &(point, value) in &moves {
            match (value.verdict(), value.move_score()) {
                (Some(Verdict::Banned), _) if query.avoids_banned => advice.excluded.push(point),
                (Some(Verdict::Win), Some(score)) => advice.decided.push((point, score)),
                (Some(Verdict::Loss), Some(score)) => {
                    advice.decided.push((point, score));
                    losing.push(point);
                }
                _ => {}
            }
        }
        let has_win = advice.decided.len() > losing.len();
        if query.is_distinct {
            Twins::of(game).dedup(&mut advice.decided, |&(point, _)| point);
        }
        advice.decided.sort_by_key(|&(_, score)| Reverse(score));
        advice.ruled_out = advice.excluded.len();
        let own = self.value(&position).unwrap_or_default();
        advice.expects_win = own.verdict() == Some(Verdict::Loss) || self.has_winning_move_in(game);
        if own.verdict() == Some(Verdict::Win) && !has_win {
            advice.loss = own.position_score();
        } else {
            advice.excluded.extend(losing);
        }
        if query.lines == 1 {
            let marked = moves.iter().find(|(_, value)| value.verdict() == Some(Verdict::Play));
            let marked = marked.map(|&(point, value)| (point, Score::estimate(-i32::from(value.value))));
            let quickest = advice.decided.first().copied().filter(|_| has_win);
            advice.answer = marked.or(quickest).map(|(point, score)| unsearched(point, score));
        }
        advice
    }

    /// Whether an earlier move of the side to move is stored as a win.
    fn has_winning_move_in(&self, game: &Game) -> bool {
        let mut earlier = game.clone();
        while earlier.undo().is_some() {
            let value = Position::of(&earlier).and_then(|position| self.value(&position));
            if earlier.mover() != game.mover() && value.is_some_and(|value| value.verdict() == Some(Verdict::Win)) {
                return true;
            }
        }
        false
    }

    /// Stores the moves of a search's lines and those that it has refuted. It stores the position
    /// itself too, unless moves were `excluded` that may have been better.
    pub fn remember(&mut self, game: &Game, report: &Report, excluded: &[Point]) {
        let Some(position) = Position::of(game).filter(|_| report.depth > 0) else {
            return;
        };
        let loses = |&point: &Point| {
            let value = position.with(point).and_then(|child| self.value(&child));
            value.is_some_and(|value| value.verdict() == Some(Verdict::Loss))
        };
        if report.score().is_win() || excluded.iter().all(loses) {
            self.offer(&position, DatabaseValue::of_position(report.score(), report.depth));
        }
        let lines = report.lines.iter().map(|line| (line.moves[0], line.score));
        for (point, score) in lines.chain(report.losses.iter().copied()) {
            if let Some(child) = position.with(point) {
                self.offer(&child, DatabaseValue::of_move(score, report.depth - 1));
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
                self.offer(&position, value);
            }
        });
        Ok(())
    }
}

impl DatabaseValue {
    /// The value of a position whose side to move has this score, by a search of this depth.
    #[must_use]
    pub fn of_position(score: Score, depth: u32) -> Self {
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
    pub fn of_move(score: Score, depth: u32) -> Self {
        Self::of_position((-score).counted_from(1), depth)
    }

    /// The score of the side to move, if there is an exact one. A win or a loss without a distance
    /// gives the utmost estimate, and only a verdict gives a forced result.
    #[must_use]
    pub fn position_score(self) -> Option<Score> {
        let distance = self.distance().map(|distance| distance as usize);
        match self.verdict() {
            Some(Verdict::Win) => Some(distance.map_or(Score::WORST_ESTIMATE, Score::loss_in)),
            Some(Verdict::Loss) => Some(distance.map_or(Score::BEST_ESTIMATE, Score::win_in)),
            Some(Verdict::Draw) => Some(Score::DRAW),
            _ => (self.bound() == Some(Bound::Exact)).then(|| Score::estimate(self.value.into())),
        }
    }

    /// The same for the side that moves into the position, counted from before that move.
    #[must_use]
    pub fn move_score(self) -> Option<Score> {
        self.position_score().map(|score| (-score).counted_from(-1))
    }
}

fn unsearched(point: Point, score: Score) -> Report {
    Report {
        depth: 0,
        seldepth: 0,
        nodes: 0,
        elapsed: Duration::ZERO,
        lines: vec![Pv::new(score, vec![point])],
        refuted: Vec::new(),
        losses: Vec::new(),
    }
}
