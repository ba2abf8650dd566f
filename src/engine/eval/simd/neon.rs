//! The kernels for 64-bit Arm. It multiplies lane by lane, not pair by pair, so they are not those of `vectors`.

#![expect(unsafe_code)]
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "the type's own comment covers every block"
)]

#[allow(clippy::wildcard_imports)]
use std::arch::aarch64::*;

use super::data::{Channels, Dense, Row};
use super::kernels::Kernels;
use crate::engine::eval::layout::{CHANNEL_CEILING, PARAMETER_SCALE, WIDTH};

/// It is compiled only for targets that have these instructions. Each load and store is unaligned,
/// and goes through a slice of just its size.
#[derive(Clone, Copy)]
pub(crate) struct Neon;

const LANES: usize = 8;
/// The outputs of a dense layer that are summed at once.
const TILE: usize = 32;

#[inline(always)]
fn load(numbers: &[i16], index: usize) -> int16x8_t {
    unsafe { vld1q_s16(numbers[index * LANES..][..LANES].as_ptr()) }
}

#[inline(always)]
fn store(numbers: &mut [i16], index: usize, vector: int16x8_t) {
    unsafe { vst1q_s16(numbers[index * LANES..][..LANES].as_mut_ptr(), vector) }
}

/// The channels of two vectors of sums, in bytes. Narrowing saturates at just their ceiling.
#[inline(always)]
fn channels([low, high]: [int16x8_t; 2]) -> int8x16_t {
    const { assert!(CHANNEL_CEILING == i8::MAX as i16) };
    unsafe { vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0)) }
}

/// Adds sixteen bytes to two vectors.
#[inline(always)]
fn add_bytes([low, high]: [int16x8_t; 2], bytes: int8x16_t) -> [int16x8_t; 2] {
    unsafe { [vaddw_s8(low, vget_low_s8(bytes)), vaddw_high_s8(high, bytes)] }
}

/// Adds the products of one pair of the `inputs`, the lanes `A` and `B`, with a tile's `weights`.
#[inline(always)]
fn multiply_add<const A: i32, const B: i32>(
    sums: &mut [[int32x4_t; 2]; TILE / LANES],
    weights: &[[i16; 2]],
    inputs: int16x8_t,
) {
    for ([low, high], weights) in sums.iter_mut().zip(weights.as_chunks::<LANES>().0) {
        unsafe {
            let int16x8x2_t(a, b) = vld2q_s16(weights.as_flattened().as_ptr());
            *low = vmlal_laneq_s16::<A>(*low, vget_low_s16(a), inputs);
            *low = vmlal_laneq_s16::<B>(*low, vget_low_s16(b), inputs);
            *high = vmlal_high_laneq_s16::<A>(*high, a, inputs);
            *high = vmlal_high_laneq_s16::<B>(*high, b, inputs);
        }
    }
}

impl Kernels for Neon {
    #[inline(always)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn exchange(self, sum: &Channels, rows: [&Row; 2], gain: &mut Channels) -> Channels {
        let mut result = Channels::ZERO;
        for i in 0..WIDTH / LANES / 2 {
            let [old, new] = rows.map(|row| unsafe { vld1q_s8(row.0[2 * LANES * i..][..2 * LANES].as_ptr()) });
            let before = [load(&sum.0, 2 * i), load(&sum.0, 2 * i + 1)];
            let [low, high] = add_bytes(before, new);
            let after = unsafe { [vsubw_s8(low, vget_low_s8(old)), vsubw_high_s8(high, old)] };
            let change = unsafe { vsubq_s8(channels(after), channels(before)) };
            let total = add_bytes([load(&gain.0, 2 * i), load(&gain.0, 2 * i + 1)], change);
            for half in 0..2 {
                store(&mut result.0, 2 * i + half, after[half]);
                store(&mut gain.0, 2 * i + half, total[half]);
            }
        }
        result
    }

    #[inline(always)]
    fn collect(self, channels: &Channels, gain: &mut Channels) -> Channels {
        super::Portable.collect(channels, gain)
    }

    #[inline(always)]
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        weights: &Dense<PAIRS, OUT>,
        biases: &[i32; OUT],
        inputs: &[i16],
        [least, most]: [i16; 2],
    ) -> [i16; OUT] {
        const SHIFT: i32 = PARAMETER_SCALE.ilog2() as i32;
        let mut outputs = [0; OUT];
        for tile in 0..OUT / TILE {
            let mut sums = [[unsafe { vdupq_n_s32(0) }; 2]; TILE / LANES];
            for (sum, biases) in sums
                .as_flattened_mut()
                .iter_mut()
                .zip(biases[tile * TILE..].as_chunks::<4>().0)
            {
                *sum = unsafe { vld1q_s32(biases.as_ptr()) };
            }
            for (step, [a, b, c, d]) in weights.0.as_chunks().0.iter().enumerate() {
                let inputs = load(inputs, step);
                multiply_add::<0, 1>(&mut sums, &a[tile * TILE..], inputs);
                multiply_add::<2, 3>(&mut sums, &b[tile * TILE..], inputs);
                multiply_add::<4, 5>(&mut sums, &c[tile * TILE..], inputs);
                multiply_add::<6, 7>(&mut sums, &d[tile * TILE..], inputs);
            }
            for (i, [low, high]) in sums.into_iter().enumerate() {
                let narrowed = unsafe { vqshrn_high_n_s32::<SHIFT>(vqshrn_n_s32::<SHIFT>(low), high) };
                let held = unsafe { vminq_s16(vmaxq_s16(narrowed, vdupq_n_s16(least)), vdupq_n_s16(most)) };
                store(&mut outputs, tile * TILE / LANES + i, held);
            }
        }
        outputs
    }

    #[inline(always)]
    fn dots(self, sums: [&Channels; 8], query: &[i16; WIDTH]) -> [i32; 8] {
        super::Portable.dots(sums, query)
    }
}
