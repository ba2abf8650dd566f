//! The kernels for x86-64 processors with AVX2.

#![expect(unsafe_code)]

use std::arch::x86_64::{
    __m128i, __m256i, _mm_add_epi32, _mm_cvtsi128_si32, _mm_shuffle_epi32, _mm256_add_epi16, _mm256_add_epi32,
    _mm256_castsi256_si128, _mm256_cvtepi8_epi16, _mm256_extracti128_si256, _mm256_madd_epi16, _mm256_max_epi16,
    _mm256_min_epi16, _mm256_packs_epi32, _mm256_permute4x64_epi64, _mm256_set1_epi16, _mm256_set1_epi32,
    _mm256_setzero_si256, _mm256_srai_epi32, _mm256_sub_epi16,
};
use std::mem::transmute;

use super::data::{Channels, Dense, PointSums, Row, logit};
use crate::eval::Candidate;
use crate::eval::features::REGIONS;
use crate::eval::layout::{CHANNEL_CEILING, PARAMETER_SCALE, WIDTH};
use crate::eval::trail::Change;

/// The vectors in a set of channels.
const VECTORS: usize = WIDTH / 16;

/// The `index`th 32 bytes of a slice of plain numbers.
#[inline]
fn load<T: Copy>(numbers: &[T], index: usize) -> __m256i {
    let lanes = 32 / size_of::<T>();
    let part = &numbers[index * lanes..][..lanes];
    // SAFETY: `part` is 32 bytes of integers, any bits are a valid vector, and the read is unaligned.
    unsafe { part.as_ptr().cast::<__m256i>().read_unaligned() }
}

#[inline]
fn store(numbers: &mut [i16], index: usize, vector: __m256i) {
    // SAFETY: the types have the same size, and any bits are valid in both.
    numbers.as_chunks_mut().0[index] = unsafe { transmute::<__m256i, [i16; 16]>(vector) };
}

/// The `index`th sixteen channels of `new`, less those of `old`.
#[inline]
#[target_feature(enable = "avx2")]
fn difference(new: &Row, old: &Row, index: usize) -> __m256i {
    // SAFETY: the types have the same size, and any bits are valid in both.
    let narrow = |row: &Row| unsafe { transmute::<[i8; 16], __m128i>(row.0.as_chunks().0[index]) };
    _mm256_sub_epi16(_mm256_cvtepi8_epi16(narrow(new)), _mm256_cvtepi8_epi16(narrow(old)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn clamp(vector: __m256i, [low, high]: [i16; 2]) -> __m256i {
    _mm256_min_epi16(_mm256_max_epi16(vector, _mm256_set1_epi16(low)), _mm256_set1_epi16(high))
}

#[inline]
#[target_feature(enable = "avx2")]
fn activate(sum: __m256i) -> __m256i {
    clamp(sum, [0, CHANNEL_CEILING])
}

#[target_feature(enable = "avx2")]
pub(super) fn apply(points: &mut PointSums, regions: &mut [Channels; REGIONS], changes: &[Change]) {
    for change in changes {
        let place = points.places[change.point.index()];
        let (old, new) = (&points.rows[usize::from(change.old)], &points.rows[usize::from(change.new)]);
        let (sum, region) = (&mut points.sums[usize::from(place.slot)].0, &mut regions[usize::from(place.region)].0);
        for i in 0..VECTORS {
            let before = load(sum, i);
            let after = _mm256_add_epi16(before, difference(new, old, i));
            store(sum, i, after);
            let total = _mm256_add_epi16(load(region, i), _mm256_sub_epi16(activate(after), activate(before)));
            store(region, i, total);
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn revert(points: &mut PointSums, changes: &[Change]) {
    for change in changes {
        let (old, new) = (&points.rows[usize::from(change.old)], &points.rows[usize::from(change.new)]);
        let sum = &mut points.sums[usize::from(points.places[change.point.index()].slot)].0;
        for i in 0..VECTORS {
            let before = _mm256_add_epi16(load(sum, i), difference(old, new, i));
            store(sum, i, before);
        }
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn dense<const PAIRS: usize, const OUT: usize>(
    weights: &Dense<PAIRS, OUT>,
    biases: &[i32; OUT],
    inputs: &[[i16; 2]],
    bounds: [i16; 2],
) -> [i16; OUT] {
    const SHIFT: i32 = PARAMETER_SCALE.ilog2() as i32;
    const { assert!(OUT.is_multiple_of(16) && OUT <= 64) };
    let mut sums = [_mm256_setzero_si256(); 8];
    for (i, sum) in sums[..OUT / 8].iter_mut().enumerate() {
        *sum = load(biases, i);
    }
    for (weights, &pair) in weights.0.iter().zip(&inputs[..PAIRS]) {
        // SAFETY: the types have the same size, and any bits are valid in both.
        let pair = _mm256_set1_epi32(unsafe { transmute::<[i16; 2], i32>(pair) });
        for (i, sum) in sums[..OUT / 8].iter_mut().enumerate() {
            *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, load(weights, i)));
        }
    }
    let mut outputs = [0; OUT];
    for i in 0..OUT / 16 {
        let packed =
            _mm256_packs_epi32(_mm256_srai_epi32::<SHIFT>(sums[2 * i]), _mm256_srai_epi32::<SHIFT>(sums[2 * i + 1]));
        // Packing interleaves the two halves; this puts them back in order.
        store(&mut outputs, i, clamp(_mm256_permute4x64_epi64::<0b11_01_10_00>(packed), bounds));
    }
    outputs
}

#[target_feature(enable = "avx2")]
pub(super) fn rank(points: &PointSums, query: &[i16; WIDTH], candidates: &mut [Candidate]) {
    for candidate in candidates {
        let sum = &points.sums[usize::from(points.places[candidate.point.index()].slot)];
        candidate.logit = logit(dot(sum, query));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn dot(sum: &Channels, query: &[i16; WIDTH]) -> i32 {
    let mut total = _mm256_setzero_si256();
    for i in 0..VECTORS {
        total = _mm256_add_epi32(total, _mm256_madd_epi16(activate(load(&sum.0, i)), load(query, i)));
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total));
    let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b01_00_11_10>(four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<0b10_11_00_01>(two)))
}

#[cfg(feature = "train")]
#[target_feature(enable = "avx2,fma")]
pub(super) fn run<T>(job: impl FnOnce() -> T) -> T {
    job()
}
