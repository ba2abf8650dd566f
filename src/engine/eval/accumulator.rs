//! The sums of the points and the regions, for every position on the current line.
//!
//! A move never overwrites a sum. It adds a new version to a stack and points to that, so undoing
//! it only points back, and what was computed from an unchanged region still holds.

use super::features::{REGIONS, ROWS, regions};
use super::simd::{Channels, Hidden, Kernels, Row};
use super::update_stack::{Change, Changes, Sums};
use crate::rules::{GRID, Point, Size};
use crate::support::prefetch::prefetch;
use crate::support::vectorise::keep_loop;

#[derive(Clone, Copy)]
pub(super) struct Region {
    /// The sum of its points' channels.
    pub channels: Channels,
    /// What the first dense layer makes of that, for each side to move.
    pub locals: [Hidden; 2],
    /// Which of those have been computed.
    pub has_locals: [bool; 2],
}

impl Region {
    const BLANK: Self = Self {
        channels: Channels::ZERO,
        locals: [Hidden::ZERO; 2],
        has_locals: [false; 2],
    };
}

/// One position on the current line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The summary of the board that both value and policy read, once `has_context` says so.
    pub context: Hidden,
    pub has_context: bool,
    /// Which version each region is in.
    pub regions: [u16; REGIONS],
    /// The heights of the stacks of points and regions with this position on top.
    heights: [usize; 2],
}

/// What is kept for each point of the grid.
#[derive(Clone, Copy)]
struct Place {
    version: u16,
    region: u8,
}

pub(super) struct Accumulator<'a, K> {
    kernels: K,
    rows: &'a [Row; ROWS],
    places: [Place; GRID],
    /// Versions of the sum of a point's five rows, and for each its point and the version that it replaced.
    sums: Vec<Channels>,
    replaced: Vec<(Point, u16)>,
    /// What each region's channels have gained in the move at hand. The length lets an index do
    /// without a check.
    gains: [Channels; REGIONS.next_power_of_two()],
    regions: Vec<Region>,
    frames: Vec<Frame>,
    /// The frame of the current position. Those above it are left for their room.
    top: usize,
}

impl<'a, K: Kernels> Accumulator<'a, K> {
    /// For a board on which every row is blank.
    pub fn new(kernels: K, rows: &'a [Row; ROWS], size: Size) -> Self {
        let frame = Frame {
            context: Hidden::ZERO,
            has_context: false,
            regions: [0; _],
            heights: [1, 1],
        };
        Self {
            kernels,
            rows,
            places: regions(size).map(|region| Place { version: 0, region }),
            sums: vec![Channels::ZERO],
            replaced: vec![Default::default()],
            gains: [Channels::ZERO; _],
            regions: vec![Region::BLANK],
            frames: vec![frame],
            top: 0,
        }
    }

    #[inline(always)]
    pub fn sum(&self, point: Point) -> &Channels {
        &self.sums[usize::from(self.places[point.index()].version)]
    }

    /// The current position's frame, and all the versions of the regions.
    #[inline(always)]
    pub fn current(&mut self) -> (&mut Frame, &mut [Region]) {
        (&mut self.frames[self.top], &mut self.regions)
    }

    /// Makes room for a frame that has this number of changes.
    #[cold]
    fn grow(&mut self, changes: usize) {
        let [sums, regions] = self.frames[self.top].heights;
        self.sums.resize(self.sums.len().max(sums + changes), Channels::ZERO);
        self.replaced.resize(self.sums.len(), Default::default());
        self.regions
            .resize(self.regions.len().max(regions + REGIONS), Region::BLANK);
        self.frames.resize(self.frames.len().max(self.top + 2), self.frames[0]);
    }
}

impl<K: Kernels> Sums for Accumulator<'_, K> {
    #[inline(always)]
    fn apply(&mut self, changes: impl Changes) {
        let [first, mut height] = self.frames[self.top].heights;
        let most = changes.most();
        if self.sums.len() < first + most || self.regions.len() < height + REGIONS || self.frames.len() < self.top + 2 {
            self.grow(most);
        }
        let Self { kernels, rows, .. } = *self;
        let Self { places, gains, .. } = self;
        let sums = &mut self.sums[..];
        let replaced = &mut self.replaced[..sums.len()];
        let mut end = first;
        let mut touched = 0u32;
        changes.for_each(
            #[inline(always)]
            |row| prefetch(&rows[usize::from(row)]),
            #[inline(always)]
            |Change { point, old, new }| {
                let place = &mut places[point.index()];
                let region = usize::from(place.region) % gains.len();
                let before = std::mem::replace(&mut place.version, end as u16);
                replaced[end] = (point, before);
                let rows = [&rows[usize::from(old)], &rows[usize::from(new)]];
                sums[end] = kernels.exchange(&sums[usize::from(before)], rows, &mut gains[region]);
                touched |= 1 << region;
                end += 1;
            },
        );

        let versions = self.frames[self.top].regions;
        self.top += 1;
        let frame = &mut self.frames[self.top];
        frame.regions = versions;
        while touched != 0 {
            let region = touched.trailing_zeros() as usize;
            let before = std::mem::replace(&mut frame.regions[region], height as u16);
            let (earlier, later) = self.regions.split_at_mut(height);
            later[0].channels = kernels.collect(&earlier[usize::from(before)].channels, &mut gains[region]);
            later[0].has_locals = [false; 2];
            height += 1;
            touched &= touched - 1;
        }
        frame.heights = [end, height];
        frame.has_context = false;
    }

    #[inline(always)]
    fn revert(&mut self) {
        let end = self.frames[self.top].heights[0];
        self.top -= 1;
        let first = self.frames[self.top].heights[0];
        for &(point, version) in self.replaced[first..end].iter().rev() {
            self.places[point.index()].version = version;
            keep_loop();
        }
    }
}
