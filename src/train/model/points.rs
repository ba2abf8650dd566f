//! The points of one game, kept up to date from move to move as the engine keeps them.
//!
//! The gradient follows the moves too. Each point keeps the total of its gradients so far. A row is
//! owed what that total gained while it stood there: it is debited the total when it comes, and
//! credited it when it goes. A position thus costs the rows that changed, not all that it has.

use super::floats::{Aligned, Channels, add_scaled, clipped_relu, clipped_relu_back, keep_loop};
use super::rows::{CHANNEL_CEILING, Rows};
use crate::eval::features::{BLANK, REGIONS, region, rows_of};
use crate::eval::layout::WIDTH;
use crate::eval::{Change, Sums};
use crate::rules::{GRID, Point, Rule, Size};
use crate::threats::Position;

pub struct Points<'a> {
    rows: &'a mut Rows,
    parameters: &'a [f32],
    rule: Rule,
    regions: [Vec<Point>; REGIONS],
    /// The sum of each point's rows, and the total of its gradients.
    sums: Vec<Aligned>,
    totals: Vec<Aligned>,
}

impl<'a> Points<'a> {
    /// For a board on which every row is blank.
    pub fn new(rows: &'a mut Rows, parameters: &'a [f32], rule: Rule, size: Size) -> Self {
        let mut regions = <[Vec<Point>; REGIONS]>::default();
        size.points().for_each(|point| regions[region(size, point)].push(point));
        let blank = || vec![Aligned::ZERO; GRID / 32 * size.height()];
        Self {
            rows,
            parameters,
            rule,
            regions,
            sums: blank(),
            totals: blank(),
        }
    }

    #[inline(always)]
    pub fn channels(&self, point: Point) -> Channels {
        clipped_relu(self.sums[point.index()].0, CHANNEL_CEILING)
    }

    /// The sum of the channels in each region.
    #[inline(always)]
    pub fn pooled(&self) -> [Channels; REGIONS] {
        let mut pooled = [[0.0; WIDTH]; REGIONS];
        for (result, points) in pooled.iter_mut().zip(&self.regions) {
            let mut sum = [0.0; WIDTH];
            for &point in points {
                add_scaled(&mut sum, 1.0, &self.channels(point));
                keep_loop();
            }
            *result = sum;
        }
        pooled
    }

    /// Takes in the gradient of a point's channels.
    #[inline(always)]
    pub fn back(&mut self, point: Point, errors: Channels) {
        let errors = clipped_relu_back(errors, &self.sums[point.index()].0, CHANNEL_CEILING);
        add_scaled(&mut self.totals[point.index()].0, 1.0, &errors);
    }

    /// Takes in the gradient of [`Self::pooled`].
    #[inline(always)]
    pub fn back_pooled(&mut self, errors: &[Channels; REGIONS]) {
        for (region, &errors) in errors.iter().enumerate() {
            for index in 0..self.regions[region].len() {
                self.back(self.regions[region][index], errors);
                keep_loop();
            }
        }
    }

    /// Credits the rows that still stand, which are those of `position`.
    #[inline(always)]
    pub fn finish(mut self, position: &Position) {
        for point in position.board().size().points() {
            for old in rows_of(position, point) {
                self.exchange(Change { point, old, new: BLANK });
            }
        }
    }

    #[inline(always)]
    fn exchange(&mut self, Change { point, old, new }: Change) {
        let mut sum = self.sums[point.index()].0;
        let total = self.totals[point.index()].0;
        for (row, sign) in [(old, -1.0), (new, 1.0)] {
            let row = self.rows.get(row, self.parameters, self.rule);
            add_scaled(&mut sum, sign, &row.value.0);
            add_scaled(&mut row.gradient.0, -sign, &total);
        }
        self.sums[point.index()].0 = sum;
    }
}

/// How many changes ahead a row is sent for: the table is too large for the fast caches.
const AHEAD: usize = 4;

impl Sums for Points<'_> {
    #[inline(always)]
    fn apply(&mut self, changes: &[Change]) {
        for (index, &change) in changes.iter().enumerate() {
            if let Some(later) = changes.get(index + AHEAD) {
                self.rows.prefetch(later.new);
            }
            self.exchange(change);
        }
    }

    #[inline(always)]
    fn revert(&mut self, changes: &[Change]) {
        for &Change { point, old, new } in changes {
            self.exchange(Change {
                point,
                old: new,
                new: old,
            });
        }
    }
}
