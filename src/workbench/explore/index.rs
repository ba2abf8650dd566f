//! The games laid out for finding a pattern in many at once, with one game in each lane of a vector.
//!
//! A point holds the number of the move that put a stone on it. At any one place, a game shows the pattern from the
//! greatest number of its stones on, if that is less than the least number on its empty points. Only the rectangle
//! around a game's stones is kept, so games lie together whose rectangles have one size.

use std::collections::HashMap;
use std::slice::Chunks;

use super::pattern::{Offset, Pattern, Variant};
use super::stone::Stone;
use crate::engine::eval::{Kernels, with_best_kernels};
use crate::rules::{Point, Size};
use crate::support::prefetch::prefetch;

const LANES: usize = 64;
const NEVER: u8 = u8::MAX;
/// The most moves that a lane can number. A longer game takes several, each of which begins with the stones so far.
const MOVES_PER_LANE: usize = NEVER as usize - 1;
/// How many places are looked at together, to share the work of finding their points.
const RUN: usize = 4;

type Lanes = [u8; LANES];

#[derive(Clone, Debug, Default)]
pub(super) struct PatternIndex {
    blocks: Vec<Block>,
    /// For each size of rectangle, the block that was begun last.
    latest: HashMap<Offset, usize>,
    games: usize,
}

#[derive(Clone, Debug)]
struct Block {
    extent: Offset,
    /// For each lane, its game and how many stones it begins with. Those have the number 0.
    games: Vec<(usize, u16)>,
    /// The rectangle, row by row.
    points: Vec<Numbers>,
    /// For columns and for rows, how many each game's board has before its rectangle and after it.
    margins: [[Lanes; 2]; 2],
}

/// The move numbers of the black and the white stones on one point.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Numbers([Lanes; 2]);

impl PatternIndex {
    /// Adds the next game, of whose `stones` the first `set_up` arrive together.
    pub fn add(&mut self, size: Size, stones: &[Stone], set_up: usize) {
        debug_assert!(set_up <= stones.len() && stones.iter().all(|stone| size.contains(stone.point())));
        let [low, high] = Point::around(stones.iter().map(|stone| stone.point()));
        let width = high.x() - low.x() + 1;
        let extent = [width as i16, (high.y() - low.y() + 1) as i16];
        let margins = [
            [low.x(), size.width() - 1 - high.x()],
            [low.y(), size.height() - 1 - high.y()],
        ];
        let game = self.games;
        self.games += 1;
        for before in (set_up..stones.len().max(set_up + 1)).step_by(MOVES_PER_LANE) {
            let block = self.block_with_room(extent);
            let lane = block.games.len();
            block.games.push((game, before as u16));
            for (lanes, &margin) in block.margins.as_flattened_mut().iter_mut().zip(margins.as_flattened()) {
                lanes[lane] = margin as u8;
            }
            for (number, stone) in (1usize..=before + MOVES_PER_LANE).zip(stones) {
                debug_assert!(
                    number.saturating_sub(before) < usize::from(NEVER),
                    "a lane numbers all its moves"
                );
                let point = stone.point();
                let numbers = &mut block.points[(point.y() - low.y()) * width + point.x() - low.x()];
                numbers.0[stone.color()][lane] = number.saturating_sub(before) as u8;
            }
        }
    }

    /// For each game, how many stones are down when it first shows the pattern, if it ever does.
    pub fn first_shown(&self, pattern: &Pattern) -> Vec<Option<u16>> {
        let mut shown = vec![None; self.games];
        for (index, block) in self.blocks.iter().enumerate() {
            // The index is far larger than the caches, so the next block is sent for a little at a time.
            let next = self.blocks.get(index + 1).map_or(&[][..], |next| &next.points);
            let rows = pattern.variants.len() * block.extent[1] as usize;
            let mut coming = next.chunks(next.len() / rows + 1);
            let first = with_best_kernels!(kernels => kernels.run(#[inline(always)] || {
                let mut first = [NEVER; LANES];
                for variant in &pattern.variants {
                    first = least(first, &block.first_shown(variant, &mut coming));
                }
                first
            }));
            // A game's earlier lanes come first.
            for (&(game, before), number) in block.games.iter().zip(first) {
                shown[game] = shown[game].or((number < NEVER).then_some(before + u16::from(number)));
            }
        }
        shown
    }

    fn block_with_room(&mut self, extent: Offset) -> &mut Block {
        let latest = self.latest.entry(extent).or_insert(usize::MAX);
        if self.blocks.get(*latest).is_none_or(|block| block.games.len() == LANES) {
            *latest = self.blocks.len();
            self.blocks.push(Block {
                extent,
                games: Vec::with_capacity(LANES),
                points: vec![Numbers([[NEVER; LANES]; 2]); (extent[0] * extent[1]) as usize],
                margins: [[[0; LANES]; 2]; 2],
            });
        }
        &mut self.blocks[*latest]
    }
}

impl Block {
    #[inline(always)]
    fn first_shown(&self, variant: &Variant, coming: &mut Chunks<Numbers>) -> Lanes {
        let [width, height] = self.extent;
        let mut first = [NEVER; LANES];
        for y in 0..height - variant.stones_reach[1] {
            for Numbers(both) in coming.next().unwrap_or_default() {
                both.iter().for_each(prefetch);
            }
            let mut in_row = [NEVER; LANES];
            let mut x = 0;
            while x + variant.stones_reach[0] < width {
                let [low, high] = variant.corners;
                if x + low[0] >= 0 && x + RUN as i16 + high[0] <= width {
                    in_row = least(in_row, &self.shown_at::<RUN>(variant, [x, y]));
                    x += RUN as i16;
                } else {
                    in_row = least(in_row, &self.shown_at::<1>(variant, [x, y]));
                    x += 1;
                }
            }
            first = least(first, &greatest(in_row, &self.off_the_board(variant, 1, y)));
        }
        first
    }

    /// The first time at any of `N` places side by side.
    #[inline(always)]
    fn shown_at<const N: usize>(&self, variant: &Variant, [x, y]: Offset) -> Lanes {
        let [width, height] = self.extent;
        let index = |[dx, dy]: Offset| ((y + dy) * width + x + dx) as usize;
        let mut shown = [[0; LANES]; N];
        for &(offset, color) in &variant.stones {
            let run = &self.points[index(offset)..][..N];
            for i in 0..N {
                shown[i] = greatest(shown[i], &run[i].0[color]);
            }
        }
        for &[dx, dy] in &variant.empty {
            // A run lies only where all the pattern's columns are within the rectangle.
            if N == 1 && !(0..width).contains(&(x + dx)) {
                shown[0] = greatest(shown[0], &self.off_the_board(variant, 0, x));
            } else if (0..height).contains(&(y + dy)) {
                let run = &self.points[index([dx, dy])..][..N];
                for i in 0..N {
                    let [black, white] = &run[i].0;
                    shown[i] = if_before(shown[i], &least(*black, white));
                }
            }
        }
        let mut first = [NEVER; LANES];
        for one in &shown {
            first = least(first, one);
        }
        first
    }

    /// `NEVER` for the games on whose boards the pattern has no room at this `place` along one axis, and else 0.
    #[inline(always)]
    fn off_the_board(&self, variant: &Variant, axis: usize, place: i16) -> Lanes {
        let [low, high] = variant.corners;
        let needed_before = (-place - low[axis]).max(0) as u8;
        let needed_after = (place + high[axis] + 1 - self.extent[axis]).max(0) as u8;
        let [before, after] = &self.margins[axis];
        let mut lanes = [0; LANES];
        for lane in 0..LANES {
            let lack = needed_before.saturating_sub(before[lane]) | needed_after.saturating_sub(after[lane]);
            lanes[lane] = if lack == 0 { 0 } else { NEVER };
        }
        lanes
    }
}

#[inline(always)]
fn least(mut a: Lanes, b: &Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] = a[lane].min(b[lane]);
    }
    a
}

#[inline(always)]
fn greatest(mut a: Lanes, b: &Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] = a[lane].max(b[lane]);
    }
    a
}

/// Each of `a` that is less than that of `b`, and else `NEVER`.
#[inline(always)]
fn if_before(mut a: Lanes, b: &Lanes) -> Lanes {
    for lane in 0..LANES {
        a[lane] = if a[lane] < b[lane] { a[lane] } else { NEVER };
    }
    a
}
