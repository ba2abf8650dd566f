//! The parameters in training, and the Adam optimiser with decoupled weight decay.

use rand::{Rng, RngExt};

use crate::engine::eval::features::WINDOW_ROWS;
use crate::engine::eval::layout::{
    self, BLOCK, FIRST_FIVE, FIRST_OF_ROLES, HEADS, Layer, PARAMETER_SCALE, PARAMETERS, SHARED_BLOCK, VIEW,
};
use crate::engine::eval::{Kernels, Parameters, with_best_kernels};

/// The largest parameter that a file can hold.
const LARGEST: f32 = i16::MAX as f32 / PARAMETER_SCALE as f32;

/// Random parameters. What is particular to a window or a role starts at zero.
pub fn random_parameters(rng: &mut impl Rng) -> Vec<f32> {
    fn span<const IN: usize, const OUT: usize>(layer: Layer<IN, OUT>) -> (std::ops::Range<usize>, f32) {
        (
            SHARED_BLOCK + layer.weights(0)..SHARED_BLOCK + layer.weights(IN),
            (2.0 / IN as f32).sqrt(),
        )
    }
    let mut parameters = vec![0.0; PARAMETERS];
    let tuples = (FIRST_FIVE * VIEW..FIRST_OF_ROLES * VIEW, 0.06);
    let layers = [
        span(layout::REGION),
        span(layout::CONTEXT),
        span(layout::JUDGEMENT),
        span(layout::VALUE),
        span(layout::POLICY),
    ];
    for (range, largest) in layers.into_iter().chain([tuples]) {
        parameters[range].fill_with(|| rng.random_range(-largest..largest));
    }
    parameters
}

pub fn to_floats(weights: &Parameters) -> Vec<f32> {
    weights
        .parameters()
        .iter()
        .map(|&parameter| f32::from(parameter) / PARAMETER_SCALE as f32)
        .collect()
}

pub fn to_weights(parameters: &[f32]) -> Parameters {
    Parameters::new(
        parameters
            .iter()
            .map(|parameter| (parameter * PARAMETER_SCALE as f32).round() as i16)
            .collect(),
    )
}

/// Parameters that are optimised alike.
struct Group {
    range: std::ops::Range<usize>,
    /// Its share of the learning rate.
    pace: f32,
    decay: f32,
    /// Added to the divisor, so that a rare feature's few gradients are not blown up to full steps.
    floor: f32,
}

fn groups() -> Vec<Group> {
    let vectors = |range, decay| Group {
        range,
        pace: 1.0,
        decay,
        floor: 0.01,
    };
    // A window's own vector sees the least data, so it decays the fastest.
    let mut groups = vec![
        vectors(0..WINDOW_ROWS * VIEW, 0.3),
        vectors(WINDOW_ROWS * VIEW..SHARED_BLOCK, 0.05),
    ];
    let own_blocks = (0..HEADS).map(|head| (layout::own_block(head), 0.5, 0.05));
    for (start, pace, decay) in own_blocks.chain([(SHARED_BLOCK, 1.0, 0.02)]) {
        groups.push(Group {
            range: start..start + BLOCK,
            pace,
            decay,
            floor: 1e-4,
        });
    }
    groups
}

pub struct Adam {
    groups: Vec<Group>,
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: i32,
}

impl Adam {
    const MEAN_MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.995;

    pub fn new() -> Self {
        Self {
            groups: groups(),
            means: vec![0.0; PARAMETERS],
            squares: vec![0.0; PARAMETERS],
            steps: 0,
        }
    }

    /// Takes one step against a gradient that is summed over a batch, and clears it.
    pub fn step(&mut self, parameters: &mut [f32], gradient: &mut [f32], rate: f32) {
        self.steps += 1;
        let unbiased = (1.0 - Self::SQUARE_MEMORY.powi(self.steps)).sqrt() / (1.0 - Self::MEAN_MEMORY.powi(self.steps));
        for &Group {
            ref range,
            pace,
            decay,
            floor,
        } in &self.groups
        {
            let rate = rate * pace;
            let moments = self.means[range.clone()]
                .iter_mut()
                .zip(&mut self.squares[range.clone()]);
            let all = parameters[range.clone()]
                .iter_mut()
                .zip(&mut gradient[range.clone()])
                .zip(moments);
            with_best_kernels!(kernels => kernels.run(move || {
                for ((parameter, gradient), (mean, square)) in all {
                    // The trace added keeps unused moments from decaying into slow denormal numbers.
                    let slope = std::mem::take(gradient) + 1e-12;
                    *mean += (1.0 - Self::MEAN_MEMORY) * (slope - *mean);
                    *square += (1.0 - Self::SQUARE_MEMORY) * (slope * slope - *square);
                    let change = unbiased * *mean / (square.sqrt() + floor) + decay * *parameter;
                    *parameter = (*parameter - rate * change).clamp(-LARGEST, LARGEST);
                }
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_is_in_one_group() {
        let mut counts = vec![0; PARAMETERS];
        for index in groups().into_iter().flat_map(|group| group.range) {
            counts[index] += 1;
        }
        assert!(counts.iter().all(|&count| count == 1));
    }
}
