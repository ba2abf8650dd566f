//! The hand-set evaluation: five-tuple scores and threats, summed point by point.

use std::sync::LazyLock;

use super::change_log::ChangeLog;
use super::features::{ROWS, WINDOW_ROWS, windows};
use super::simd::Portable;
use super::update_stack::{Changes, Sums, UpdateStack};
use super::{Candidate, Evaluator, centilog};
use crate::engine::threats::{Position, Threat, half_line_cells};
use crate::rules::five_tuple::{OPPOSING, OWN};
use crate::rules::{Cell, Color, GRID};

/// What a window adds to a side's value at each empty point, by the number of that side's stones.
const WINDOW_VALUE: [i32; 5] = [0, 1, 6, 10, 0];
/// What each [`Threat`] adds to its side's value, and to the urgency of its point.
const THREAT_VALUE: [i32; Threat::COUNT] = [0, 0, 20, 10, 45, 110, -40, 0, 0, 50, 120, 40, 0];
const THREAT_URGENCY: [i32; Threat::COUNT] = [0, 0, 5, 5, 20, 60, 0, 0, 0, 40, 200, 400, 0];

/// Black's and White's value, then the point's five-tuple score with Black and White to move.
type Scores = [i32; 4];

static TABLE: LazyLock<Vec<Scores>> = LazyLock::new(|| {
    let threats = (0..ROWS - WINDOW_ROWS).map(|pair| {
        let black = pair / Threat::COUNT;
        let white = pair % Threat::COUNT;
        let urgency = |own: usize, other: usize| 100 * THREAT_URGENCY[own] + 50 * THREAT_URGENCY[other];
        [
            THREAT_VALUE[black],
            THREAT_VALUE[white],
            urgency(black, white),
            urgency(white, black),
        ]
    });
    windows().map(window_scores).chain(threats).collect()
});

fn window_scores((centre, halves): (Cell, [usize; 2])) -> Scores {
    let [behind, ahead] = halves.map(half_line_cells);
    let cells: [Cell; 9] = std::array::from_fn(|i| match i {
        ..4 => behind[3 - i],
        4 => centre,
        _ => ahead[i - 5],
    });
    let mut row = [0; 4];
    for tuple in cells.windows(5).filter(|_| centre == Cell::Empty) {
        for color in Color::BOTH {
            let stones = tuple.iter().filter(|&&cell| cell == color.into()).count();
            if stones > 0 && tuple.iter().all(|&cell| cell == color.into() || cell == Cell::Empty) {
                row[color as usize] += WINDOW_VALUE[stones];
                // A bare four is seldom a good move in a search, unlike at a glance.
                row[2 + color as usize] += OWN[stones].min(1_200) as i32;
                row[2 + !color as usize] += OPPOSING[stones].min(900) as i32;
            }
        }
    }
    row
}

struct Totals {
    table: &'static [Scores],
    points: Box<[Scores; GRID]>,
    board: Scores,
    log: ChangeLog,
}

impl Totals {
    /// Adds or takes off the newest changes.
    fn shift(&mut self, sign: i32) {
        let mut board = self.board;
        for change in &self.log[self.log.newest()] {
            let old = self.table[usize::from(change.old)];
            let new = self.table[usize::from(change.new)];
            let point = &mut self.points[change.point.index()];
            for i in 0..4 {
                point[i] += sign * (new[i] - old[i]);
                board[i] += sign * (new[i] - old[i]);
            }
        }
        self.board = board;
    }
}

impl Sums for Totals {
    fn apply(&mut self, changes: impl Changes) {
        self.log.push(changes);
        self.shift(1);
    }

    fn revert(&mut self) {
        self.shift(-1);
        self.log.pop();
    }
}

pub(crate) struct Tuples {
    totals: Totals,
    updates: UpdateStack,
}

impl Tuples {
    pub fn new(position: &Position) -> Self {
        let mut totals = Totals {
            table: &TABLE,
            points: Box::new([[0; 4]; GRID]),
            board: [0; 4],
            log: ChangeLog::default(),
        };
        Self {
            updates: UpdateStack::start(position, &mut totals),
            totals,
        }
    }
}

impl Evaluator for Tuples {
    type Kernels = Portable;

    fn kernels(&self) -> Portable {
        Portable
    }

    fn value(&mut self, position: &Position) -> i32 {
        self.updates.follow(position, &mut self.totals);
        let us = position.mover();
        let board = self.totals.board;
        (9 * board[us as usize] - 7 * board[!us as usize]) / 10 + 30
    }

    fn rank(&mut self, position: &Position, candidates: &mut [Candidate]) {
        self.updates.follow(position, &mut self.totals);
        for candidate in candidates {
            let score = self.totals.points[candidate.point.index()][2 + position.mover() as usize];
            candidate.logit += 2 * centilog(score as u32 + 200) as i16;
        }
    }
}
