//! The network's inner loops, for each instruction set. All give bit-identical results.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod data;
mod portable;

pub(super) use data::{Channels, Dense, Place, PointSums, Row};

use super::Candidate;
use super::features::REGIONS;
use super::layout::WIDTH;
use super::trail::Change;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kernels {
    /// Set only after the processor has been asked.
    has_avx2: bool,
}

/// Calls the function of this name for the best instruction set.
macro_rules! dispatch {
    ($kernels:ident, $name:ident($($argument:expr),*)) => {{
        #[cfg(target_arch = "x86_64")]
        if $kernels.has_avx2 {
            #[expect(unsafe_code)]
            // SAFETY: the processor has AVX2 and FMA, or the flag would not be set.
            return unsafe { avx2::$name($($argument),*) };
        }
        let _ = $kernels.has_avx2;
        portable::$name($($argument),*)
    }};
}

impl Kernels {
    #[cfg(test)]
    pub const PORTABLE: Self = Self { has_avx2: false };

    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
        #[cfg(not(target_arch = "x86_64"))]
        let has_avx2 = false;
        Self { has_avx2 }
    }

    /// Makes the changes to the points' sums, and keeps the regions' sums of channels in step.
    pub(super) fn apply(self, points: &mut PointSums, regions: &mut [Channels; REGIONS], changes: &[Change]) {
        dispatch!(self, apply(points, regions, changes));
    }

    /// Takes the changes back out of the points' sums.
    pub(super) fn revert(self, points: &mut PointSums, changes: &[Change]) {
        dispatch!(self, revert(points, changes));
    }

    /// A dense layer, with its outputs held between two bounds. Sums wrap, so that no file of
    /// weights can cause a panic.
    pub(super) fn dense<const PAIRS: usize, const OUT: usize>(
        self,
        weights: &Dense<PAIRS, OUT>,
        biases: &[i32; OUT],
        inputs: &[i16],
        bounds: [i16; 2],
    ) -> [i16; OUT] {
        dispatch!(self, dense(weights, biases, &inputs.as_chunks().0[..PAIRS], bounds))
    }

    /// Sets each candidate's logit to the dot product of its channels with `query`.
    pub(super) fn rank(self, points: &PointSums, query: &[i16; WIDTH], candidates: &mut [Candidate]) {
        dispatch!(self, rank(points, query, candidates));
    }

    /// Runs plain code compiled for this instruction set, as far as it is inlined into `job`.
    #[cfg(feature = "train")]
    pub fn run<T>(self, job: impl FnOnce() -> T) -> T {
        dispatch!(self, run(job))
    }
}
