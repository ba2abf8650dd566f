//! Turns the moves that a position has made and undone into changes of features.

use super::features::{BLANK, REACH, WindowRows, rows_of, threat_row};
use crate::rules::{Cell, Direction, Point};
use crate::threats::{Key, Played, Position};

/// A move changes nine windows in each direction, and the threats on its point and forty others.
const MOST_CHANGES: usize = 4 * 9 + 41;

/// One feature of a point going from one row to another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    pub point: Point,
    pub old: u16,
    pub new: u16,
}

/// Sums of rows that can follow changes. Each `revert` undoes the latest `apply` still standing.
pub(crate) trait Sums {
    fn apply(&mut self, changes: &[Change]);
    fn revert(&mut self, changes: &[Change]);

    /// A hint that this row is about to be applied.
    fn prefetch(&self, _row: u16) {}
}

/// The steps that some [`Sums`] have taken in.
pub(crate) struct UpdateStack {
    /// For each step, the key after it and where its changes begin.
    steps: Vec<(Key, usize)>,
    changes: Vec<Change>,
}

impl UpdateStack {
    /// Brings blank `sums` up to a `position` that has made no step yet.
    #[inline(always)]
    pub fn start(position: &Position, sums: &mut impl Sums) -> Self {
        debug_assert!(position.steps().is_empty());
        let board = position.board();
        let mut changes = Vec::with_capacity(5 * board.size().area());
        for point in board.size().points().filter(|&point| board.cell(point) != Cell::Wall) {
            changes.extend(rows_of(position, point).map(|new| Change { point, old: BLANK, new }));
        }
        sums.apply(&changes);
        changes.clear();
        Self {
            steps: Vec::new(),
            changes,
        }
    }

    /// Catches up with `position`. Steps made and undone since the last call cost nothing.
    #[inline(always)]
    pub fn follow(&mut self, position: &Position, sums: &mut impl Sums) {
        while let Some(&(key, first)) = self.steps.last() {
            if position
                .steps()
                .get(self.steps.len() - 1)
                .is_some_and(|step| step.key == key)
            {
                break;
            }
            sums.revert(&self.changes[first..]);
            self.changes.truncate(first);
            self.steps.pop();
        }
        for step in &position.steps()[self.steps.len()..] {
            let first = self.changes.len();
            self.record(position, step, sums);
            sums.apply(&self.changes[first..]);
            self.steps.push((step.key, first));
        }
    }

    #[inline(always)]
    fn record(&mut self, position: &Position, step: &Played, sums: &impl Sums) {
        // Writing a change first and counting it after saves a branch that nothing predicts.
        let first = self.changes.len();
        self.changes.resize(first + MOST_CHANGES, Change::default());
        let found = self.changes[first..]
            .first_chunk_mut::<MOST_CHANGES>()
            .expect("there is room now");
        let rows = WindowRows::get();
        let mut count = 0;
        for direction in Direction::ALL {
            let before = step.lines[direction as usize];
            let after = before.with(0, step.color.into());
            for offset in -REACH..REACH + 1 {
                let old = rows.at(before, offset);
                let new = rows.at(after, offset);
                sums.prefetch(new);
                found[count] = Change {
                    point: step.point.step(direction, offset),
                    old,
                    new,
                };
                count += usize::from(before.code(offset) != Cell::Wall as usize);
            }
        }
        for revision in position.revisions(step) {
            let old = threat_row(revision.before.threats);
            let new = threat_row(revision.after);
            found[count] = Change {
                point: revision.point,
                old,
                new,
            };
            count += usize::from(old != new);
        }
        self.changes.truncate(first + count);
    }
}
