//! What a search takes from a database, and what it gives back.

use std::cmp::Reverse;
use std::time::Duration;

use super::claim::Claim;
use super::error::DatabaseError;
use super::position::Position;
use super::store::Database;
use crate::engine::Twins;
use crate::records::database_value::{Bound, DatabaseValue, Source, Verdict};
use crate::{Engine, Game, Point, Proof, Pv, Report, Request, Score};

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
///
/// A [claimed](Source::Claim) verdict is never reported as a result. A player
/// [checks](Advice::check_claim) it before the search, and asks afterwards whether it is [upheld](Advice::upheld_claim).
#[derive(Clone, Debug, Default)]
pub struct Advice {
    answer: Option<Report>,
    claim: Option<Claim>,
    lines: usize,
    /// The moves that are ruled out, and then those that are left out only because they lose.
    excluded: Vec<Point>,
    ruled_out: usize,
    /// Each move that a proof or a search has shown to win or lose and is not ruled out, with its score.
    decided: Vec<(Point, Score)>,
    /// The score of the position, if a proof or a search has shown it to be lost.
    loss: Option<Score>,
    expects_win: bool,
}

impl Advice {
    /// A win that is proved or that a search has found, or else a move that is marked to be played. No search is needed then.
    #[must_use]
    pub fn answer(&self) -> Option<&Report> {
        self.answer.as_ref()
    }

    /// Searches the move that is claimed to win, or else those that are claimed to lose, within a share of the
    /// `request`. If that finds a win, returns the report and the moves that were left out.
    pub fn check_claim(&mut self, engine: &mut Engine, request: Request) -> Option<(Report, Vec<Point>)> {
        let claim = self.claim.as_mut()?;
        Some((claim.check(engine, request)?.clone(), claim.others.clone()))
    }

    /// The report of that search, if the claimed win is to be played instead of that of the `best` line.
    #[must_use]
    pub fn upheld_claim(&self, best: &Report) -> Option<&Report> {
        self.claim.as_ref()?.upheld(best)
    }

    /// Whether the side to move is stored as winning, now or earlier in this game.
    /// [`Request::expecting_win`](crate::Request::expecting_win) takes that.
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
        let own = self.value(&position).unwrap_or_default();
        let has_win = moves.iter().any(|(_, value)| value.verdict() == Some(Verdict::Win));
        advice.expects_win = has_win || self.has_been_winning(&position);
        let mut losing = Vec::new();
        let mut said_to_lose = Vec::new();
        for &(point, value) in &moves {
            let is_sure = value.source() > Some(Source::Claim);
            match value.verdict() {
                Some(Verdict::Banned) if query.avoids_banned => advice.excluded.push(point),
                Some(Verdict::Loss) if is_sure => losing.push(point),
                // A false claim must not hide the move that wins.
                Some(Verdict::Loss) if !advice.expects_win => said_to_lose.push(point),
                _ => {}
            }
            let forced = value.move_score().filter(|score| is_sure && score.is_forced());
            advice.decided.extend(forced.map(|score| (point, score)));
        }
        if query.is_distinct {
            Twins::of(game).dedup(&mut advice.decided, |&(point, _)| point);
        }
        advice.decided.sort_by_key(|&(_, score)| Reverse(score));
        advice.ruled_out = advice.excluded.len();
        if own.verdict() == Some(Verdict::Win) && own.source() > Some(Source::Claim) {
            advice.loss = own.position_score();
        } else {
            advice.excluded.extend(losing.iter().chain(&said_to_lose));
            advice.claim = (!said_to_lose.is_empty()).then(|| Claim::of_losses(game, &said_to_lose));
        }
        let Some((point, value)) = stored_choice(&position, &moves).filter(|_| query.lines == 1) else {
            return advice;
        };
        match value.source() {
            Some(Source::Proof | Source::Search) => {
                advice.answer = value.move_score().map(|score| unsearched(point, score));
            }
            None if !advice.expects_win => {
                advice.answer = Some(unsearched(point, Score::estimate(-i32::from(value.value))));
            }
            // Where there is a win to keep, a marked move is checked too.
            None => advice.claim = Some(Claim::of_win(game, point, true)),
            Some(Source::Claim) => advice.claim = Some(Claim::of_win(game, point, self.is_continued(&position, point))),
        }
        advice
    }

    /// Whether a win is stored against some reply to this move.
    fn is_continued(&self, position: &Position, point: Point) -> bool {
        let Some(attacked) = position.with(point) else {
            return false;
        };
        let replies = self.children(&attacked).into_iter();
        replies
            .filter_map(|(reply, _)| attacked.with(reply))
            .flat_map(|defended| self.children(&defended))
            .any(|(_, value)| value.verdict() == Some(Verdict::Win))
    }

    /// Whether this position, or one on the way to it, is stored as won for its side to move.
    fn has_been_winning(&self, position: &Position) -> bool {
        let earlier = |later: &Position| later.parents().next().map(|(_, parent)| parent);
        let line = std::iter::successors(Some(position.clone()), earlier);
        line.zip([Verdict::Loss, Verdict::Win].into_iter().cycle())
            .any(|(position, won)| self.value(&position).and_then(DatabaseValue::verdict) == Some(won))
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

/// Which of the stored `moves` of a position an engine goes by: the quickest proved win, or else the quickest that a
/// search has found, a move that is marked to be played, or the quickest claimed win. It is the same in every
/// orientation.
pub(crate) fn stored_choice(position: &Position, moves: &[(Point, DatabaseValue)]) -> Option<(Point, DatabaseValue)> {
    let is_candidate =
        |(_, value): &(Point, DatabaseValue)| matches!(value.verdict(), Some(Verdict::Win | Verdict::Play));
    moves
        .iter()
        .copied()
        .filter(is_candidate)
        .min_by_key(|&(point, value)| {
            (
                value.source() == Some(Source::Claim),
                Reverse(value.source()),
                value.distance().unwrap_or(u32::MAX),
                position.with(point).map(|child| child.key()),
            )
        })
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
