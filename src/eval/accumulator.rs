//! The sums of the points and the regions, for every position on the current line.
//!
//! A move never overwrites a sum. It adds a new version to a stack and points to that, so undoing
//! it only points back, and what was computed from an unchanged region still holds.

use super::features::{REGIONS, region};
use super::layout::HIDDEN;
use super::simd::{Channels, Kernels, Row};
use super::update_stack::{Change, Sums};
use crate::prefetch::prefetch;
use crate::rules::{GRID, Point, Size};

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The sum of its points' channels.
    pub channels: Channels,
    /// What the first dense layer makes of that for each side to move, once computed.
    pub locals: [Option<[i16; HIDDEN]>; 2],
}

/// One position on the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Which version each region is in.
    pub regions: [u16; REGIONS],
    /// The heights of the stacks of points and regions with this position on top.
    heights: [usize; 2],
    /// The summary of the board that both value and policy read, once computed.
    pub context: Option<[i16; HIDDEN]>,
}

pub(super) struct Accumulator<'a, K> {
    kernels: K,
    rows: &'a [Row],
    region_of: [u8; GRID],
    /// Which version each point is in.
    version_of: [u16; GRID],
    /// Versions of the sum of a point's five rows, and for each the version that it replaced.
    sums: Vec<Channels>,
    replaced: Vec<u16>,
    pub regions: Vec<Region>,
    /// Never empty.
    pub frames: Vec<Frame>,
}

impl<'a, K: Kernels> Accumulator<'a, K> {
    /// For a board on which every row is blank.
    pub fn new(kernels: K, rows: &'a [Row], size: Size) -> Self {
        let mut region_of = [0; GRID];
        size.points()
            .for_each(|point| region_of[point.index()] = region(size, point) as u8);
        Self {
            kernels,
            rows,
            region_of,
            version_of: [0; GRID],
            sums: vec![Channels::ZERO],
            replaced: vec![0],
            regions: vec![Region {
                channels: Channels::ZERO,
                locals: [None; 2],
            }],
            frames: vec![Frame {
                regions: [0; REGIONS],
                heights: [1, 1],
                context: None,
            }],
        }
    }

    #[inline(always)]
    pub fn sum(&self, point: Point) -> &Channels {
        &self.sums[usize::from(self.version_of[point.index()])]
    }
}

impl<K: Kernels> Sums for Accumulator<'_, K> {
    #[inline(always)]
    fn apply(&mut self, changes: &[Change]) {
        let Frame {
            mut regions,
            heights: [first, mut height],
            ..
        } = self.frames[self.frames.len() - 1];
        let end = first + changes.len();
        if self.sums.len() < end || self.regions.len() < height + REGIONS {
            self.sums.resize(self.sums.len().max(end), Channels::ZERO);
            self.replaced.resize(self.sums.len(), 0);
            self.regions
                .resize(self.regions.len().max(height + REGIONS), self.regions[0]);
        }
        let mut touched = 0u32;
        for change in changes {
            touched |= 1 << self.region_of[change.point.index()];
        }
        while touched != 0 {
            let version = &mut regions[touched.trailing_zeros() as usize];
            let (earlier, later) = self.regions.split_at_mut(height);
            self.kernels
                .copy(&earlier[usize::from(*version)].channels, &mut later[0].channels);
            self.regions[height].locals = [None; 2];
            *version = height as u16;
            height += 1;
            touched &= touched - 1;
        }
        let sums = &mut self.sums[..end];
        let rows = self.rows;
        let all_regions = &mut self.regions[..];
        for ((version, replaced), change) in (first..end).zip(&mut self.replaced[first..end]).zip(changes) {
            let point = change.point.index();
            let region = &mut all_regions[usize::from(regions[usize::from(self.region_of[point])])].channels;
            *replaced = std::mem::replace(&mut self.version_of[point], version as u16);
            let rows = [&rows[usize::from(change.old)], &rows[usize::from(change.new)]];
            sums[version] = self.kernels.exchange(&sums[usize::from(*replaced)], rows, region);
        }
        self.frames.push(Frame {
            regions,
            heights: [end, height],
            context: None,
        });
    }

    #[inline(always)]
    fn prefetch(&self, row: u16) {
        prefetch(&self.rows[usize::from(row)]);
    }

    #[inline(always)]
    fn revert(&mut self, changes: &[Change]) {
        let end = self.frames.pop().expect("every revert follows an apply").heights[0];
        for (change, &replaced) in changes.iter().zip(&self.replaced[end - changes.len()..end]).rev() {
            self.version_of[change.point.index()] = replaced;
        }
    }
}
