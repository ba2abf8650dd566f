//! What an instruction set has to offer.

use super::data::{Channels, Dense, Row};
use crate::engine::eval::layout::WIDTH;

/// An instruction set. A value of the type proves that the processor has it.
pub(crate) trait Kernels: Copy + Send + Sync {
    /// Runs `job` compiled for this instruction set, as far as its code is inlined.
    fn run<T>(self, job: impl FnOnce() -> T) -> T;

    /// A point's `sum` with the first of two `rows` replaced by the second. What its channels gain by that
    /// is added to `gain`.
    fn exchange(self, sum: &Channels, rows: [&Row; 2], gain: &mut Channels) -> Channels;

    /// The sum of `channels` and `gain`, which it sets to zero.
    fn collect(self, channels: &Channels, gain: &mut Channels) -> Channels;

    /// A dense layer, with its outputs held between two bounds. Sums wrap, so that no file of
    /// weights can cause a panic.
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        weights: &Dense<PAIRS, OUT>,
        biases: &[i32; OUT],
        inputs: &[i16],
        bounds: [i16; 2],
    ) -> [i16; OUT];

    /// The dot products of eight points' channels with `query`.
    fn dots(self, sums: [&Channels; 8], query: &[i16; WIDTH]) -> [i32; 8];
}
