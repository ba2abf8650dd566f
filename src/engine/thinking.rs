//! The engine at work on one decision, which may take many searches.

use super::memory::Memory;
use super::request::Footing;
use super::weights::with_evaluator;
use super::{Engine, Level, Request, Symmetries};
use crate::engine::search::{self, Params, Report, Task};
use crate::rules::{Error, Point};
use crate::support::slices::{Poller, UNWATCHED, checkpoint, run_to_end};

/// The nodes that even a level that does not search needs to open sensibly.
const FEWEST_OPENING_NODES: u64 = 3_000;

pub(super) struct Thinking<'a> {
    pub engine: &'a mut Engine,
    pub level: Level,
    pub poll: Poller<'a>,
    /// Of the searches that have ended.
    nodes: u64,
}

impl Engine {
    /// Searches at full strength, whatever the level.
    ///
    /// `on_report` is called after each depth, and at the end if the result differs from that.
    ///
    /// # Errors
    /// If the game is over.
    pub fn analyse(&mut self, request: &Request, mut on_report: impl FnMut(&Report)) -> Result<Report, Error> {
        self.analyse_dyn(request, &mut on_report)
    }

    /// It is not generic, so that the search is compiled in this crate and not in each caller's.
    #[inline(never)]
    fn analyse_dyn(&mut self, request: &Request, on_report: &mut dyn FnMut(&Report)) -> Result<Report, Error> {
        run_to_end(self.thinking().search(request, &request.moves(), on_report))
    }

    pub(super) fn thinking(&mut self) -> Thinking<'_> {
        self.watched_thinking(UNWATCHED)
    }

    pub(super) fn watched_thinking<'a>(&'a mut self, poll: Poller<'a>) -> Thinking<'a> {
        Thinking {
            level: self.level,
            engine: self,
            poll,
            nodes: 0,
        }
    }
}

impl Thinking<'_> {
    /// The `request`, with the level's limits for a decision in an opening.
    pub fn for_an_opening<'r>(&self, request: &Request<'r>) -> Request<'r> {
        match self.level.nodes() {
            Some(nodes) => request.at_level(self.level, nodes.max(FEWEST_OPENING_NODES)),
            None => *request,
        }
    }

    /// Polls, and pauses if asked to, between steps that are no searches.
    pub async fn checkpoint(&self) {
        checkpoint(self.poll, self.nodes).await;
    }

    /// Searches all the moves of `request`, and reports nothing on the way.
    pub async fn analyse(&mut self, request: &Request<'_>) -> Result<Report, Error> {
        self.search(request, &request.moves(), &mut |_| ()).await
    }

    pub async fn search(
        &mut self,
        request: &Request<'_>,
        moves: &[Point],
        on_report: &mut dyn FnMut(&Report),
    ) -> Result<Report, Error> {
        moves.first().ok_or(Error::GameOver)?;
        let Request {
            game,
            budget,
            lines,
            only_move_matters,
            stop,
            footing,
            ..
        } = *request;
        let engine = &mut *self.engine;
        let board = game.board();
        // The first count is much the cheaper.
        let has_every_move =
            moves.len() == board.empty_points().count() || moves.len() == board.legal_points(game.mover()).count();
        let mut moves = moves.to_vec();
        if request.is_distinct {
            Symmetries::of(game).dedup(&mut moves, |&point| point);
        }
        let threads = match footing {
            Footing::Full => engine
                .memory
                .affordable_threads(engine.threads.min(request.most_threads)),
            Footing::Level(_) | Footing::Repeatable => 1,
        };
        let params = engine.params.unwrap_or_else(|| Params::of(game.rule()));
        let task = Task {
            game,
            moves: &moves,
            has_every_move,
            lines,
            only_move_matters,
            budget,
            params,
            threads,
            stop,
        };
        let mut own_memory;
        let tables = match footing {
            Footing::Full => engine.memory.tables_for(&budget, threads),
            Footing::Level(level) => engine.memory.tables_at(level, &budget),
            Footing::Repeatable => {
                own_memory = Memory::for_one_search(&budget);
                own_memory.tables_for(&budget, threads)
            }
        };
        let poll = |nodes| (self.poll)(self.nodes + nodes) && footing != Footing::Repeatable;
        let mut reported_nodes = None;
        let mut on_depth = |report: &Report| {
            reported_nodes = Some(report.nodes);
            on_report(report);
        };
        let report = with_evaluator!(engine.weights, evaluator => {
            search::search(&task, tables, evaluator, &poll, &mut on_depth).await
        });
        if reported_nodes != Some(report.nodes) {
            on_report(&report);
        }
        self.nodes += report.nodes;
        self.checkpoint().await;
        Ok(report)
    }
}
