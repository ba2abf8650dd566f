//! Turns the moves that a position has made and undone into changes of features.

use super::features::{BLANK, REACH, WindowRows, rows_of, threat_row};
use crate::engine::threats::{Key, Played, Position};
use crate::rules::{Cell, Direction, Point};

/// One feature of a point going from one row to another.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub point: Point,
    pub old: u16,
    pub new: u16,
}

/// Some changes. They are handed out one by one, since listing them would cost half as much again.
pub(crate) trait Changes {
    /// A bound on their number.
    fn most(&self) -> usize;
    /// Most new rows are first named to `expect`, so that they can be sent for.
    fn for_each(self, expect: impl Fn(u16), visit: impl FnMut(Change));
}

/// Sums of rows that can follow changes. Each `revert` undoes the latest `apply` still standing.
pub(crate) trait Sums {
    fn apply(&mut self, changes: impl Changes);
    fn revert(&mut self);
}

/// The steps that some [`Sums`] have taken in, by the key after each.
pub(crate) struct UpdateStack(Vec<Key>);

impl UpdateStack {
    /// Brings blank `sums` up to a `position` that has made no step yet.
    #[inline(always)]
    pub fn start(position: &Position, sums: &mut impl Sums) -> Self {
        debug_assert!(position.steps().is_empty());
        sums.apply(FromBlank(position));
        Self(Vec::new())
    }

    /// Catches up with `position`. Steps made and undone since the last call cost nothing.
    #[inline(always)]
    pub fn follow(&mut self, position: &Position, sums: &mut impl Sums) {
        let steps = position.steps();
        while let Some(&key) = self.0.last()
            && steps.get(self.0.len() - 1).is_none_or(|step| step.key != key)
        {
            sums.revert();
            self.0.pop();
        }
        for step in &steps[self.0.len()..] {
            sums.apply(OfStep { position, step });
            self.0.push(step.key);
        }
    }
}

/// Every feature of a position.
struct FromBlank<'a>(&'a Position);

impl Changes for FromBlank<'_> {
    fn most(&self) -> usize {
        5 * self.0.board().size().area()
    }

    #[inline(always)]
    fn for_each(self, _: impl Fn(u16), mut visit: impl FnMut(Change)) {
        let board = self.0.board();
        for point in board.size().points().filter(|&point| board.cell(point) != Cell::Wall) {
            for new in rows_of(self.0, point) {
                visit(Change { point, old: BLANK, new });
            }
        }
    }
}

/// What one move changes: nine windows in each direction, and some threats.
struct OfStep<'a> {
    position: &'a Position,
    step: &'a Played,
}

impl Changes for OfStep<'_> {
    #[inline(always)]
    fn most(&self) -> usize {
        4 * 9 + self.position.revisions(self.step).len()
    }

    #[inline(always)]
    fn for_each(self, expect: impl Fn(u16), mut visit: impl FnMut(Change)) {
        let Self { position, step } = self;
        let rows = WindowRows::get();
        let mut windows = [[[0; 2]; 9]; 4];
        for (pairs, before) in windows.iter_mut().zip(step.lines) {
            let after = before.with(0, step.color.into());
            for (pair, offset) in pairs.iter_mut().zip(-REACH..) {
                *pair = [rows.at(before, offset), rows.at(after, offset)];
                expect(pair[1]);
            }
        }
        for direction in Direction::ALL {
            let mut walls = step.lines[direction as usize].walls(-REACH);
            let mut point = step.point.step(direction, -REACH);
            let stride = direction.stride();
            for &[old, new] in &windows[direction as usize] {
                if walls & 1 == 0 {
                    visit(Change { point, old, new });
                }
                walls >>= 2;
                point = Point::from_index(point.index().wrapping_add(stride as usize));
            }
        }
        for revision in position.revisions(step) {
            visit(Change {
                point: revision.point,
                old: threat_row(revision.before.threats),
                new: threat_row(revision.after),
            });
        }
    }
}
