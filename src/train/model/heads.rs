//! The dense layers, from the sums of the regions to the value, the draw share and the policy's query.

use super::floats::{Channels, add_scaled, clipped_relu, clipped_relu_back, dot, keep_loop, part, part_mut};
use crate::eval::features::{REGION_KINDS, REGIONS};
use crate::eval::layout::{self, CONTEXT, DRAW, HIDDEN, JUDGEMENT, Layer, POLICY, REGION, VALUE, WIDTH, turned};
use crate::rules::Color;

const HIDDEN_CEILING: f32 = layout::HIDDEN_CEILING as f32 / layout::DENSE_SCALE as f32;
const REGION_SHARE: f32 = layout::ROW_SCALE as f32 / layout::DENSE_SCALE as f32;
const BOARD_SHARE: f32 = 1.0 / layout::BOARD_DIVISOR as f32;

/// What the dense layers put out, or the gradient of that.
pub struct Outputs {
    pub value: f32,
    pub draw: f32,
    pub query: Channels,
}

/// What the dense layers made of one position. Channels that go in or out have Black's view first.
pub struct Activations {
    mover: Color,
    regions: [Channels; REGIONS],
    locals: [[f32; HIDDEN]; REGIONS],
    summary: [f32; WIDTH + HIDDEN],
    context: [f32; HIDDEN],
    judgement: [f32; HIDDEN],
    pub outputs: Outputs,
}

impl Activations {
    #[inline(always)]
    pub fn forward(block: &[f32], mover: Color, pooled: &[Channels; REGIONS]) -> Self {
        let mut regions = [[0.0; WIDTH]; REGIONS];
        let mut locals = [[0.0; HIDDEN]; REGIONS];
        let mut summary = [0.0; WIDTH + HIDDEN];
        for r in 0..REGIONS {
            add_scaled(&mut regions[r], REGION_SHARE, &turned(&pooled[r], mover));
            locals[r] = clipped_relu(dense(block, REGION, REGION_KINDS[r], &regions[r]), HIDDEN_CEILING);
            add_scaled(part_mut(&mut summary, 0), BOARD_SHARE, &regions[r]);
            add_scaled(part_mut(&mut summary, WIDTH), 1.0, &locals[r]);
        }
        let context = clipped_relu(dense(block, CONTEXT, 0, &summary), HIDDEN_CEILING);
        let judgement = clipped_relu(dense(block, JUDGEMENT, 0, &context), HIDDEN_CEILING);
        let [value] = dense(block, VALUE, 0, &judgement);
        let [draw] = dense(block, DRAW, 0, &context);
        let query = turned(&dense(block, POLICY, 0, &context), mover);
        let outputs = Outputs { value, draw, query };
        Self {
            mover,
            regions,
            locals,
            summary,
            context,
            judgement,
            outputs,
        }
    }

    /// From the gradients of the outputs, adds those of the block to `gradient`, and returns those
    /// of the regions' sums.
    #[inline(always)]
    pub fn back(&self, block: &[f32], gradient: &mut [f32], errors: &Outputs) -> [Channels; REGIONS] {
        let judgement = back(block, gradient, VALUE, 0, &self.judgement, &[errors.value]);
        let judgement = clipped_relu_back(judgement, &self.judgement, HIDDEN_CEILING);
        let mut context = back(block, gradient, JUDGEMENT, 0, &self.context, &judgement);
        let of_draw = back(block, gradient, DRAW, 0, &self.context, &[errors.draw]);
        let of_policy = back(
            block,
            gradient,
            POLICY,
            0,
            &self.context,
            &turned(&errors.query, self.mover),
        );
        add_scaled(&mut context, 1.0, &of_draw);
        add_scaled(&mut context, 1.0, &of_policy);
        let context = clipped_relu_back(context, &self.context, HIDDEN_CEILING);
        let summary = back(block, gradient, CONTEXT, 0, &self.summary, &context);
        let mut pooled = [[0.0; WIDTH]; REGIONS];
        for r in 0..REGIONS {
            let local = clipped_relu_back(*part(&summary, WIDTH), &self.locals[r], HIDDEN_CEILING);
            let mut region = back(block, gradient, REGION, REGION_KINDS[r], &self.regions[r], &local);
            add_scaled(&mut region, BOARD_SHARE, part(&summary, 0));
            add_scaled(&mut pooled[r], REGION_SHARE, &turned(&region, self.mover));
        }
        pooled
    }
}

#[inline(always)]
fn dense<const IN: usize, const OUT: usize>(
    block: &[f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
) -> [f32; OUT] {
    let mut outputs = *part(block, layer.biases(set));
    for (&input, weights) in inputs.iter().zip(block[layer.weights(0)..].as_chunks().0) {
        add_scaled(&mut outputs, input, weights);
        keep_loop();
    }
    outputs
}

/// Adds the layer's own gradient, and returns that of its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    block: &[f32],
    gradient: &mut [f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
    &errors: &[f32; OUT],
) -> [f32; IN] {
    add_scaled(part_mut(gradient, layer.biases(set)), 1.0, &errors);
    let weights = layer.weights(0)..layer.weights(IN);
    let gradients = gradient[weights.clone()].as_chunks_mut().0;
    let weights = block[weights].as_chunks().0;
    let mut result = [0.0; IN];
    for i in 0..IN {
        add_scaled(&mut gradients[i], inputs[i], &errors);
        result[i] = dot(&weights[i], &errors);
    }
    result
}
