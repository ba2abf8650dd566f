//! A piece of work for the engine that owns its position, and what comes of it.

use std::time::Duration;

use super::{Choice, Level, Limits};
use crate::engine::proof::Proof;
use crate::engine::search::{Pv, Report};
use crate::engine::solver::{Method, Solution};
use crate::rules::opening::{Action, Opening};
use crate::rules::{Game, Point};

/// A question for the engine. Unlike a [`Request`](crate::Request) it owns its position, so it can
/// be kept or sent to another thread, and its time starts when it runs.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use fivefold::{Answer, Engine, Game, Job, Level, Limits, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, &["h8".parse()?, "i9".parse()?])?;
/// let job = Job::analyse(game, Limits::infinite()).lines(3);
/// let answer = Engine::new(Level::Max).run(&job, |progress| match progress.nodes {
///     ..5_000 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// })?;
/// assert!(matches!(answer, Answer::Analysis(report) if report.lines.len() == 3));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Job {
    pub(super) game: Game,
    pub(super) goal: Goal,
    pub(super) limits: Limits,
    pub(super) lines: usize,
    pub(super) excluded: Vec<Point>,
    pub(super) is_distinct: bool,
    pub(super) level: Option<Level>,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    Move,
    Analysis,
    Opening(Box<Opening>),
    BalanceOne(i32),
    BalanceTwo(i32),
    Win(Method),
    ShortestWin(Method),
    FirstMoves(Method),
    Replies(Method),
}

impl Job {
    fn new(game: Game, goal: Goal, limits: Limits) -> Self {
        Self {
            game,
            goal,
            limits,
            lines: 1,
            excluded: Vec::new(),
            is_distinct: false,
            level: None,
        }
    }

    /// Asks for a move at the engine's level: [`Answer::Move`].
    #[must_use]
    pub fn choose(game: Game, limits: Limits) -> Self {
        Self::new(game, Goal::Move, limits)
    }

    /// Asks for the best lines at full strength: [`Answer::Analysis`].
    #[must_use]
    pub fn analyse(game: Game, limits: Limits) -> Self {
        Self::new(game, Goal::Analysis, limits)
    }

    /// Asks what to do next under an opening rule: [`Answer::Actions`].
    #[must_use]
    pub fn open(opening: Opening, limits: Limits) -> Self {
        Self::new(opening.game().clone(), Goal::Opening(Box::new(opening)), limits)
    }

    /// Asks for the move after which the mover's score is closest to `target`, which is 0 for an
    /// even game: [`Answer::Balanced`].
    #[must_use]
    pub fn balance_one(game: Game, target: i32, limits: Limits) -> Self {
        Self::new(game, Goal::BalanceOne(target), limits)
    }

    /// The same for a move and its reply.
    #[must_use]
    pub fn balance_two(game: Game, target: i32, limits: Limits) -> Self {
        Self::new(game, Goal::BalanceTwo(target), limits)
    }

    /// Asks whether the side to move has a forced win: [`Answer::Win`].
    #[must_use]
    pub fn solve(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, Goal::Win(method), limits)
    }

    /// Asks for its forced win of the fewest moves: [`Answer::ShortestWin`].
    #[must_use]
    pub fn shortest_win(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, Goal::ShortestWin(method), limits)
    }

    /// Asks which moves start a forced win: [`Answer::FirstMoves`].
    #[must_use]
    pub fn first_moves(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, Goal::FirstMoves(method), limits)
    }

    /// Asks which moves defend against the opponent's forced win: [`Answer::Replies`].
    #[must_use]
    pub fn replies(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, Goal::Replies(method), limits)
    }

    /// Asks a search for this many lines (multi-PV), or for as many as there are legal moves.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Searches only one of any moves that a symmetry of the position makes alike.
    #[must_use]
    pub fn distinct(self, is_distinct: bool) -> Self {
        Self { is_distinct, ..self }
    }

    /// Leaves these moves out, as [`Request::excluding`](crate::Request::excluding) does.
    #[must_use]
    pub fn excluding(self, excluded: Vec<Point>) -> Self {
        Self { excluded, ..self }
    }

    /// Plays at this level instead of the engine's own.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self {
            level: Some(level),
            ..self
        }
    }

    /// The position that it asks about.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How long it may take.
    #[must_use]
    pub fn limits(&self) -> Limits {
        self.limits
    }
}

/// What came of a [`Job`]. Each kind of job names the one variant that it gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The move to play.
    Move(Choice),
    /// The best lines.
    Analysis(Report),
    /// What to do in the opening, in order. There is at least one action.
    Actions(Vec<Action>),
    /// The one or two moves that come closest to the target, and the mover's score after them.
    Balanced(Pv),
    /// Whether the side to move has a forced win.
    Win(Solution),
    /// The same, with the shortest win that was found.
    ShortestWin {
        /// The win, if there is one.
        solution: Solution,
        /// Whether there is a win, and a shorter one has been ruled out.
        is_certain: bool,
    },
    /// For each legal move, whether a forced win starts with it.
    FirstMoves(Vec<(Point, Solution)>),
    /// For each legal move, whether the opponent has a forced win after it. The moves with
    /// [`Solution::None`] defend.
    Replies(Vec<(Point, Solution)>),
}

impl Answer {
    /// The solver's proof that the side to move wins, or the shortest of several.
    #[must_use]
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(solution) | Self::ShortestWin { solution, .. } => solution.proof(),
            Self::FirstMoves(moves) => {
                let proofs = moves.iter().filter_map(|(_, solution)| solution.proof());
                proofs.min_by_key(|proof| proof.length())
            }
            _ => None,
        }
    }
}

/// How far a [`Job`] has got.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The number of moves tried, on all threads.
    pub nodes: u64,
    /// The time since the job began to run.
    pub elapsed: Duration,
    /// The lines of a job that chooses or analyses, if they are new since the last `Progress`.
    pub report: Option<Report>,
}
