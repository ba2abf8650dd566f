//! Choosing a move at the engine's level.

use std::sync::atomic::Ordering::Relaxed;

use rand::RngExt;

use super::thinking::Thinking;
use super::{Engine, Limits, Request};
use crate::engine::search::{Pv, Report, Score};
use crate::engine::threats::{PointSet, Position, StaticResult, Threat};
use crate::rules::five_tuple;
use crate::rules::{Error, Game, Point};
use crate::support::slices::run_to_end;

/// Until there are `VARIED_STONES`, a lower level picks one of `CANDIDATES` moves at random, so that
/// no game against it can be learnt by heart.
const VARIED_STONES: usize = 20;
const CANDIDATES: usize = 4;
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

    /// It is not generic, so that the search is compiled in this crate and not in each caller's.
    #[inline(never)]
    fn choose_dyn(&mut self, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Result<Choice, Error> {
        run_to_end(self.thinking().choose(request, on_report))
    }
}

impl Thinking<'_> {
    pub async fn choose(&mut self, request: &Request<'_>, on_report: &mut dyn FnMut(&Report)) -> Result<Choice, Error> {
        let game = request.game;
        let mut moves = request.moves();
        let overlooked = self.overlooked_defences(game);
        let overlooked = overlooked.filter(|defences| !moves.iter().all(|&point| defences.contains(point)));
        if let Some(defences) = overlooked {
            moves.retain(|&point| !defences.contains(point));
        }
        // A search would notice what was overlooked.
        if self.level.nodes() == Some(0) || overlooked.is_some() {
            let point = five_tuple::choose(game.board(), game.mover(), &moves, &mut self.engine.rng);
            return Ok(Choice {
                point: point.ok_or(Error::GameOver)?,
                score: None,
            });
        }
        let mut request = request.within_nodes(self.level.nodes());
        // Time that is saved on a forced move is of use later; nodes are not.
        request.only_move_matters = request.budget.limit.is_some();
        let report = match self.level.latitude() {
            Some(latitude) if game.stones().len() < VARIED_STONES => {
                let mut report = self.search(&request.lines(CANDIDATES), &moves, &mut |_| ()).await?;
                self.keep_one_line(&mut report, latitude);
                on_report(&report);
                report
            }
            _ if request.expects_win && self.level.nodes().is_none() => {
                self.search_for_the_win(&request, &moves, on_report).await?
            }
            _ => self.search(&request, &moves, on_report).await?,
        };
        Ok(Choice {
            point: report.best(),
            score: Some(report.score()),
        })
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

    /// Picks at random among the lines that score within `latitude` of the best.
    fn keep_one_line(&mut self, report: &mut Report, latitude: i32) {
        let best = report.score();
        report
            .lines
            .retain(|line| line.score == best || !best.is_forced() && best.above(line.score) <= latitude);
        let index = self.engine.rng.random_range(0..report.lines.len());
        report.lines = vec![report.lines.swap_remove(index)];
    }

    /// The answers to the opponent's threat, if there is one and it goes unnoticed. Nobody
    /// overlooks a four, or a plain win of their own.
    fn overlooked_defences(&mut self, game: &Game) -> Option<PointSet> {
        let [open_three, four_three] = self.level.lapses()?;
        let position = Position::new(game);
        let defences = (position.static_result() == StaticResult::Open).then(|| position.defences())??;
        let chance = if position.has(!game.mover(), Threat::OpenFour) {
            open_three
        } else {
            four_three
        };
        self.engine.rng.random_bool(chance).then_some(defences.points)
    }
}
