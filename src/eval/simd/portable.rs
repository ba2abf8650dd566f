//! The kernels in plain Rust, as loops of fixed length that compilers turn into vector code.

use super::data::{Channels, Dense, PointSums, logit};
use crate::eval::Candidate;
use crate::eval::features::REGIONS;
use crate::eval::layout::{CHANNEL_CEILING, PARAMETER_SCALE, WIDTH};
use crate::eval::trail::Change;

fn activate(sum: i16) -> i16 {
    sum.clamp(0, CHANNEL_CEILING)
}

pub(super) fn apply(points: &mut PointSums, regions: &mut [Channels; REGIONS], changes: &[Change]) {
    for change in changes {
        let place = points.places[change.point.index()];
        let (old, new) = (points.rows[usize::from(change.old)].0, points.rows[usize::from(change.new)].0);
        let (sum, region) = (&mut points.sums[usize::from(place.slot)].0, &mut regions[usize::from(place.region)].0);
        for i in 0..WIDTH {
            let before = sum[i];
            sum[i] += i16::from(new[i]) - i16::from(old[i]);
            region[i] += activate(sum[i]) - activate(before);
        }
    }
}

pub(super) fn revert(points: &mut PointSums, changes: &[Change]) {
    for change in changes {
        let (old, new) = (points.rows[usize::from(change.old)].0, points.rows[usize::from(change.new)].0);
        let sum = &mut points.sums[usize::from(points.places[change.point.index()].slot)].0;
        for i in 0..WIDTH {
            sum[i] += i16::from(old[i]) - i16::from(new[i]);
        }
    }
}

pub(super) fn dense<const PAIRS: usize, const OUT: usize>(
    weights: &Dense<PAIRS, OUT>,
    biases: &[i32; OUT],
    inputs: &[[i16; 2]],
    [low, high]: [i16; 2],
) -> [i16; OUT] {
    let mut sums = *biases;
    for (weights, &[x, y]) in weights.0.iter().zip(inputs) {
        for (sum, &[a, b]) in sums.iter_mut().zip(weights) {
            *sum = sum.wrapping_add(i32::from(a) * i32::from(x)).wrapping_add(i32::from(b) * i32::from(y));
        }
    }
    sums.map(|sum| (sum >> PARAMETER_SCALE.ilog2()).clamp(low.into(), high.into()) as i16)
}

pub(super) fn rank(points: &PointSums, query: &[i16; WIDTH], candidates: &mut [Candidate]) {
    for candidate in candidates {
        let sum = &points.sums[usize::from(points.places[candidate.point.index()].slot)];
        candidate.logit = logit(dot(sum, query));
    }
}

fn dot(sum: &Channels, query: &[i16; WIDTH]) -> i32 {
    sum.0.iter().zip(query).map(|(&sum, &weight)| i32::from(activate(sum)) * i32::from(weight)).sum()
}

#[cfg(feature = "train")]
pub(super) fn run<T>(job: impl FnOnce() -> T) -> T {
    job()
}
