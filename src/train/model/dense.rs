//! A dense layer and its gradient, for several sets of inputs at once.

use super::blocks::Block;
use super::floats::{add_scaled, part, part_mut};
use crate::engine::eval::layout::Layer;
use crate::support::vectorise::keep_loop;

/// The outputs for each of the `inputs`, which takes the biases of its `sets`.
#[inline(always)]
pub fn forward<const N: usize, const IN: usize, const OUT: usize>(
    block: &Block,
    layer: Layer<IN, OUT>,
    sets: [usize; N],
    inputs: &[[f32; IN]; N],
) -> [[f32; OUT]; N] {
    let mut outputs = [[0.0; OUT]; N];
    for (output, set) in outputs.iter_mut().zip(sets) {
        *output = *part(&block.values, layer.biases(set));
    }
    multiply(outputs, inputs, &block.values[layer.weights(0)..])
}

/// Adds the layer's own gradient to the block's, and returns that of its inputs.
#[inline(always)]
pub fn back<const N: usize, const IN: usize, const OUT: usize>(
    block: &mut Block,
    layer: Layer<IN, OUT>,
    sets: [usize; N],
    inputs: &[[f32; IN]; N],
    &errors: &[[f32; OUT]; N],
) -> [[f32; IN]; N] {
    for (errors, set) in errors.iter().zip(sets) {
        add_scaled(part_mut(&mut block.gradient, layer.biases(set)), 1.0, errors);
    }
    let gradients = block.gradient[layer.weights(0)..].as_chunks_mut::<OUT>().0;
    for (i, gradient) in gradients[..IN].iter_mut().enumerate() {
        let mut sum = *gradient;
        for n in 0..N {
            add_scaled(&mut sum, inputs[n][i], &errors[n]);
        }
        *gradient = sum;
        keep_loop();
    }
    multiply([[0.0; IN]; N], &errors, &block.transposed[layer.weights(0)..])
}

/// Adds to the `sums` each of the `inputs` times the matrix at the start of `weights`.
#[inline(always)]
fn multiply<const N: usize, const IN: usize, const OUT: usize>(
    mut sums: [[f32; OUT]; N],
    inputs: &[[f32; IN]; N],
    weights: &[f32],
) -> [[f32; OUT]; N] {
    for (i, weights) in weights.as_chunks::<OUT>().0[..IN].iter().enumerate() {
        for n in 0..N {
            add_scaled(&mut sums[n], inputs[n][i], weights);
        }
        keep_loop();
    }
    sums
}
