//! Searching with a database: what is stored spares or corrects the search, whose result is then stored.

use std::cmp::Reverse;
use std::time::Duration;

use super::claim::{Claim, Kind};
use super::position::Position;
use super::store::Database;
use crate::engine::Symmetries;
use crate::records::database_value::{DatabaseValue, Source, Verdict};
use crate::{Engine, Error, Point, Pv, Report, Request, Score};

/// A search that has run this long stores each depth, and not only its last.
pub(crate) const LONG_SEARCH: Duration = Duration::from_secs(10);

/// What a search with a database is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The best lines at full strength.
    Analysis,
    /// A move at the engine's level. Moves that are marked [`Verdict::Banned`] are left out, and a
    /// [claimed](Source::Claim) verdict is checked by a search of its own.
    Play,
}

/// A [`Request`], with what a database holds on its position. It does not borrow the database, which can so be
/// saved during a long [search](Probe::search).
#[derive(Clone, Debug)]
pub struct Probe<'a> {
    request: Request<'a>,
    purpose: Purpose,
    /// A win that is proved or that a search has found, or else a move that is marked to be played.
    answer: Option<Report>,
    claim: Option<Claim>,
    /// The moves that are ruled out, first by the request and then by a ban, and last those that only lose.
    excluded: Vec<Point>,
    asked: usize,
    ruled_out: usize,
    /// Each move that a proof or a search has shown to win or lose and is not ruled out, with its score.
    decided: Vec<(Point, Score)>,
    /// The score of the position, if a proof or a search has shown it to be lost.
    loss: Option<Score>,
}

impl Probe<'_> {
    /// The stored answer, or else a search's report with the stored wins and losses in it. A claimed verdict is
    /// never reported as a result. A move that took no search has a report of depth 0.
    ///
    /// `store` gets each report that is worth keeping and the moves that it left out, for [`Database::store`].
    /// In play, the last that `on_report` hears is of the move to play, if the level searches.
    ///
    /// # Errors
    /// If the game is over.
    pub fn search(
        mut self,
        engine: &mut Engine,
        mut on_report: impl FnMut(&Report),
        mut store: impl FnMut(&Report, &[Point]),
    ) -> Result<Report, Error> {
        let is_playing = self.purpose == Purpose::Play;
        // A lower level reports the move that it plays, which need not be the best.
        let is_worth_storing = !is_playing || engine.level().is_full_strength();
        let mut store = |report: &Report, excluded: &[Point]| {
            if is_worth_storing {
                store(report, excluded);
            }
        };
        if let Some(answer) = self.answer {
            if is_playing {
                on_report(&answer);
            }
            return Ok(answer);
        }
        if is_playing
            && let Some(claim) = &mut self.claim
            && let Some(win) = claim.check(engine, self.request).cloned()
        {
            on_report(&win);
            store(&win, &claim.others);
            return Ok(win);
        }
        let mut has_searched = true;
        let mut search = |excluded: &[Point]| {
            let request = self.request.excluding(excluded);
            let mut latest = None;
            let progress = |report: &Report| {
                if report.elapsed >= LONG_SEARCH {
                    store(report, excluded);
                }
                on_report(report);
                latest = Some(report.clone());
            };
            if !is_playing {
                return engine.analyse(&request, progress);
            }
            let choice = engine.choose_with(&request, progress)?;
            has_searched = latest.is_some();
            Ok(latest.unwrap_or_else(|| unsearched(choice.point, Score::DRAW)))
        };
        // With no move left a search would take any, even one that the caller has excluded.
        let leaves_a_move = |excluded: &&[Point]| self.request.try_excluding(excluded).is_ok();
        let choices = [self.excluded.len(), self.ruled_out].map(|count| &self.excluded[..count]);
        let mut excluded = choices
            .into_iter()
            .find(leaves_a_move)
            .unwrap_or(&self.excluded[..self.asked]);
        let mut report = search(excluded)?;
        // If all that were searched lose, a stored loss may hold out longest.
        if excluded.len() > self.ruled_out && report.refuted.contains(&report.best()) {
            excluded = &excluded[..self.ruled_out];
            report = search(excluded)?;
        }
        if !has_searched {
            return Ok(report);
        }
        store(&report, excluded);
        let upheld = self.claim.as_ref().and_then(|claim| claim.upheld(&report));
        let amended = upheld.cloned().unwrap_or_else(|| self.amend(report.clone()));
        if is_playing && amended != report {
            on_report(&amended);
        }
        Ok(amended)
    }

    /// The report, with stored wins and losses in the place of its estimates.
    fn amend(&self, mut report: Report) -> Report {
        for &(point, score) in &self.decided {
            let has_room = report.lines.len() < self.request.lines;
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
        report.lines.truncate(self.request.lines.max(1));
        report
    }
}

impl Database {
    /// Looks up what bears on a search. Of a game that is over, or that the format has no place for, that is nothing.
    /// Only a single line is ever answered without a search.
    #[must_use]
    pub fn probe<'a>(&self, request: &Request<'a>, purpose: Purpose) -> Probe<'a> {
        let game = request.game;
        let excluded: Vec<_> = game
            .size()
            .points()
            .filter(|&point| request.excluded.contains(point))
            .collect();
        let mut probe = Probe {
            request: *request,
            purpose,
            answer: None,
            claim: None,
            asked: excluded.len(),
            ruled_out: excluded.len(),
            excluded,
            decided: Vec::new(),
            loss: None,
        };
        let Some(position) = Position::of(game).filter(|_| game.outcome().is_none()) else {
            return probe;
        };
        let mut moves = self.children(&position);
        moves.retain(|&(point, _)| !game.is_forbidden(point) && !request.excluded.contains(point));
        let own = self.value(&position).unwrap_or_default();
        let has_win = moves.iter().any(|(_, value)| value.verdict() == Some(Verdict::Win));
        let expects_win = has_win || self.has_been_winning(&position);
        probe.request.expects_win |= expects_win;
        let mut losing = Vec::new();
        let mut said_to_lose = Vec::new();
        for &(point, value) in &moves {
            let is_sure = value.source() > Some(Source::Claim);
            match value.verdict() {
                Some(Verdict::Banned) if purpose == Purpose::Play => probe.excluded.push(point),
                Some(Verdict::Loss) if is_sure => losing.push(point),
                // A false claim must not hide the move that wins.
                Some(Verdict::Loss) if !expects_win => said_to_lose.push(point),
                _ => {}
            }
            let forced = value.move_score().filter(|score| is_sure && score.is_forced());
            probe.decided.extend(forced.map(|score| (point, score)));
        }
        if request.is_distinct {
            Symmetries::of(game).dedup(&mut probe.decided, |&(point, _)| point);
        }
        probe.decided.sort_by_key(|&(_, score)| Reverse(score));
        probe.ruled_out = probe.excluded.len();
        if own.verdict() == Some(Verdict::Win) && own.source() > Some(Source::Claim) {
            probe.loss = own.position_score();
        } else {
            probe.excluded.extend(losing.iter().chain(&said_to_lose));
            probe.claim = (!said_to_lose.is_empty()).then(|| Claim::new(game, &said_to_lose, Kind::Losses));
        }
        let Some((point, value)) = stored_choice(&position, &moves).filter(|_| request.lines == 1) else {
            return probe;
        };
        match value.source() {
            Some(Source::Proof | Source::Search) => {
                probe.answer = value.move_score().map(|score| unsearched(point, score));
            }
            None if !expects_win => {
                probe.answer = Some(unsearched(point, Score::estimate(-i32::from(value.value))));
            }
            Some(Source::Claim) if !self.is_continued(&position, point) => {
                probe.claim = Some(Claim::new(game, &[point], Kind::Win));
            }
            // Where there is a win to keep, a marked move is checked too.
            Some(Source::Claim) | None => probe.claim = Some(Claim::new(game, &[point], Kind::ContinuedWin)),
        }
        probe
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
