//! The heads' blocks that a batch uses, each folded from the shared block and its own once.

use crate::engine::eval::layout::{self, BLOCK, HEADS, Layer, SHARED_BLOCK};

pub struct Block {
    pub values: Vec<f32>,
    /// The values with each layer's weights by output, not by input.
    pub transposed: Vec<f32>,
    pub gradient: Vec<f32>,
}

impl Block {
    fn new(values: Vec<f32>) -> Self {
        let mut block = Self {
            values,
            transposed: vec![0.0; BLOCK],
            gradient: vec![0.0; BLOCK],
        };
        block.transpose(layout::REGION);
        block.transpose(layout::CONTEXT);
        block.transpose(layout::JUDGEMENT);
        block.transpose(layout::VALUE);
        block.transpose(layout::POLICY);
        for layer in [layout::DRAW, layout::DOWNSIDE, layout::UPSIDE] {
            block.transpose(layer);
        }
        block
    }

    fn transpose<const IN: usize, const OUT: usize>(&mut self, layer: Layer<IN, OUT>) {
        for input in 0..IN {
            for output in 0..OUT {
                self.transposed[layer.weights(0) + output * IN + input] = self.values[layer.weights(input) + output];
            }
        }
    }
}

#[derive(Default)]
pub struct Blocks([Option<Block>; HEADS]);

impl Blocks {
    pub fn get(&mut self, head: usize, parameters: &[f32]) -> &mut Block {
        self.0[head].get_or_insert_with(|| {
            let shared = &parameters[SHARED_BLOCK..][..BLOCK];
            let own = &parameters[layout::own_block(head)..][..BLOCK];
            Block::new(shared.iter().zip(own).map(|(shared, own)| shared + own).collect())
        })
    }

    /// Passes the blocks' gradients on to the two that each was folded from.
    pub fn unfold(self, all_gradients: &mut [f32]) {
        for (head, block) in self.0.into_iter().enumerate() {
            let Some(block) = block else { continue };
            for start in [SHARED_BLOCK, layout::own_block(head)] {
                for (sum, part) in all_gradients[start..].iter_mut().zip(&block.gradient) {
                    *sum += part;
                }
            }
        }
    }
}
