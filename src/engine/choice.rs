//! Choosing a move at the engine's level.

use std::sync::atomic::Ordering::Relaxed;

use rand::RngExt;

use super::attention::{candidates, glance, plain_moves};
use super::level::Style;
use super::thinking::Thinking;
use super::{Engine, Limits, Request};
use crate::engine::search::{Pv, Report, Score};
use crate::engine::threats::{PointSet, Position};
use crate::rules::five_tuple;
use crate::rules::{Error, Game, Point};
use crate::support::slices::run_to_end;

/// Until there are `VARIED_STONES`, a lower level picks one of `CANDIDATES` moves at random, so that
/// no game against it can be learnt by heart. It may score `LATITUDE` less than the best.
const VARIED_STONES: usize = 6;
const CANDIDATES: usize = 4;
const LATITUDE: i32 = 60;
/// The most that the solver gets to find a win that is known to be there: nodes, and one of these shares of the limits.
const SOLVER_NODES: u64 = 1_000_000;
const SOLVER_SHARES: u32 = 3;

/// A move chosen by the [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Where to play.
    pub point: Point,
    /// How the mover stands, if the level searches.
    pub score: Option<Score>,
}

impl Choice {
    fn unsearched(point: Option<Point>) -> Result<Self, Error> {
        Ok(Self {
            point: point.ok_or(Error::GameOver)?,
            score: None,
        })
    }
}

impl Engine {
    /// Chooses a move for the side to move.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        self.choose_with(&Request::new(game, limits), |_| ())
    }

    /// Chooses a move for a [`Request`]. If the level searches, it reports as [`Engine::analyse`] does,
    /// except that a lower level early in the game reports only the line that it picks.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose_with(&mut self, request: &Request, mut on_report: impl FnMut(&Report)) -> Result<Choice, Error> {
        self.choose_dyn(request, &mut on_report)
    }

    /// Searches until `stop` is set, in the table that a move within these `limits` gets. In a larger one, the first
    /// touch of each page would make a quick move late.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn ponder(&mut self, game: &Game, limits: &Limits, stop: &std::sync::atomic::AtomicBool) {
        let threads = self.memory.affordable_threads(self.threads);
        let size = self.memory.size_for(&limits.budget(game), threads);
        let asked = std::mem::replace(&mut self.memory.hash_size, size);
        let _ = self.choose_with(&Request::new(game, &Limits::infinite()).stop_on(stop), |_| ());
        self.memory.hash_size = asked;
    }

    /// It is not generic, so that the search is compiled in this crate and not in each caller's.
    #[inline(never)]
    fn choose_dyn(&mut self, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Result<Choice, Error> {
        run_to_end(self.thinking().choose(request, on_report))
    }
}

impl Thinking<'_> {
    pub async fn choose(&mut self, request: &Request<'_>, on_report: &mut dyn FnMut(&Report)) -> Result<Choice, Error> {
        let game = request.game;
        let moves = request.moves();
        let rng = &mut self.engine.rng;
        let mut request = *request;
        // Time that is saved on a forced move is of use later; nodes are not.
        request.only_move_matters = request.budget.limit.is_some();
        let report = match self.level.style() {
            Style::FiveTuple => return Choice::unsearched(five_tuple::choose(game.board(), game.mover(), &moves, rng)),
            Style::Glance { attention } => return Choice::unsearched(glance(game, &moves, attention, rng)),
            Style::Search { breadth, nodes } => {
                let request = request.at_level(self.level, nodes);
                let candidates = candidates(game, &moves, breadth, rng);
                let moves = self.moves_in_view(game, moves, candidates);
                self.search_with_variety(&request, &moves, on_report).await?
            }
            Style::Full if request.expects_win => self.search_for_the_win(&request, &moves, on_report).await?,
            Style::Full => self.search(&request, &moves, on_report).await?,
        };
        Ok(Choice {
            point: report.best(),
            score: Some(report.score()),
        })
    }

    /// Those of the `moves` that the level looks at: its `candidates`, the plain moves, and a win that it has found.
    fn moves_in_view(&self, game: &Game, mut moves: Vec<Point>, candidates: PointSet) -> Vec<Point> {
        let position = Position::new(game);
        let mut in_view = candidates;
        in_view |= &plain_moves(&position);
        in_view.extend(self.engine.memory.winning_move(self.level, position.key()));
        moves.retain(|&point| in_view.contains(point));
        moves
    }

    /// A search that, early in the game, picks at random among the lines that are nearly as good as the best.
    async fn search_with_variety(
        &mut self,
        request: &Request<'_>,
        moves: &[Point],
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        if request.game.stones().len() >= VARIED_STONES {
            return self.search(request, moves, on_report).await;
        }
        let mut report = self.search(&request.lines(CANDIDATES), moves, &mut |_| ()).await?;
        let best = report.score();
        report
            .lines
            .retain(|line| line.score == best || !best.is_forced() && best.above(line.score) <= LATITUDE);
        let index = self.engine.rng.random_range(0..report.lines.len());
        report.lines = vec![report.lines.swap_remove(index)];
        on_report(&report);
        Ok(report)
    }

    /// A search whose line gives way to the solver's win, if it finds none of its own.
    async fn search_for_the_win(
        &mut self,
        request: &Request<'_>,
        moves: &[Point],
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        let budget = request.budget.share(SOLVER_SHARES);
        let most_nodes = budget.nodes.unwrap_or(u64::MAX).min(SOLVER_NODES);
        let must_stop = |_| request.stop.load(Relaxed) || budget.is_out_of_time();
        let solved = self.engine.find_leaf(request.game, most_nodes, &must_stop);
        let mut report = self.search(request, moves, on_report).await?;
        if let Some(leaf) = solved.leaf.filter(|leaf| moves.contains(&leaf.point))
            && !report.score().is_win()
        {
            report.lines = vec![Pv::new(Score::win_in(leaf.length), vec![leaf.point])];
            on_report(&report);
        }
        Ok(report)
    }
}
