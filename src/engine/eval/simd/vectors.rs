//! The kernels, written once for vectors of any width.

use std::hint::black_box;

use super::data::{Channels, Dense, Row};
use super::kernels::Kernels;
use crate::engine::eval::layout::{CHANNEL_CEILING, WIDTH};

/// The operations on one width of vector. Lanes have 16 bits unless their name says otherwise.
pub(crate) trait Vectors: Copy + Send + Sync {
    type Vector: Copy;
    const LANES: usize = size_of::<Self::Vector>() / 2;

    fn enable<T>(self, job: impl FnOnce() -> T) -> T;
    /// The `index`th vector's worth of bytes.
    fn load<T: Integer>(self, numbers: &[T], index: usize) -> Self::Vector;
    /// The `index`th vector's worth of lanes, each from a byte.
    fn widen(self, numbers: &[i8], index: usize) -> Self::Vector;
    fn store(self, numbers: &mut [i16], index: usize, vector: Self::Vector);
    fn splat_pair(self, pair: [i16; 2]) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn clamp(self, vector: Self::Vector, bounds: [i16; 2]) -> Self::Vector;
    fn add_32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds the products of each pair of lanes to a 32-bit lane.
    fn multiply_add(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Two vectors of 32-bit lanes, divided by the scale of a parameter and packed into one.
    fn narrow(self, low: Self::Vector, high: Self::Vector) -> Self::Vector;
    /// The sum of the 32-bit lanes of each vector.
    fn totals(self, vectors: [Self::Vector; 8]) -> [i32; 8];
}

/// A type whose bytes are all initialised.
pub(crate) trait Integer: Copy {}
impl Integer for i16 {}
impl Integer for i32 {}

const CLIPPED_RELU: [i16; 2] = [0, CHANNEL_CEILING];

impl<V: Vectors> Kernels for V {
    #[inline(always)]
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        self.enable(job)
    }

    #[inline(always)]
    fn exchange(self, sum: &Channels, [old, new]: [&Row; 2], gain: &mut Channels) -> Channels {
        let mut result = Channels::ZERO;
        for i in 0..WIDTH / V::LANES {
            let before = self.load(&sum.0, i);
            let after = self.add(before, self.sub(self.widen(&new.0, i), self.widen(&old.0, i)));
            self.store(&mut result.0, i, after);
            let change = self.sub(self.clamp(after, CLIPPED_RELU), self.clamp(before, CLIPPED_RELU));
            let total = self.add(self.load(&gain.0, i), change);
            self.store(&mut gain.0, i, total);
        }
        result
    }

    #[inline(always)]
    fn collect(self, channels: &Channels, gain: &mut Channels) -> Channels {
        let mut result = Channels::ZERO;
        for i in 0..WIDTH / V::LANES {
            self.store(
                &mut result.0,
                i,
                self.add(self.load(&channels.0, i), self.load(&gain.0, i)),
            );
            self.store(&mut gain.0, i, self.splat_pair([0; 2]));
        }
        result
    }

    #[inline(always)]
    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        weights: &Dense<PAIRS, OUT>,
        biases: &[i32; OUT],
        inputs: &[i16],
        bounds: [i16; 2],
    ) -> [i16; OUT] {
        /// The sums in flight, enough to hide the latency of a multiplication.
        const CHAINS: usize = 8;
        // Narrow vectors take the outputs in several tiles, and wide ones take several pairs of inputs at a time.
        let count = const {
            if 2 * OUT / V::LANES < CHAINS {
                2 * OUT / V::LANES
            } else {
                CHAINS
            }
        };
        let shares = CHAINS / count;
        let pairs = &inputs.as_chunks().0[..PAIRS];
        let mut outputs = [0; OUT];
        for tile in 0..2 * OUT / V::LANES / count {
            let first = tile * count;
            let mut sums = [self.splat_pair([0; 2]); CHAINS];
            for (i, sum) in sums[..count].iter_mut().enumerate() {
                *sum = self.load(biases, first + i);
            }
            // Unrolled, this loop would have each fused multiplication and addition split in two.
            for (pairs, weights) in black_box(pairs)
                .chunks_exact(shares)
                .zip(black_box(&weights.0[..]).chunks_exact(shares))
            {
                for (chain, sum) in sums.iter_mut().enumerate() {
                    let pair = chain / count;
                    let weights = self.load(weights[pair].as_flattened(), first + chain % count);
                    *sum = self.multiply_add(*sum, self.splat_pair(pairs[pair]), weights);
                }
            }
            for chain in count..CHAINS {
                sums[chain % count] = self.add_32(sums[chain % count], sums[chain]);
            }
            for i in 0..count / 2 {
                let narrowed = self.narrow(sums[2 * i], sums[2 * i + 1]);
                self.store(&mut outputs, first / 2 + i, self.clamp(narrowed, bounds));
            }
        }
        outputs
    }

    #[inline(always)]
    fn dots(self, sums: [&Channels; 8], query: &[i16; WIDTH]) -> [i32; 8] {
        let mut products = [self.splat_pair([0; 2]); 8];
        for (product, sum) in products.iter_mut().zip(sums) {
            for i in 0..WIDTH / V::LANES {
                let channels = self.clamp(self.load(&sum.0, i), CLIPPED_RELU);
                *product = self.multiply_add(*product, channels, self.load(query, i));
            }
        }
        self.totals(products)
    }
}
