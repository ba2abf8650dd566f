//! The points of one game, kept up to date from move to move as the engine keeps them.
//!
//! The gradient follows the moves too. Each point keeps the total of its gradients so far. When a
//! change is undone, its new row is owed what that total has gained meanwhile, and its old row is
//! owed that much less. A position thus costs the rows that changed, not all that it has.

use super::floats::{Aligned, Channels, add_scaled, clipped_relu, clipped_relu_back};
use super::rows::{CHANNEL_CEILING, Rows};
use crate::engine::eval::features::{REGIONS, regions};
use crate::engine::eval::layout::WIDTH;
use crate::engine::eval::{Change, ChangeLog, Changes, Sums};
use crate::rules::{GRID, Point, Rule, Size};

#[derive(Clone, Copy)]
struct PointState {
    /// The sum of its rows.
    sum: Aligned,
    /// The total of its gradients, less what the total of its region's would pass on to it now. That
    /// way a gradient of a region touches none of its points.
    total: Aligned,
}

pub struct Points<'a> {
    rows: &'a mut Rows,
    parameters: &'a [f32],
    rule: Rule,
    region_of: [u8; GRID],
    states: Vec<PointState>,
    /// The sum of the channels in each region, and the total of its gradients.
    pooled: [Channels; REGIONS],
    region_totals: [Channels; REGIONS],
    log: ChangeLog,
    /// For each change, its point's sum before it, and the point's whole total then.
    saved: Vec<[Aligned; 2]>,
}

impl<'a> Points<'a> {
    /// For a board on which every row is blank.
    pub fn new(rows: &'a mut Rows, parameters: &'a [f32], rule: Rule, size: Size) -> Self {
        let blank = PointState {
            sum: Aligned::ZERO,
            total: Aligned::ZERO,
        };
        Self {
            rows,
            parameters,
            rule,
            region_of: regions(size),
            states: vec![blank; GRID / 32 * size.height()],
            pooled: [[0.0; WIDTH]; REGIONS],
            region_totals: [[0.0; WIDTH]; REGIONS],
            log: ChangeLog::default(),
            saved: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn channels(&self, point: Point) -> Channels {
        clipped_relu(self.states[point.index()].sum.0, CHANNEL_CEILING)
    }

    /// The sum of the channels in each region.
    pub fn pooled(&self) -> &[Channels; REGIONS] {
        &self.pooled
    }

    /// Takes in the gradient of a point's channels.
    #[inline(always)]
    pub fn back(&mut self, point: Point, errors: Channels) {
        let PointState { sum, total } = &mut self.states[point.index()];
        add_scaled(&mut total.0, 1.0, &clipped_relu_back(errors, &sum.0, CHANNEL_CEILING));
    }

    /// Takes in the gradient of [`Self::pooled`].
    #[inline(always)]
    pub fn back_pooled(&mut self, errors: &[Channels; REGIONS]) {
        for (total, errors) in self.region_totals.iter_mut().zip(errors) {
            add_scaled(total, 1.0, errors);
        }
    }

    /// Undoes every change, which gives the rows all that they are owed.
    #[inline(always)]
    pub fn finish(mut self) {
        while !self.log.is_empty() {
            self.revert();
        }
    }

    /// Gives `point` another sum. Returns the last one, and the whole total of its gradients.
    #[inline(always)]
    fn set_sum(&mut self, point: Point, sum: Aligned) -> [Aligned; 2] {
        let region = usize::from(self.region_of[point.index()]);
        let of_region = self.region_totals[region];
        let state = &mut self.states[point.index()];
        let before = std::mem::replace(&mut state.sum, sum);
        let mut whole = state.total;
        add_scaled(
            &mut whole.0,
            1.0,
            &clipped_relu_back(of_region, &before.0, CHANNEL_CEILING),
        );
        let mut total = whole;
        add_scaled(
            &mut total.0,
            -1.0,
            &clipped_relu_back(of_region, &sum.0, CHANNEL_CEILING),
        );
        state.total = total;
        let mut gain = clipped_relu(sum.0, CHANNEL_CEILING);
        add_scaled(&mut gain, -1.0, &clipped_relu(before.0, CHANNEL_CEILING));
        add_scaled(&mut self.pooled[region], 1.0, &gain);
        [before, whole]
    }
}

/// How many changes ahead a row is sent for: the table is too large for the fast caches.
const AHEAD: usize = 4;

impl Sums for Points<'_> {
    #[inline(always)]
    fn apply(&mut self, changes: impl Changes) {
        self.log.push(changes);
        for index in self.log.newest() {
            if let Some(later) = self.log.get(index + AHEAD) {
                self.rows.prefetch(later.new, |row| &row.value);
            }
            let Change { point, old, new } = self.log[index];
            let mut sum = self.states[point.index()].sum;
            for (row, sign) in [(old, -1.0), (new, 1.0)] {
                add_scaled(
                    &mut sum.0,
                    sign,
                    &self.rows.get(row, self.parameters, self.rule).value.0,
                );
            }
            let saved = self.set_sum(point, sum);
            self.saved.push(saved);
        }
    }

    #[inline(always)]
    fn revert(&mut self) {
        for index in self.log.newest().rev() {
            if let Some(later) = self.log.get(index.wrapping_sub(AHEAD)) {
                self.rows.prefetch(later.new, |row| &row.gradient);
                self.rows.prefetch(later.old, |row| &row.gradient);
            }
            let Change { point, old, new } = self.log[index];
            let [sum, earlier_total] = self.saved[index];
            let [_, mut gain] = self.set_sum(point, sum);
            add_scaled(&mut gain.0, -1.0, &earlier_total.0);
            for (row, sign) in [(old, -1.0), (new, 1.0)] {
                add_scaled(
                    &mut self.rows.get(row, self.parameters, self.rule).gradient.0,
                    sign,
                    &gain.0,
                );
            }
        }
        self.log.pop();
        self.saved.truncate(self.log.len());
    }
}
