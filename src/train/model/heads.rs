//! The dense layers, from the sums of the regions to the value and the policy's query.

use super::floats::{Channels, add_scaled, clipped_relu, clipped_relu_back, dot, keep_loop, part, part_mut};
use crate::eval::features::{REGION_KINDS, REGIONS};
use crate::eval::layout::{self, CONTEXT, HIDDEN, JUDGEMENT, Layer, POLICY, REGION, VALUE, WIDTH, turned};
use crate::rules::{Color, Rule};

const HIDDEN_CEILING: f32 = layout::HIDDEN_CEILING as f32 / layout::DENSE_SCALE as f32;
const REGION_SHARE: f32 = layout::ROW_SCALE as f32 / layout::DENSE_SCALE as f32;
const BOARD_SHARE: f32 = 1.0 / layout::BOARD_DIVISOR as f32;

/// What the dense layers made of one position. Channels that go in or out have Black's view first.
pub struct Heads {
    mover: Color,
    role: usize,
    regions: [Channels; REGIONS],
    locals: [[f32; HIDDEN]; REGIONS],
    summary: [f32; WIDTH + HIDDEN],
    context: [f32; HIDDEN],
    judgement: [f32; HIDDEN],
    pub value: f32,
    pub query: Channels,
}

impl Heads {
    #[inline(always)]
    pub fn forward(parameters: &[f32], rule: Rule, mover: Color, pooled: &[Channels; REGIONS]) -> Self {
        let role = layout::role(rule, mover);
        let (mut regions, mut locals) = ([[0.0; WIDTH]; REGIONS], [[0.0; HIDDEN]; REGIONS]);
        let mut summary = [0.0; WIDTH + HIDDEN];
        for r in 0..REGIONS {
            add_scaled(&mut regions[r], REGION_SHARE, &turned(&pooled[r], mover));
            locals[r] = clipped_relu(dense(parameters, REGION, REGION_KINDS[r], &regions[r]), HIDDEN_CEILING);
            add_scaled(part_mut(&mut summary, 0), BOARD_SHARE, &regions[r]);
            add_scaled(part_mut(&mut summary, WIDTH), 1.0, &locals[r]);
        }
        let context = clipped_relu(dense(parameters, CONTEXT, role, &summary), HIDDEN_CEILING);
        let judgement = clipped_relu(dense(parameters, JUDGEMENT, role, &context), HIDDEN_CEILING);
        let [value] = dense(parameters, VALUE, role, &judgement);
        let query = turned(&dense(parameters, POLICY, role, &context), mover);
        Self {
            mover,
            role,
            regions,
            locals,
            summary,
            context,
            judgement,
            value,
            query,
        }
    }

    /// From the gradients of the `value` and the `query`, adds those of the layers to `gradient`,
    /// and returns those of the regions' sums.
    #[inline(always)]
    pub fn back(&self, parameters: &[f32], gradient: &mut [f32], value: f32, query: &Channels) -> [Channels; REGIONS] {
        let Self { mover, role, .. } = *self;
        let judgement = back(parameters, gradient, VALUE, role, &self.judgement, &[value]);
        let judgement = clipped_relu_back(judgement, &self.judgement, HIDDEN_CEILING);
        let mut context = back(parameters, gradient, JUDGEMENT, role, &self.context, &judgement);
        add_scaled(
            &mut context,
            1.0,
            &back(parameters, gradient, POLICY, role, &self.context, &turned(query, mover)),
        );
        let context = clipped_relu_back(context, &self.context, HIDDEN_CEILING);
        let summary = back(parameters, gradient, CONTEXT, role, &self.summary, &context);
        let mut pooled = [[0.0; WIDTH]; REGIONS];
        for r in 0..REGIONS {
            let local = clipped_relu_back(*part(&summary, WIDTH), &self.locals[r], HIDDEN_CEILING);
            let mut region = back(parameters, gradient, REGION, REGION_KINDS[r], &self.regions[r], &local);
            add_scaled(&mut region, BOARD_SHARE, part(&summary, 0));
            add_scaled(&mut pooled[r], REGION_SHARE, &turned(&region, mover));
        }
        pooled
    }
}

#[inline(always)]
fn dense<const IN: usize, const OUT: usize>(
    parameters: &[f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
) -> [f32; OUT] {
    let mut outputs = *part(parameters, layer.biases(set));
    for (&input, weights) in inputs.iter().zip(parameters[layer.weights(0)..].as_chunks().0) {
        add_scaled(&mut outputs, input, weights);
        keep_loop();
    }
    outputs
}

/// Adds the layer's own gradient, and returns that of its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    parameters: &[f32],
    gradient: &mut [f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
    &errors: &[f32; OUT],
) -> [f32; IN] {
    add_scaled(part_mut(gradient, layer.biases(set)), 1.0, &errors);
    let weights = layer.weights(0)..layer.weights(IN);
    let (gradients, weights) = (
        gradient[weights.clone()].as_chunks_mut().0,
        parameters[weights].as_chunks().0,
    );
    let mut result = [0.0; IN];
    for i in 0..IN {
        add_scaled(&mut gradients[i], inputs[i], &errors);
        result[i] = dot(&weights[i], &errors);
    }
    result
}
