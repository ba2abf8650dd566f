//! Choosing a move at the engine's level.

use rand::RngExt;

use super::{Engine, Limits, Request};
use crate::five_tuple;
use crate::rules::{Error, Game, Point};
use crate::search::{Budget, Report, Score};
use crate::threats::{PointSet, Position, StaticResult, Threat};

/// Until there are so many stones, a lower level picks one of so many moves at random, so that no
/// game against it can be learnt by heart.
const VARIED_STONES: usize = 20;
const CANDIDATES: usize = 4;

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

    /// The same for a whole [`Request`]. If the level searches, it reports as [`Engine::analyse`] does,
    /// except that a lower level early in the game reports only the line that it picks.
    ///
    /// # Errors
    /// If the game is over.
    pub fn choose_with(&mut self, request: &Request, mut on_report: impl FnMut(&Report)) -> Result<Choice, Error> {
        let (game, mut moves) = (request.game, request.moves());
        let overlooked = self
            .overlooked_defences(game)
            .filter(|defences| !moves.iter().all(|&p| defences.contains(p)));
        if let Some(defences) = overlooked {
            moves.retain(|&point| !defences.contains(point));
        }
        // A search would notice what was overlooked.
        if self.level.nodes() == Some(0) || overlooked.is_some() {
            let point = five_tuple::choose(game.board(), game.mover(), &moves, &mut self.rng).ok_or(Error::GameOver)?;
            return Ok(Choice { point, score: None });
        }
        let nodes = request.budget.nodes.into_iter().chain(self.level.nodes()).min();
        // Time that is saved on a forced move is of use later; nodes are not.
        let only_move_matters = request.budget.limit.is_some();
        let limited = Request {
            budget: Budget {
                nodes,
                ..request.budget
            },
            only_move_matters,
            ..*request
        };
        if let Some(latitude) = self.level.latitude().filter(|_| game.stones().len() < VARIED_STONES) {
            let mut report = self.search(&limited.lines(CANDIDATES), &moves, &mut |_| ())?;
            let best = report.score();
            report
                .lines
                .retain(|line| line.score == best || !best.is_forced() && best.above(line.score) <= latitude);
            report.lines = vec![report.lines.swap_remove(self.rng.random_range(0..report.lines.len()))];
            on_report(&report);
            return Ok(Choice {
                point: report.best(),
                score: Some(report.score()),
            });
        }
        let report = self.search(&limited, &moves, &mut on_report)?;
        Ok(Choice {
            point: report.best(),
            score: Some(report.score()),
        })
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
        self.rng.random_bool(chance).then_some(defences.points)
    }
}
