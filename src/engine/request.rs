//! A request to think.

use std::sync::atomic::AtomicBool;

use super::Limits;
use crate::engine::search::Budget;
use crate::rules::{Game, Point};

/// A position to think about, within limits.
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
    pub(super) game: &'a Game,
    pub(super) budget: Budget,
    pub(super) lines: usize,
    pub(super) excluded: &'a [Point],
    pub(super) stop: &'a AtomicBool,
    /// Whether the score is of no interest, so that a forced move needs no search.
    pub(super) only_move_matters: bool,
    pub(super) is_distinct: bool,
    pub(super) expects_win: bool,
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
            excluded: &[],
            stop: &NEVER,
            only_move_matters: false,
            is_distinct: false,
            expects_win: false,
        }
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

    /// Says that the side to move is known to win, as [`Advice::expects_win`](crate::records::database::Advice::expects_win)
    /// tells. A move is then chosen with the help of the solver, in case the search misses the win.
    #[must_use]
    pub fn expecting_win(self, expects_win: bool) -> Self {
        Self { expects_win, ..self }
    }

    /// Leaves these moves out, unless there are no others.
    #[must_use]
    pub fn excluding(self, excluded: &'a [Point]) -> Self {
        Self { excluded, ..self }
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

    /// The moves to choose from. There are none only if the game is over.
    pub(super) fn moves(&self) -> Vec<Point> {
        let is_open = self.game.winning_row().is_none();
        let mut moves: Vec<Point> = self
            .game
            .board()
            .legal_points(self.game.mover())
            .filter(|_| is_open)
            .collect();
        if !moves.iter().all(|point| self.excluded.contains(point)) {
            moves.retain(|point| !self.excluded.contains(point));
        }
        moves
    }
}
