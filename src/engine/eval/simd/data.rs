//! What the kernels work on.

use crate::engine::eval::layout::{DENSE_SCALE, HIDDEN, ROW_SCALE, WIDTH};

/// A feature's row, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i8; WIDTH]);

/// A sum of rows, or of points' channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Channels(pub [i16; WIDTH]);

impl Channels {
    pub const ZERO: Self = Self([0; WIDTH]);
}

/// What a hidden layer puts out, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Hidden(pub [i16; HIDDEN]);

impl Hidden {
    pub const ZERO: Self = Self([0; HIDDEN]);
}

/// The weights of a dense layer: for each pair of inputs and each output, the two weights.
#[repr(align(64))]
pub struct Dense<const PAIRS: usize, const OUT: usize>(pub [[[i16; 2]; OUT]; PAIRS]);

/// A dot product of channels with a query, in hundredths.
#[inline]
pub fn logit(product: i32) -> i32 {
    const STEP: u32 = (DENSE_SCALE * ROW_SCALE).ilog2();
    (((product >> 7) * 100) >> (STEP - 7)).clamp(-10_000, 10_000)
}
