//! The alpha-beta search: a position and a budget in, the best lines out.

mod budget;
mod fours;
mod history;
mod node;
mod params;
mod picker;
mod root;
mod score;
mod table;
mod worker;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

pub(crate) use budget::Budget;
pub use score::Score;
pub(crate) use table::Table;

use crate::eval::Evaluator;
use crate::rules::{Game, Point};
use crate::threats::Position;
use root::Root;
use worker::{Shared, Worker};

/// A depth in hundredths of a ply.
type Depth = i32;
const PLY: Depth = 100;

/// What to search.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    /// The moves to choose from: legal, and at least one.
    pub moves: &'a [Point],
    /// How many of the best moves get a line and an exact score.
    pub lines: usize,
    /// Whether the score is of no interest, so that a forced move needs no search.
    pub only_move_matters: bool,
    pub budget: Budget,
    pub threads: usize,
    /// Ends the search from outside.
    pub stop: &'a AtomicBool,
}

/// A move, its score, and the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variation {
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
}

/// What the search knows so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Report {
    pub depth: u32,
    /// The length of the longest line looked at.
    pub reach: usize,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Best first, and never empty.
    pub lines: Vec<Variation>,
    /// The moves proved to lose.
    pub refuted: Vec<Point>,
}

impl Report {
    pub fn best(&self) -> Point {
        self.lines[0].moves[0]
    }

    pub fn score(&self) -> Score {
        self.lines[0].score
    }
}

/// Searches until the budget runs out, calling `progress` after each depth.
///
/// Extra threads search the same position and share only the table ("lazy SMP").
pub(crate) fn search<E: Evaluator>(
    task: &Task,
    table: &Table,
    evaluator: impl Fn(&Position) -> E + Sync,
    progress: &mut dyn FnMut(&Report),
) -> Report {
    let shared = Shared { task, table, nodes: AtomicU64::new(0), finished: AtomicBool::new(false) };
    let root = || {
        let position = Position::new(task.game);
        Root::new(Worker::new(&shared, evaluator(&position), position))
    };
    let mut report = thread::scope(|scope| {
        for helper in 1..task.threads {
            // If the system refuses a thread, the others do the work.
            let _ = thread::Builder::new().spawn_scoped(scope, move || root().assist(helper));
        }
        let report = root().lead(progress);
        shared.finished.store(true, Ordering::Relaxed);
        report
    });
    report.nodes = shared.nodes.into_inner();
    report
}
