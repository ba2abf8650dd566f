//! Vectors of 512 bits, for x86-64 processors with AVX-512 and its instructions for networks.

#![expect(unsafe_code)]
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "the type's own comment covers every block"
)]

#[allow(clippy::wildcard_imports)]
use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::vectors::{Integer, Vectors};
use crate::engine::eval::layout::PARAMETER_SCALE;

/// It exists only if the processor has these instructions, which makes it safe to call them. Each
/// load and store is unaligned, and goes through a slice of just its size.
#[derive(Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt"))
        .then(Avx2::detect)?
        .map(Self)
    }
}

impl Vectors for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn enable<T>(self, job: impl FnOnce() -> T) -> T {
        #[inline]
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2,lzcnt,popcnt")]
        fn enabled<T>(job: impl FnOnce() -> T) -> T {
            job()
        }
        unsafe { enabled(job) }
    }

    #[inline(always)]
    fn load<T: Integer>(self, numbers: &[T], index: usize) -> __m512i {
        let count = 64 / size_of::<T>();
        unsafe { _mm512_loadu_si512(numbers[index * count..][..count].as_ptr().cast()) }
    }

    #[inline(always)]
    fn widen(self, numbers: &[i8], index: usize) -> __m512i {
        unsafe { _mm512_cvtepi8_epi16(_mm256_loadu_si256(numbers[index * 32..][..32].as_ptr().cast())) }
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16], index: usize, vector: __m512i) {
        unsafe { _mm512_storeu_si512(numbers[index * 32..][..32].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn splat_pair(self, pair: [i16; 2]) -> __m512i {
        unsafe { _mm512_set1_epi32(std::mem::transmute::<[i16; 2], i32>(pair)) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, vector: __m512i, [low, high]: [i16; 2]) -> __m512i {
        unsafe {
            _mm512_min_epi16(
                _mm512_max_epi16(vector, _mm512_set1_epi16(low)),
                _mm512_set1_epi16(high),
            )
        }
    }

    #[inline(always)]
    fn add_32(self, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn multiply_add(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        unsafe { _mm512_dpwssd_epi32(sums, a, b) }
    }

    #[inline(always)]
    fn narrow(self, low: __m512i, high: __m512i) -> __m512i {
        const SHIFT: u32 = PARAMETER_SCALE.ilog2();
        let packed = unsafe { _mm512_packs_epi32(_mm512_srai_epi32::<SHIFT>(low), _mm512_srai_epi32::<SHIFT>(high)) };
        // Packing interleaves the two; this puts them back in order.
        unsafe { _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), packed) }
    }

    #[inline(always)]
    fn totals(self, vectors: [__m512i; 8]) -> [i32; 8] {
        let mut halves = [self.0.splat_pair([0; 2]); 8];
        for (half, vector) in halves.iter_mut().zip(vectors) {
            *half = unsafe { _mm256_add_epi32(_mm512_castsi512_si256(vector), _mm512_extracti64x4_epi64::<1>(vector)) };
        }
        self.0.totals(halves)
    }
}
