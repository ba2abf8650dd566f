//! A piece of work for the engine that owns its position.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;

use super::advice::{Advice, Advisor};
use super::thinking::Thinking;
use super::{Answer, Choice, Level, Limits, Request};
use crate::engine::search::Report;
use crate::engine::solver::Method;
use crate::rules::opening::{Action, Opening};
use crate::rules::{Error, Game};

type OnReport<'a> = &'a mut dyn FnMut(&Report);
type Running<'a, T> = Pin<Box<dyn Future<Output = Result<T, Error>> + 'a>>;
type Work<T> = dyn for<'a> Fn(Thinking<'a>, Request<'a>, OnReport<'a>) -> Running<'a, T> + Send + Sync;

/// A question for the engine, whose answer is a `T`. It owns its position, so it can be kept or sent to another
/// thread. When it runs it becomes a [`Request`], and its time starts.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use fivefold::{Engine, Game, Job, Level, Limits, Rule, Size};
///
/// let game = Game::from_moves(Rule::Renju, Size::square(15)?, &["h8".parse()?, "i9".parse()?])?;
/// let job = Job::analyse(game, Limits::infinite()).with(|request| request.lines(3));
/// let report = Engine::new(Level::Max).run(&job, |progress| match progress.nodes {
///     ..5_000 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// })?;
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone)]
pub struct Job<T> {
    pub(super) game: Game,
    pub(super) limits: Limits,
    pub(super) work: Arc<Work<T>>,
}

impl Job<Choice> {
    /// Asks for a move at the engine's level.
    #[must_use]
    pub fn choose(game: Game, limits: Limits) -> Self {
        Self::new(game, limits, |mut thinking, request, on_report| {
            Box::pin(async move { thinking.choose(&request, on_report).await })
        })
    }
}

impl Job<Report> {
    /// Asks for the best lines at full strength.
    #[must_use]
    pub fn analyse(game: Game, limits: Limits) -> Self {
        Self::new(game, limits, |mut thinking, request, on_report| {
            Box::pin(async move { thinking.search(&request, &request.moves(), on_report).await })
        })
    }
}

impl Job<Vec<Action>> {
    /// Asks what to do next under an opening rule: one action or more, in order.
    #[must_use]
    pub fn open(opening: Opening, limits: Limits) -> Self {
        Self::new(opening.game().clone(), limits, move |mut thinking, request, _| {
            let opening = opening.clone();
            Box::pin(async move { thinking.open(&opening, &request).await })
        })
    }
}

#[doc(hidden)]
impl Job<Advice> {
    /// Asks for advice on an opening. `on_progress` is called after each depth of its searches.
    #[must_use]
    pub fn advise(opening: &Opening, limits: Limits, on_progress: impl Fn(&Advisor) + Send + Sync + 'static) -> Self {
        let (advisor, on_progress) = (Advisor::new(opening), Arc::new(on_progress));
        Self::new(opening.game().clone(), limits, move |mut thinking, request, _| {
            let (mut advisor, on_progress) = (advisor.clone(), on_progress.clone());
            Box::pin(async move {
                thinking
                    .advise(&mut advisor, &request, &mut |own| on_progress(own))
                    .await?;
                Ok(advisor.advice())
            })
        })
    }
}

/// The four questions that the solver answers. A limit of depth bounds the length of a win.
impl Job<Answer> {
    /// Asks whether the side to move has a forced win: [`Answer::Win`].
    #[must_use]
    pub fn solve(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, limits, move |thinking, request, _| {
            Box::pin(async move { Ok(Answer::Win(thinking.solver(&request, method)?.find_win().await)) })
        })
    }

    /// Asks for the forced win of the fewest moves: [`Answer::ShortestWin`].
    #[must_use]
    pub fn shortest_win(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, limits, move |thinking, request, _| {
            Box::pin(async move { Ok(thinking.solver(&request, method)?.find_shortest_win().await) })
        })
    }

    /// Asks which moves start a forced win: [`Answer::FirstMoves`].
    #[must_use]
    pub fn first_moves(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, limits, move |thinking, request, _| {
            Box::pin(async move {
                Ok(Answer::FirstMoves(
                    thinking.solver(&request, method)?.find_first_moves().await,
                ))
            })
        })
    }

    /// Asks which moves defend against the opponent's forced win: [`Answer::Replies`].
    #[must_use]
    pub fn replies(game: Game, method: Method, limits: Limits) -> Self {
        Self::new(game, limits, move |thinking, request, _| {
            Box::pin(async move { Ok(Answer::Replies(thinking.solver(&request, method)?.find_replies().await)) })
        })
    }
}

impl<T: 'static> Job<T> {
    fn new(
        game: Game,
        limits: Limits,
        work: impl for<'a> Fn(Thinking<'a>, Request<'a>, OnReport<'a>) -> Running<'a, T> + Send + Sync + 'static,
    ) -> Self {
        let work = Arc::new(work);
        Self { game, limits, work }
    }

    /// Sets the `options` of its [`Request`], such as the number of lines or the moves to leave out.
    #[must_use]
    pub fn with(self, options: impl Fn(Request) -> Request + Send + Sync + 'static) -> Self {
        Self::new(self.game, self.limits, move |thinking, request, on_report| {
            (self.work)(thinking, options(request), on_report)
        })
    }

    /// Plays at this level instead of the engine's own.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self::new(self.game, self.limits, move |mut thinking, request, on_report| {
            thinking.level = level;
            (self.work)(thinking, request, on_report)
        })
    }

    /// Converts the answer, so that jobs of several kinds can share one type.
    #[must_use]
    pub fn map<U: 'static>(self, convert: fn(T) -> U) -> Job<U> {
        Job::new(self.game, self.limits, move |thinking, request, on_report| {
            let running = (self.work)(thinking, request, on_report);
            Box::pin(async move { running.await.map(convert) })
        })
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

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job")
            .field("game", &self.game)
            .field("limits", &self.limits)
            .finish_non_exhaustive()
    }
}
