//! The dense layers, from the sums of the regions to the value, the draw share, the risk and the policy's query.

use std::array::from_ref;

use super::blocks::Block;
use super::dense;
use super::floats::{Channels, add_scaled, clipped_relu, clipped_relu_back, part, part_mut};
use crate::engine::eval::features::{REGION_KINDS, REGIONS};
use crate::engine::eval::layout::{
    self, CONTEXT, DOWNSIDE, DRAW, HIDDEN, JUDGEMENT, Layer, POLICY, REGION, UPSIDE, VALUE, WIDTH, turned,
};
use crate::rules::Color;
use crate::support::vectorise::keep_loop;

const HIDDEN_CEILING: f32 = layout::HIDDEN_CEILING as f32 / layout::DENSE_SCALE as f32;
const REGION_SHARE: f32 = layout::ROW_SCALE as f32 / layout::DENSE_SCALE as f32;
const BOARD_SHARE: f32 = 1.0 / layout::BOARD_DIVISOR as f32;

/// What the dense layers put out, or the gradient of that.
pub struct Outputs {
    pub value: f32,
    pub draw: f32,
    pub downside: f32,
    pub upside: f32,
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
    pub fn forward(block: &Block, mover: Color, pooled: &[Channels; REGIONS]) -> Self {
        let mut regions = [[0.0; WIDTH]; REGIONS];
        for (region, pooled) in regions.iter_mut().zip(pooled) {
            add_scaled(region, REGION_SHARE, &turned(pooled, mover));
        }
        let mut locals = dense::forward(block, REGION, REGION_KINDS, &regions);
        let mut summary = [0.0; WIDTH + HIDDEN];
        for (region, local) in regions.iter().zip(&mut locals) {
            *local = clipped_relu(*local, HIDDEN_CEILING);
            add_scaled(part_mut(&mut summary, 0), BOARD_SHARE, region);
            add_scaled(part_mut(&mut summary, WIDTH), 1.0, local);
            keep_loop();
        }
        let context = clipped_relu(forward(block, CONTEXT, &summary), HIDDEN_CEILING);
        let judgement = clipped_relu(forward(block, JUDGEMENT, &context), HIDDEN_CEILING);
        let [value] = forward(block, VALUE, &judgement);
        let [draw] = forward(block, DRAW, &context);
        let [downside] = forward(block, DOWNSIDE, &context);
        let [upside] = forward(block, UPSIDE, &context);
        let query = turned(&forward(block, POLICY, &context), mover);
        let outputs = Outputs {
            value,
            draw,
            downside,
            upside,
            query,
        };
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

    /// From the gradients of the outputs, adds to the block's, and returns those of the regions' sums.
    #[inline(always)]
    pub fn back(&self, block: &mut Block, errors: &Outputs) -> [Channels; REGIONS] {
        let judgement = back(block, VALUE, &self.judgement, &[errors.value]);
        let judgement = clipped_relu_back(judgement, &self.judgement, HIDDEN_CEILING);
        let mut context = back(block, JUDGEMENT, &self.context, &judgement);
        for (layer, error) in [
            (DRAW, errors.draw),
            (DOWNSIDE, errors.downside),
            (UPSIDE, errors.upside),
        ] {
            add_scaled(&mut context, 1.0, &back(block, layer, &self.context, &[error]));
        }
        let of_policy = back(block, POLICY, &self.context, &turned(&errors.query, self.mover));
        add_scaled(&mut context, 1.0, &of_policy);
        let context = clipped_relu_back(context, &self.context, HIDDEN_CEILING);
        let summary = back(block, CONTEXT, &self.summary, &context);
        let mut locals = self.locals;
        for local in &mut locals {
            *local = clipped_relu_back(*part(&summary, WIDTH), local, HIDDEN_CEILING);
            keep_loop();
        }
        let mut pooled = [[0.0; WIDTH]; REGIONS];
        // Three regions at a time are all that the registers hold.
        for third in 0..3 {
            let kinds = REGION_KINDS.as_chunks::<3>().0[third];
            let inputs = &self.regions.as_chunks().0[third];
            let regions = dense::back(block, REGION, kinds, inputs, &locals.as_chunks().0[third]);
            for (result, mut region) in pooled[3 * third..].iter_mut().zip(regions) {
                add_scaled(&mut region, BOARD_SHARE, part(&summary, 0));
                add_scaled(result, REGION_SHARE, &turned(&region, self.mover));
            }
        }
        pooled
    }
}

#[inline(always)]
fn forward<const IN: usize, const OUT: usize>(block: &Block, layer: Layer<IN, OUT>, inputs: &[f32; IN]) -> [f32; OUT] {
    dense::forward(block, layer, [0], from_ref(inputs))[0]
}

#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    block: &mut Block,
    layer: Layer<IN, OUT>,
    inputs: &[f32; IN],
    errors: &[f32; OUT],
) -> [f32; IN] {
    dense::back(block, layer, [0], from_ref(inputs), from_ref(errors))[0]
}
