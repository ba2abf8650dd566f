//! The heads' blocks that a batch uses, each folded from the shared block and its own once.

use crate::eval::layout::{self, BLOCK, HEADS, SHARED_BLOCK};

pub struct Block {
    pub values: Vec<f32>,
    pub gradient: Vec<f32>,
}

#[derive(Default)]
pub struct Blocks([Option<Block>; HEADS]);

impl Blocks {
    pub fn get(&mut self, head: usize, parameters: &[f32]) -> &mut Block {
        self.0[head].get_or_insert_with(|| {
            let shared = &parameters[SHARED_BLOCK..][..BLOCK];
            let own = &parameters[layout::own_block(head)..][..BLOCK];
            Block {
                values: shared.iter().zip(own).map(|(shared, own)| shared + own).collect(),
                gradient: vec![0.0; BLOCK],
            }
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
