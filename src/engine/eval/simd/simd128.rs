//! Vectors of 128 bits, for WebAssembly that is built with `simd128`.

#![expect(unsafe_code)]
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "the type's own comment covers every block"
)]

#[allow(clippy::wildcard_imports)]
use std::arch::wasm32::*;

use super::vectors::{Integer, Vectors};
use crate::engine::eval::layout::PARAMETER_SCALE;

/// Each load and store is unaligned, and goes through a slice of just its size.
#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl Vectors for Simd128 {
    type Vector = v128;

    #[inline(always)]
    fn enable<T>(self, job: impl FnOnce() -> T) -> T {
        #[inline]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        enabled(job)
    }

    #[inline(always)]
    fn load<T: Integer>(self, numbers: &[T], index: usize) -> v128 {
        let count = 16 / size_of::<T>();
        unsafe { v128_load(numbers[index * count..][..count].as_ptr().cast()) }
    }

    #[inline(always)]
    fn widen(self, numbers: &[i8], index: usize) -> v128 {
        unsafe { i16x8_load_extend_i8x8(numbers[index * 8..][..8].as_ptr()) }
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16], index: usize, vector: v128) {
        unsafe { v128_store(numbers[index * 8..][..8].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> v128 {
        i32x4_splat(bytemuck::cast(pair))
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn clamp(self, vector: v128, [low, high]: [i16; 2]) -> v128 {
        i16x8_min(i16x8_max(vector, i16x8_splat(low)), i16x8_splat(high))
    }

    #[inline(always)]
    fn add_32(self, a: v128, b: v128) -> v128 {
        i32x4_add(a, b)
    }

    #[inline(always)]
    fn multiply_add(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }

    #[inline(always)]
    fn narrow(self, low: v128, high: v128) -> v128 {
        const SHIFT: u32 = PARAMETER_SCALE.ilog2();
        i16x8_narrow_i32x4(i32x4_shr(low, SHIFT), i32x4_shr(high, SHIFT))
    }

    #[inline(always)]
    fn totals(self, vectors: [v128; 8]) -> [i32; 8] {
        // The sums of the neighbouring lanes of two vectors.
        let pairs = |a, b| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b));
        let four = |i: usize| pairs(pairs(vectors[i], vectors[i + 1]), pairs(vectors[i + 2], vectors[i + 3]));
        unsafe { std::mem::transmute([four(0), four(4)]) }
    }
}
