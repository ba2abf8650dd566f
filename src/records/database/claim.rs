//! Checking claims before an engine acts on them.

use crate::{Engine, Game, Point, Report, Request, Score};

/// The most that the check gets: nodes, and one of these shares of the limits.
const MOST_NODES: u64 = 1_000_000;
const SHARES: u32 = 3;
/// A claimed move that scores within this of the best is as good as that.
const MARGIN: i32 = 50;

/// A move that is said to win, or the moves that are said to lose.
#[derive(Clone, Debug)]
pub(super) struct Claim {
    /// All other legal moves.
    pub others: Vec<Point>,
    kind: Kind,
    /// The search of the claimed moves alone.
    check: Option<Report>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Losses,
    Win,
    /// A winning answer to some reply is stored too, as in a proof that is too deep for a search.
    ContinuedWin,
}

impl Claim {
    pub fn new(game: &Game, points: &[Point], kind: Kind) -> Self {
        Self {
            others: game.legal_moves().filter(|other| !points.contains(other)).collect(),
            kind,
            check: None,
        }
    }

    /// Searches the claimed moves, and returns the report if one wins.
    pub fn check(&mut self, engine: &mut Engine, request: Request) -> Option<&Report> {
        let request = request.share(SHARES).within_nodes(Some(MOST_NODES));
        self.check = engine.analyse(&request.excluding(&self.others), |_| ()).ok();
        self.check.as_ref().filter(|check| check.score().is_win())
    }

    /// The report of the check, if the move is to be played instead of that of the `best` line.
    pub fn upheld(&self, best: &Report) -> Option<&Report> {
        let check = self.check.as_ref()?;
        let is_refuted = [check, best]
            .iter()
            .any(|report| report.refuted.contains(&check.best()));
        let is_as_good = best.score().above(check.score()) <= MARGIN;
        let is_plausible = match self.kind {
            Kind::Losses => false,
            Kind::Win => is_as_good,
            Kind::ContinuedWin => is_as_good || check.score() > Score::DRAW,
        };
        (is_plausible && !is_refuted && !best.score().is_win()).then_some(check)
    }
}
