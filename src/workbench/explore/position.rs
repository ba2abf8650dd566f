//! Recognising a position among a game's first stones, in all orientations at once.

use super::stone::Stone;
use crate::rules::{GRID, Game, Point, Size, Symmetry};

pub(super) struct PositionMatcher {
    pub size: Size,
    pub stone_count: usize,
    symmetries: Vec<Symmetry>,
    /// For each stone, a bit for each symmetry that takes it to one of the position's.
    fitting: Vec<u8>,
    /// For each point, the one that stands for all its mirror images in the position.
    representatives: Vec<Point>,
}

impl PositionMatcher {
    pub fn new(position: &Game) -> Self {
        let size = position.size();
        let symmetries: Vec<_> = Symmetry::of(size).collect();
        let stones: Vec<_> = Stone::all_of(position).collect();
        let mut fitting = vec![0; Stone::COUNT];
        for (bit, symmetry) in symmetries.iter().enumerate() {
            for stone in &stones {
                let origin = symmetry.inverse().apply(size, stone.point());
                fitting[Stone::new(origin, stone.color()).index()] |= 1 << bit;
            }
        }
        let is_own = |&(bit, _): &(usize, Symmetry)| stones.iter().all(|stone| fitting[stone.index()] >> bit & 1 == 1);
        let own = symmetries.iter().copied().enumerate().filter(is_own);
        let own: Vec<_> = own.map(|(_, symmetry)| symmetry).collect();
        let representative = |point: Point| {
            let images = own.iter().map(|symmetry| symmetry.apply(size, point));
            images.max_by_key(|image| image.index()).unwrap_or(point)
        };
        Self {
            size,
            stone_count: stones.len(),
            representatives: (0..GRID).map(Point::from_index).map(representative).collect(),
            symmetries,
            fitting,
        }
    }

    /// The first symmetry that takes the first of these `stones` to the position, if any does.
    pub fn orientation(&self, stones: &[Stone]) -> Option<Symmetry> {
        let mut possible = u8::MAX;
        for stone in stones.get(..self.stone_count)? {
            possible &= self.fitting[stone.index()];
            if possible == 0 {
                return None;
            }
        }
        Some(self.symmetries[possible.trailing_zeros() as usize])
    }

    /// One point for all the moves that are mirror images of `point` in the position.
    pub fn representative(&self, point: Point) -> Point {
        self.representatives[point.index()]
    }
}
