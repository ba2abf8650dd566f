//! The kernels in plain Rust, as loops of fixed length that compilers turn into vector code.

use super::data::{Channels, Dense, Row};
use super::kernels::Kernels;
use crate::engine::eval::layout::{CHANNEL_CEILING, PARAMETER_SCALE, WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

fn clipped_relu(sum: i16) -> i16 {
    sum.clamp(0, CHANNEL_CEILING)
}

impl Kernels for Portable {
    fn run<T>(self, job: impl FnOnce() -> T) -> T {
        job()
    }

    #[inline(always)]
    fn exchange(self, sum: &Channels, [old, new]: [&Row; 2], gain: &mut Channels) -> Channels {
        let mut after = *sum;
        for i in 0..WIDTH {
            after.0[i] += i16::from(new.0[i]) - i16::from(old.0[i]);
            gain.0[i] += clipped_relu(after.0[i]) - clipped_relu(sum.0[i]);
        }
        after
    }

    fn collect(self, channels: &Channels, gain: &mut Channels) -> Channels {
        let gain = std::mem::replace(gain, Channels::ZERO);
        Channels(std::array::from_fn(|i| channels.0[i] + gain.0[i]))
    }

    fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        weights: &Dense<PAIRS, OUT>,
        biases: &[i32; OUT],
        inputs: &[i16],
        [low, high]: [i16; 2],
    ) -> [i16; OUT] {
        let mut sums = *biases;
        for (weights, &[x, y]) in weights.0.iter().zip(inputs.as_chunks().0) {
            for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
                *sum = sum
                    .wrapping_add(i32::from(a) * i32::from(x))
                    .wrapping_add(i32::from(b) * i32::from(y));
            }
        }
        sums.map(|sum| (sum >> PARAMETER_SCALE.ilog2()).clamp(low.into(), high.into()) as i16)
    }

    fn dots(self, sums: [&Channels; 8], query: &[i16; WIDTH]) -> [i32; 8] {
        let product = |(&sum, &weight): (&i16, &i16)| i32::from(clipped_relu(sum)) * i32::from(weight);
        sums.map(|sum| sum.0.iter().zip(query).map(product).sum())
    }
}
