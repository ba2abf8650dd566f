//! Correction history: how far the evaluation has lately been off in positions like this one.

use super::depth::{Depth, PLY};
use super::{Params, Score};
use crate::threats::Position;

const SLOTS: usize = 1 << 13;
/// The most that one search counts as having found the evaluation off by.
const LARGEST_ERROR: i32 = 400;

/// Running means of the error, by the tactical points and by the last two moves.
pub(super) struct Corrections(Vec<[i16; SLOTS]>);

impl Corrections {
    pub fn new() -> Self {
        Self(vec![[0; SLOTS]; 2])
    }

    pub fn corrected(&self, params: &Params, position: &Position, value: Score) -> Score {
        let [tactics, moves] = slots(position);
        let sum = i32::from(self.0[0][tactics]) * params.correction_tactics
            + i32::from(self.0[1][moves]) * params.correction_moves;
        Score::estimate(value.above(Score::DRAW) + sum / 100)
    }

    /// Learns from a search of this `depth` that came out so far above the value.
    pub fn update(&mut self, position: &Position, error: i32, depth: Depth) {
        let weight = (depth / PLY + 1).clamp(1, 12);
        for (table, slot) in self.0.iter_mut().zip(slots(position)) {
            table[slot] += ((error.clamp(-LARGEST_ERROR, LARGEST_ERROR) - i32::from(table[slot])) * weight / 24) as i16;
        }
    }
}

fn slots(position: &Position) -> [usize; 2] {
    let [last, before] = position.recent().map(|point| point.unwrap_or_default().index() as u32);
    [position.tactics(), (last << 10 | before).wrapping_mul(0x9e37_79b1) >> 20]
        .map(|hash| (2 * hash as usize + position.mover() as usize) % SLOTS)
}
