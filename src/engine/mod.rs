//! The engine: a game and limits in, a move out.

mod balance;
mod level;
mod limits;
mod memory;
mod openings;
mod swap2;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rand::SeedableRng;
use rand::rngs::StdRng;

pub use level::Level;
pub use limits::Limits;
pub(crate) use openings::scatter;
pub(crate) use swap2::Swap2;

use crate::eval::{Network, Tuples, Weights};
use crate::rules::{Error, Game, Point, Rule, Size};
use crate::search::{self, Budget, Report, Score, Table, Task};
use crate::threats::Position;

/// The most threads that a search will use.
pub(crate) const MAX_THREADS: usize = 256;

/// A move chosen by the [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// Where to play.
    pub point: Point,
    /// How the mover stands, if the level searches.
    pub score: Option<Score>,
}

/// What judges the positions at the ends of the search.
#[derive(Clone)]
pub(crate) enum Evaluation {
    /// Five-tuple scores, from which the first network can be trained.
    HandSet,
    Learned(Arc<Weights>),
}

impl Evaluation {
    /// The meaning of a `--weights` option: a file, `none` for the hand-set scores, or if absent
    /// the built-in network.
    pub fn from_option(path: Option<&Path>) -> anyhow::Result<Self> {
        Ok(match path {
            None => Self::Learned(Weights::built_in()),
            Some(path) if path == Path::new("none") => Self::HandSet,
            Some(path) => Self::Learned(Arc::new(Weights::load(path)?)),
        })
    }
}

/// A request to think, with everything that the front ends can ask for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub game: &'a Game,
    pub budget: Budget,
    /// How many of the best moves to report.
    pub lines: usize,
    /// Whether the score is of no interest, so that a forced move needs no search.
    pub only_move_matters: bool,
    /// Moves to leave out, unless there are no others.
    pub excluded: &'a [Point],
    pub stop: &'a AtomicBool,
}

impl<'a> Request<'a> {
    pub fn new(game: &'a Game, budget: Budget) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self { game, budget, lines: 1, only_move_matters: false, excluded: &[], stop: &NEVER }
    }

    /// The moves to choose from. There are none only if no move is legal.
    fn moves(&self) -> Vec<Point> {
        let mut moves: Vec<Point> = self.game.board().legal_points(self.game.mover()).collect();
        if !moves.iter().all(|point| self.excluded.contains(point)) {
            moves.retain(|point| !self.excluded.contains(point));
        }
        moves
    }
}

/// A player for any rule and size. It remembers what it has searched from move to move.
///
/// ```
/// use fivefold::{Engine, Game, Level, Limits, Rule, Size};
///
/// let mut game = Game::new(Rule::Renju, Size::square(15)?);
/// for point in ["h8", "a1", "i8", "a3", "j8", "a5"] {
///     game.play(point.parse()?)?;
/// }
/// let choice = Engine::new(Level::Max).choose(&game, &Limits::default().nodes(10_000))?;
/// assert_eq!(choice.score.and_then(|score| score.forced_in()), Some(3));
/// game.play(choice.point)?;
/// # Ok::<(), fivefold::Error>(())
/// ```
pub struct Engine {
    pub(crate) level: Level,
    pub(crate) evaluation: Evaluation,
    pub(crate) threads: usize,
    /// The most memory for the whole process, in bytes.
    pub(crate) memory: Option<u64>,
    /// The size of the table in bytes, if it is not to follow the time allowed.
    pub(crate) hash_size: Option<u64>,
    /// The table, with the size that it was asked to have.
    table: Option<(Table, u64)>,
    rng: StdRng,
}

impl Engine {
    /// An engine that uses one thread.
    #[must_use]
    pub fn new(level: Level) -> Self {
        let evaluation = Evaluation::Learned(Weights::built_in());
        Self { level, evaluation, threads: 1, memory: None, hash_size: None, table: None, rng: rand::make_rng() }
    }

    /// Makes its choices repeatable, given one thread and a limit of nodes or depth.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), ..self }
    }

    /// Searches on this many threads, from 1 to 256.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Chooses a move for the side to move.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose(&mut self, game: &Game, limits: &Limits) -> Result<Choice, Error> {
        let request = Request::new(game, limits.budget(game, Instant::now()));
        let decision = game.outcome().is_none().then(|| self.decide(&request, &mut |_| ()));
        let (point, report) = decision.flatten().ok_or(Error::GameOver)?;
        Ok(Choice { point, score: report.map(|report| report.score()) })
    }

    /// Searches at full strength, whatever the level. `None` if no move is legal.
    pub(crate) fn analyse(&mut self, request: &Request, progress: &mut dyn FnMut(&Report)) -> Option<Report> {
        self.search(request, &request.moves(), progress)
    }

    fn search(&mut self, request: &Request, moves: &[Point], progress: &mut dyn FnMut(&Report)) -> Option<Report> {
        moves.first()?;
        let Request { game, budget, lines, only_move_matters, stop, .. } = *request;
        let task = Task { game, moves, lines, only_move_matters, budget, threads: self.affordable_threads(), stop };
        let evaluation = self.evaluation.clone();
        let table = self.table_for(&budget);
        Some(match &evaluation {
            Evaluation::HandSet => search::search(&task, table, Tuples::new, progress),
            Evaluation::Learned(weights) => search::search(&task, table, |root| Network::new(weights, root), progress),
        })
    }

    /// Builds the tables of a rule now, so that its first move need not.
    pub(crate) fn prepare(&self, rule: Rule) {
        let position = Position::new(&Game::new(rule, Size::default()));
        if let Evaluation::Learned(weights) = &self.evaluation {
            Network::new(weights, &position);
        }
    }

    /// Forgets everything that it has searched.
    pub(crate) fn forget(&mut self) {
        self.table = None;
    }
}
