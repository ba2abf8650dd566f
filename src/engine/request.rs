//! A request to think.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Level, Limits};
use crate::engine::search::Budget;
use crate::engine::threats::PointSet;
use crate::rules::{Error, Game, Point};

/// A position to think about, with the limits and the options of the search.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// use fivefold::{Engine, Game, Level, Limits, Request, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, &["h8".parse()?, "i9".parse()?])?;
/// let (excluded, stop) = (["g9".parse()?], AtomicBool::new(false));
/// let request = Request::new(&game, &Limits::default().nodes(5_000)).lines(3).excluding(&excluded).stop_on(&stop);
/// let report = Engine::new(Level::Max).analyse(&request, |report| println!("{}", report.score()))?;
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Request<'a> {
    pub(crate) game: &'a Game,
    pub(super) budget: Budget,
    pub(crate) lines: usize,
    pub(crate) excluded: PointSet,
    pub(super) stop: &'a AtomicBool,
    /// Whether the score is of no interest, so that a forced move needs no search.
    pub(super) only_move_matters: bool,
    pub(crate) is_distinct: bool,
    /// Whether the side to move is known to win. The solver then helps to choose, in case the search misses the win.
    pub(crate) expects_win: bool,
    pub(super) footing: Footing,
    /// A short search cannot use all the threads that its footing gives it.
    pub(super) most_threads: usize,
}

/// What a search has of the engine's threads and tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Footing {
    /// All of them.
    Full,
    /// One thread, and the tables of this level below the top.
    Level(Level),
    /// One thread and new tables, and it is not cut into slices.
    Repeatable,
}

impl<'a> Request<'a> {
    /// Asks for the best line of the side to move. Its time starts now.
    #[must_use]
    pub fn new(game: &'a Game, limits: &Limits) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            game,
            budget: limits.budget(game),
            lines: 1,
            excluded: PointSet::default(),
            stop: &NEVER,
            only_move_matters: false,
            is_distinct: false,
            expects_win: false,
            footing: Footing::Full,
            most_threads: usize::MAX,
        }
    }

    /// The position that it asks about.
    #[must_use]
    #[doc(hidden)]
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// Asks for this many lines (multi-PV), or for as many as there are legal moves.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Searches only one of any moves that a symmetry of the position makes alike.
    #[must_use]
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// Leaves these moves out, unless there are no others.
    #[must_use]
    pub fn excluding(self, excluded: &[Point]) -> Self {
        let excluded = excluded.iter().copied().collect();
        Self { excluded, ..self }
    }

    /// Leaves these moves out, for a caller that would rather have no answer than one of them.
    ///
    /// # Errors
    /// If the game goes on, and has no other move.
    pub fn try_excluding(self, excluded: &[Point]) -> Result<Self, Error> {
        let request = self.excluding(excluded);
        if self.game.outcome().is_none() && self.game.legal_moves().all(|point| request.excluded.contains(point)) {
            return Err(Error::AllExcluded);
        }
        Ok(request)
    }

    /// Ends the thinking soon after any thread sets `stop`. It still gives its best answer so far.
    #[must_use]
    pub fn stop_on(self, stop: &'a AtomicBool) -> Self {
        Self { stop, ..self }
    }

    /// Counts the time from an earlier moment, such as the arrival of a command.
    #[cfg(not(target_family = "wasm"))]
    #[must_use]
    pub fn since(self, start: std::time::Instant) -> Self {
        Self {
            budget: Budget { start, ..self.budget },
            ..self
        }
    }

    /// If it has a limit of nodes and none of time, makes its search the same on every engine with the same weights.
    pub(crate) fn repeatable(mut self) -> Self {
        if self.budget.nodes.is_some() && self.budget.limit.is_none() {
            self.footing = Footing::Repeatable;
        }
        self
    }

    /// With one of `parts` equal shares of its time and nodes.
    pub(crate) fn share(self, parts: u32) -> Self {
        Self {
            budget: self.budget.share(parts),
            ..self
        }
    }

    /// With no more nodes than `most`, if that is a limit.
    pub(crate) fn within_nodes(mut self, most: Option<u64>) -> Self {
        self.budget.nodes = self.budget.nodes.into_iter().chain(most).min();
        self
    }

    /// For a `level` below the top, which takes its `nodes` however fast the machine is, unless time runs out.
    pub(super) fn at_level(mut self, level: Level, nodes: u64) -> Self {
        self.footing = Footing::Level(level);
        self.budget.target = None;
        self.within_nodes(Some(nodes))
    }

    /// Whether it has been stopped, or has no time or nodes left after these `nodes`.
    pub(super) fn is_spent(&self, nodes: u64) -> bool {
        self.stop.load(Relaxed) || self.budget.is_spent(nodes)
    }

    /// The moves to choose from. There are none only if the game is over.
    pub(super) fn moves(&self) -> Vec<Point> {
        let mut moves: Vec<Point> = self.game.legal_moves().collect();
        if !moves.iter().all(|&point| self.excluded.contains(point)) {
            moves.retain(|&point| !self.excluded.contains(point));
        }
        moves
    }
}
