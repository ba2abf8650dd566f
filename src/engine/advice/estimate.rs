//! What the searches of one position have found, and how far that can be trusted.

use std::ops::Neg;

use crate::engine::search::{Pv, Report, Score};
use crate::rules::Color;

/// The least chance of winning, with a draw as a half, at which a move counts as playable.
pub const PLAYABLE: f64 = 0.45;
/// The least score with that chance. Between it and 0 lies the line that most choices turn on.
pub(super) const LEAST_PLAYABLE: i32 = -40;

/// The nodes of a position's first search. Each further one is this many times as long.
pub(super) const FIRST_NODES: u64 = 200;
const GROWTH: u64 = 3;
/// A longer search may change a score by this over the fourth root of the nodes: by 100 after a million.
const DOUBT_SCALE: u64 = 3_200;
const MOST_DOUBT: u64 = 600;
/// A score with no more doubt than this has come to rest, however near a line it is.
const STEADY: i32 = 60;
/// The nodes that a stored score is taken to have cost: these at depth 0, and 45% more for each depth up to the last.
const NODES_AT_NO_DEPTH: u64 = 100;
const DEEPEST_CREDITED: u32 = 40;

/// A score, and how sure it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    /// For the side that its owner names.
    pub score: Score,
    /// Whether a longer search is unlikely to change "playable or not" or the better side.
    pub is_settled: bool,
    /// How much a longer search may change the score.
    pub(super) doubt: i32,
}

impl Value {
    /// The score as a number, in which a forced result is the utmost estimate.
    pub(super) fn points(self) -> i32 {
        points(self.score)
    }

    pub(super) fn is_steady(self) -> bool {
        self.doubt <= STEADY
    }

    /// Black's value as that of `color`, or the reverse.
    pub(super) fn seen_by(self, color: Color) -> Self {
        if color == Color::Black { self } else { -self }
    }

    /// How far the score is from the range between two others.
    pub(super) fn distance(self, [low, high]: [i32; 2]) -> i32 {
        (low - self.points()).max(self.points() - high).max(0)
    }
}

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        let score = -self.score;
        Self { score, ..self }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Estimate {
    mover: Color,
    /// For the side to move. A stored one has no moves.
    pub line: Pv,
    /// The greatest that a search of it has reached.
    pub depth: u32,
    /// Of the longest search.
    pub nodes: u64,
    /// The scores of the two searches before it.
    earlier: [Score; 2],
    pub is_stored: bool,
}

impl Estimate {
    pub fn searched(mover: Color, report: &Report) -> Self {
        Self {
            mover,
            line: report.lines[0].clone(),
            depth: report.depth,
            nodes: report.nodes.max(FIRST_NODES),
            earlier: [report.score(); 2],
            is_stored: false,
        }
    }

    pub fn stored(mover: Color, score: Score, depth: u32) -> Self {
        let nodes = (0..depth.min(DEEPEST_CREDITED)).fold(NODES_AT_NO_DEPTH, |nodes, _| nodes * 29 / 20);
        Self {
            mover,
            line: Pv::new(score, Vec::new()),
            depth,
            nodes,
            earlier: [score; 2],
            is_stored: true,
        }
    }

    pub fn next_nodes(&self) -> u64 {
        self.nodes.saturating_mul(GROWTH)
    }

    /// Takes in a further search, which may have been cut short. A stored score stays until a search is as deep.
    pub fn update(&mut self, report: &Report) {
        let is_longer = report.nodes > self.nodes;
        let knows_more = report.score().is_forced() || report.depth >= self.depth || is_longer && !self.is_stored;
        if is_longer {
            let other = if knows_more { self.line.score } else { report.score() };
            self.earlier = [other, self.earlier[0]];
            self.nodes = report.nodes;
        }
        if knows_more {
            self.line = report.lines[0].clone();
            self.depth = self.depth.max(report.depth);
            self.is_stored = false;
        }
    }

    /// For Black.
    pub fn value(&self) -> Value {
        let score = self.line.score;
        let by_effort = (DOUBT_SCALE / self.nodes.isqrt().isqrt()).min(MOST_DOUBT) as i32;
        let movements = self.earlier.map(|earlier| (points(score) - points(earlier)).abs());
        let movement = movements.into_iter().fold(0, i32::max).min(MOST_DOUBT as i32);
        let doubt = if score.is_forced() { 0 } else { by_effort.max(movement) };
        let mut value = Value {
            score,
            is_settled: false,
            doubt,
        }
        .seen_by(self.mover);
        value.is_settled = value.is_steady() || value.distance([LEAST_PLAYABLE, 0]) > doubt;
        value
    }
}

fn points(score: Score) -> i32 {
    score
        .clamp(Score::WORST_ESTIMATE, Score::BEST_ESTIMATE)
        .above(Score::DRAW)
}
