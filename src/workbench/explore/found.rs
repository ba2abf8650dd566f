//! What a search has found.

use crate::rules::{Color, Outcome, Point, Symmetry};

/// The answer to a [`Query`](super::Query).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// The results of all the games.
    pub total: Tally,
    /// What was played next, the commonest first. A game that ends in the position has no move here.
    pub moves: Vec<NextMove>,
    /// The games, the latest year first and otherwise in the collection's order.
    pub games: Vec<Hit>,
}

/// How some games ended. One without a result counts only among the `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many there are.
    pub games: usize,
    /// Black's wins.
    pub black: usize,
    /// The draws.
    pub draws: usize,
    /// White's wins.
    pub white: usize,
}

/// A move that was played in the position. Where that is symmetrical, it stands for its mirror images too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextMove {
    /// The move, in the orientation of the query.
    pub point: Point,
    /// How its games ended.
    pub tally: Tally,
}

/// A game that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// Its id in the collection.
    pub id: usize,
    /// How many stones it has in the position or, without one, when the pattern first shows.
    pub stones: usize,
    /// What takes its points to those of the query.
    pub symmetry: Symmetry,
    /// The [`NextMove`] that it counts for.
    pub next: Option<Point>,
    /// Which of its comments is the first to hold the text, if one was asked for.
    pub comment: Option<usize>,
}

impl Tally {
    /// The share of the points that `color` has made, with a draw as a half, if any game has a result.
    #[must_use]
    pub fn score(&self, color: Color) -> Option<f64> {
        let decided = self.black + self.draws + self.white;
        let wins = [self.black, self.white][color];
        (decided > 0).then(|| (wins as f64 + self.draws as f64 / 2.0) / decided as f64)
    }

    pub(super) fn count(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        match outcome {
            Some(Outcome::Win(Color::Black)) => self.black += 1,
            Some(Outcome::Win(Color::White)) => self.white += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
    }
}
