//! One head's dense layers, arranged as the kernels want them.

use std::array;

use super::features::{REGION_KINDS, REGIONS, bearing};
use super::layout::{self, BLOCK, DENSE_SCALE, HIDDEN, Layer, PARAMETER_SCALE, SHARED_BLOCK, WIDTH};
use super::simd::Dense;
use crate::rules::{GRID, Point};

pub(super) struct Head {
    pub region: Dense<{ WIDTH / 2 }, HIDDEN>,
    pub region_biases: [[i32; HIDDEN]; REGIONS],
    pub context: Biased<{ usize::midpoint(WIDTH, HIDDEN) }, HIDDEN>,
    pub judgement: Biased<{ HIDDEN / 2 }, HIDDEN>,
    pub value: Output,
    pub policy: Biased<{ HIDDEN / 2 }, WIDTH>,
    pub draw: Output,
    pub downside: Output,
    pub upside: Output,
    /// In hundredths, by the difference between the indices of the point and the stone.
    pub recency: [[i16; GRID]; 2],
}

/// A dense layer with its biases.
pub(super) struct Biased<const PAIRS: usize, const OUT: usize> {
    pub weights: Dense<PAIRS, OUT>,
    pub biases: [i32; OUT],
}

/// A layer with a single output.
pub(super) struct Output {
    weights: [i16; HIDDEN],
    bias: i32,
}

impl Output {
    /// What a logit of 1 comes out as.
    pub const SCALE: i32 = DENSE_SCALE * PARAMETER_SCALE;

    /// The sum wraps, so that no file of weights can cause a panic.
    #[inline(always)]
    pub fn logit(&self, inputs: &[i16; HIDDEN]) -> i32 {
        let mut sum = self.bias;
        for (&input, &weight) in inputs.iter().zip(&self.weights) {
            sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
        }
        sum
    }
}

impl Head {
    pub fn new(parameters: &[i16], head: usize) -> Self {
        let shared = &parameters[SHARED_BLOCK..][..BLOCK];
        let own = &parameters[layout::own_block(head)..][..BLOCK];
        let block = Block(
            shared
                .iter()
                .zip(own)
                .map(|(shared, own)| shared.saturating_add(*own))
                .collect(),
        );
        Self {
            region: block.dense(layout::REGION),
            region_biases: REGION_KINDS.map(|kind| block.biases(layout::REGION, kind)),
            context: block.biased(layout::CONTEXT),
            judgement: block.biased(layout::JUDGEMENT),
            value: block.output(layout::VALUE),
            policy: block.biased(layout::POLICY),
            draw: block.output(layout::DRAW),
            downside: block.output(layout::DOWNSIDE),
            upside: block.output(layout::UPSIDE),
            recency: layout::RECENCY.map(|start| block.recency(start)),
        }
    }
}

/// The sum of the shared block and a head's own.
struct Block(Vec<i16>);

impl Block {
    fn dense<const IN: usize, const PAIRS: usize, const OUT: usize>(&self, layer: Layer<IN, OUT>) -> Dense<PAIRS, OUT> {
        let weight = |i, o| self.0[layer.weights(i) + o];
        Dense(array::from_fn(|pair| {
            array::from_fn(|o| [weight(2 * pair, o), weight(2 * pair + 1, o)])
        }))
    }

    /// At the scale of a weight times an input, with half a step added so that outputs round.
    fn biases<const IN: usize, const OUT: usize>(&self, layer: Layer<IN, OUT>, set: usize) -> [i32; OUT] {
        array::from_fn(|o| i32::from(self.0[layer.biases(set) + o]) * DENSE_SCALE + PARAMETER_SCALE / 2)
    }

    fn biased<const IN: usize, const PAIRS: usize, const OUT: usize>(
        &self,
        layer: Layer<IN, OUT>,
    ) -> Biased<PAIRS, OUT> {
        Biased {
            weights: self.dense(layer),
            biases: self.biases(layer, 0),
        }
    }

    fn output(&self, layer: Layer<HIDDEN, 1>) -> Output {
        let [bias] = self.biases(layer, 0);
        Output {
            weights: array::from_fn(|i| self.0[layer.weights(i)]),
            bias,
        }
    }

    fn recency(&self, start: usize) -> [i16; GRID] {
        array::from_fn(|difference| {
            let bearing = bearing(Point::from_index(difference), Some(Point::from_index(0)));
            (100 * i32::from(self.0[start + bearing]) / PARAMETER_SCALE) as i16
        })
    }
}
