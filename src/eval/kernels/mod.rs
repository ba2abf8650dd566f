//! The network's inner loops, for each instruction set. All give bit-identical results.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use super::Candidate;
use super::features::REGIONS;
use super::layout::{DENSE_SCALE, ROW_SCALE, WIDTH};
use super::trail::Change;
use crate::rules::GRID;

/// A feature's row, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row(pub [i8; WIDTH]);

/// A sum of rows, or of points' channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Channels(pub [i16; WIDTH]);

impl Channels {
    pub const ZERO: Self = Self([0; WIDTH]);
}

/// The weights of a dense layer: for each pair of inputs and each output, the two weights.
#[repr(align(64))]
pub(super) struct Dense<const PAIRS: usize, const OUT: usize>(pub [[[i16; 2]; OUT]; PAIRS]);

/// Where a point's sum is kept, and its region.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub slot: u16,
    pub region: u8,
}

/// The sum of the five rows of each point.
pub(super) struct PointSums<'a> {
    pub rows: &'a [Row],
    pub places: [Place; GRID],
    pub sums: Vec<Channels>,
}

/// A dot product of channels with a query, in hundredths.
fn logit(product: i32) -> i16 {
    const STEP: u32 = (DENSE_SCALE * ROW_SCALE).ilog2();
    (((product >> 7) * 100) >> (STEP - 7)).clamp(-10_000, 10_000) as i16
}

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
