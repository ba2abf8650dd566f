//! Vectors of 256 bits, for x86-64 processors with AVX2.

#![expect(unsafe_code)]
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "the type's own comment covers every block"
)]

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use super::vectors::{Integer, Vectors};
use crate::engine::eval::layout::PARAMETER_SCALE;

/// It exists only if the processor has these instructions, which makes it safe to call them. Each
/// load and store is unaligned, and goes through a slice of just its size.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt"))
        .then_some(Self(()))
    }
}

impl Vectors for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn enable<T>(self, job: impl FnOnce() -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        unsafe { enabled(job) }
    }

    #[inline(always)]
    fn load<T: Integer>(self, numbers: &[T], index: usize) -> __m256i {
        let count = 32 / size_of::<T>();
        unsafe { _mm256_loadu_si256(numbers[index * count..][..count].as_ptr().cast()) }
    }

    #[inline(always)]
    fn widen(self, numbers: &[i8], index: usize) -> __m256i {
        unsafe { _mm256_cvtepi8_epi16(_mm_loadu_si128(numbers[index * 16..][..16].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16], index: usize, vector: __m256i) {
        unsafe { _mm256_storeu_si256(numbers[index * 16..][..16].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m256i {
        unsafe { _mm256_set1_epi32(std::mem::transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, vector: __m256i, [low, high]: [i16; 2]) -> __m256i {
        unsafe {
            _mm256_min_epi16(
                _mm256_max_epi16(vector, _mm256_set1_epi16(low)),
                _mm256_set1_epi16(high),
            )
        }
    }

    #[inline(always)]
    fn add_32(self, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: __m256i, a: __m256i, b: __m256i) -> __m256i {
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn narrow(self, low: __m256i, high: __m256i) -> __m256i {
        const SHIFT: i32 = PARAMETER_SCALE.ilog2() as i32;
        let packed = unsafe { _mm256_packs_epi32(_mm256_srai_epi32::<SHIFT>(low), _mm256_srai_epi32::<SHIFT>(high)) };
        // Packing interleaves the two; this puts them back in order.
        unsafe { _mm256_permute4x64_epi64::<0b11_01_10_00>(packed) }
    }

    #[inline(always)]
    fn totals(self, vectors: [__m256i; 8]) -> [i32; 8] {
        unsafe {
            let low = _mm256_hadd_epi32(
                _mm256_hadd_epi32(vectors[0], vectors[1]),
                _mm256_hadd_epi32(vectors[2], vectors[3]),
            );
            let high = _mm256_hadd_epi32(
                _mm256_hadd_epi32(vectors[4], vectors[5]),
                _mm256_hadd_epi32(vectors[6], vectors[7]),
            );
            let first = _mm256_permute2x128_si256::<0x20>(low, high);
            let second = _mm256_permute2x128_si256::<0x31>(low, high);
            std::mem::transmute(_mm256_add_epi32(first, second))
        }
    }
}
