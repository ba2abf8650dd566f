//! The levels of play. The weaker ones look less far ahead, and now and then overlook a threat.

use std::fmt;
use std::str::FromStr;

use rand::RngExt;

use super::{Engine, Request};
use crate::five_tuple;
use crate::rules::{Error, Game, Point};
use crate::search::{Budget, Report};
use crate::threats::{PointSet, Position, Threat, Verdict};

/// How strongly the [`Engine`] plays, weakest first. It prints and parses as `five-tuple`, `club`
/// and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Level {
    /// Does not look ahead, and often overlooks an open three.
    Beginner,
    /// The classic five-tuple scorer: it sees the whole board, but does not look ahead.
    FiveTuple,
    /// Looks a few moves ahead, and sometimes overlooks a threat.
    Club,
    /// Sees most combinations, and seldom overlooks a threat.
    Expert,
    /// Full strength.
    #[default]
    Max,
}

impl Level {
    const ALL: [Self; 5] = [Self::Beginner, Self::FiveTuple, Self::Club, Self::Expert, Self::Max];

    fn name(self) -> &'static str {
        match self {
            Self::Beginner => "beginner",
            Self::FiveTuple => "five-tuple",
            Self::Club => "club",
            Self::Expert => "expert",
            Self::Max => "max",
        }
    }

    /// The most nodes for a move; `Some(0)` for no search at all.
    fn nodes(self) -> Option<u64> {
        match self {
            Self::Beginner | Self::FiveTuple => Some(0),
            Self::Club => Some(200),
            Self::Expert => Some(50_000),
            Self::Max => None,
        }
    }

    /// The chances that it overlooks an open three, and the threat of a four-three.
    fn lapses(self) -> Option<[f64; 2]> {
        match self {
            Self::Beginner => Some([0.4, 0.8]),
            Self::Club => Some([0.1, 0.3]),
            Self::Expert => Some([0.03, 0.1]),
            Self::FiveTuple | Self::Max => None,
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| Error::BadLevel(Error::excerpt(text)))
    }
}

impl Engine {
    /// The move at the engine's level, and the search behind it. `None` if no move is legal.
    pub(crate) fn decide(
        &mut self,
        request: &Request,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<(Point, Option<Report>)> {
        let (game, mut moves) = (request.game, request.moves());
        let overlooked = self.overlooked_defences(game).filter(|defences| !moves.iter().all(|&p| defences.contains(p)));
        if let Some(defences) = overlooked {
            moves.retain(|&point| !defences.contains(point));
        }
        // A search would notice what was overlooked.
        if self.level.nodes() == Some(0) || overlooked.is_some() {
            return Some((five_tuple::choose(game.board(), game.mover(), &moves, &mut self.rng)?, None));
        }
        let nodes = request.budget.nodes.into_iter().chain(self.level.nodes()).min();
        // Time that is saved on a forced move is of use later; nodes are not.
        let only_move_matters = request.budget.limit.is_some();
        let limited = Request { budget: Budget { nodes, ..request.budget }, only_move_matters, ..*request };
        let report = self.search(&limited, &moves, progress)?;
        Some((report.best(), Some(report)))
    }

    /// The answers to the opponent's threat, if there is one and it goes unnoticed. Nobody
    /// overlooks a four, or a plain win of their own.
    fn overlooked_defences(&mut self, game: &Game) -> Option<PointSet> {
        let [open_three, four_three] = self.level.lapses()?;
        let position = Position::new(game);
        let defences = (position.verdict() == Verdict::Open).then(|| position.defences())??;
        let chance = if position.has(!game.mover(), Threat::OpenFour) { open_three } else { four_three };
        self.rng.random_bool(chance).then_some(defences.points)
    }
}
