//! Arithmetic on short vectors, in loops that compilers turn into vector code.

use std::array;

use crate::engine::eval::layout::WIDTH;

pub type Channels = [f32; WIDTH];

/// Channels that take no more cache lines than they must.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Aligned(pub Channels);

impl Aligned {
    pub const ZERO: Self = Self([0.0; WIDTH]);
}

#[inline(always)]
pub fn part<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    numbers[start..]
        .first_chunk()
        .expect("the layout keeps every part in bounds")
}

#[inline(always)]
pub fn part_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    numbers[start..]
        .first_chunk_mut()
        .expect("the layout keeps every part in bounds")
}

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    let vector = *vector;
    for i in 0..N {
        sum[i] += scale * vector[i];
    }
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    // The compiler may not reorder a sum, so it is split into lanes by hand.
    let mut lanes = [0.0; 16];
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    for (a, b) in a.iter().zip(b) {
        for i in 0..16 {
            lanes[i] += a[i] * b[i];
        }
    }
    // Without this it would work in narrow vectors from the start.
    let lanes = std::hint::black_box(lanes);
    let quarter: [f32; 4] = array::from_fn(|i| (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]));
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>();
    (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]) + rest
}

#[inline(always)]
pub fn clipped_relu<const N: usize>(mut sums: [f32; N], ceiling: f32) -> [f32; N] {
    for sum in &mut sums {
        *sum = sum.clamp(0.0, ceiling);
    }
    sums
}

/// The gradient before [`clipped_relu`], from the gradient after it and its inputs or outputs.
#[inline(always)]
pub fn clipped_relu_back<const N: usize>(mut errors: [f32; N], values: &[f32; N], ceiling: f32) -> [f32; N] {
    for i in 0..N {
        errors[i] = if values[i] > 0.0 && values[i] < ceiling {
            errors[i]
        } else {
            0.0
        };
    }
    errors
}
