//! The levels of play. The weaker ones look less far ahead, and now and then have eyes only for
//! the place where the last stones fell.

use std::fmt;

use rand::RngExt;

use super::{Engine, Request};
use crate::five_tuple;
use crate::rules::Point;
use crate::search::{Budget, Report};

/// How strongly the [`Engine`] plays, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Level {
    /// Does not look ahead, and often misses a threat away from the last moves.
    Beginner,
    /// The classic five-tuple scorer: it sees the whole board, but does not look ahead.
    FiveTuple,
    /// Looks a few moves ahead, and sometimes misses a threat.
    Club,
    /// Sees most combinations.
    Expert,
    /// Full strength.
    #[default]
    Max,
}

impl Level {
    /// The most nodes for a move; `Some(0)` for no search at all.
    fn nodes(self) -> Option<u64> {
        match self {
            Self::Beginner | Self::FiveTuple => Some(0),
            Self::Club => Some(200),
            Self::Expert => Some(20_000),
            Self::Max => None,
        }
    }

    /// The chance that it considers only the points close to the last two stones.
    fn tunnel_vision(self) -> f64 {
        match self {
            Self::Beginner => 0.5,
            Self::Club => 0.2,
            Self::FiveTuple | Self::Expert | Self::Max => 0.0,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(clap::ValueEnum::to_possible_value(self).ok_or(fmt::Error)?.get_name())
    }
}

impl Engine {
    /// The move at the engine's level, and the search behind it. `None` if no move is legal.
    pub(crate) fn decide(
        &mut self,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<(Point, Option<Report>)> {
        let (game, moves) = (request.game, self.noticed_moves(request));
        if self.level.nodes() == Some(0) {
            return Some((five_tuple::choose(game.board(), game.mover(), &moves, &mut self.rng)?, None));
        }
        let nodes = request.budget.nodes.into_iter().chain(self.level.nodes()).min();
        // Time that is saved on a forced move is of use later; nodes are not.
        let only_move_matters = request.budget.limit.is_some();
        let limited = Request { budget: Budget { nodes, ..request.budget }, only_move_matters, ..*request };
        let report = self.search(&limited, &moves, progress)?;
        // A loss among the moves noticed says nothing about the others.
        let is_sound = !report.score().is_loss() || moves.len() == request.moves().len();
        Some((report.best(), is_sound.then_some(report)))
    }

    fn noticed_moves(&mut self, request: &Request) -> Vec<Point> {
        let (game, mut moves) = (request.game, request.moves());
        let is_close = |point: &Point| {
            let mut recent = game.stones().iter().rev().take(2);
            recent.any(|stone| stone.x().abs_diff(point.x()).max(stone.y().abs_diff(point.y())) <= 2)
        };
        if self.rng.random_bool(self.level.tunnel_vision()) && moves.iter().any(is_close) {
            // Nobody overlooks a five of their own.
            moves.retain(|point| is_close(point) || game.board().wins(*point, game.mover()));
        }
        moves
    }
}
