//! Weights of format 1, which had one set of dense layers and no outputs for draws or risk.
//!
//! Its list has today's vectors, and then the layers up to the policy's, and the recency. Each
//! layer after the region's has a set of biases for each role.

use super::features::BEARINGS;
use super::layout::{
    self, CONTEXT, HEADS, JUDGEMENT, LARGE_FREESTYLE, Layer, POLICY, RECENCY, REGION, ROLES, SHARED_BLOCK, VALUE,
};
use crate::rules::{Color, Rule};

pub(super) const PARAMETERS: usize = SHARED_BLOCK
    + CONTEXT.weights(0)
    + length(CONTEXT)
    + length(JUDGEMENT)
    + length(VALUE)
    + length(POLICY)
    + 2 * BEARINGS;

const fn length<const IN: usize, const OUT: usize>(_: Layer<IN, OUT>) -> usize {
    (IN + ROLES) * OUT
}

/// The list in today's layout that evaluates exactly as `old` did.
pub(super) fn migrate(old: &[i16]) -> Vec<i16> {
    let mut migration = Migration {
        old,
        new: vec![0; layout::PARAMETERS],
    };
    migration.copy(0, SHARED_BLOCK);
    migration.copy(SHARED_BLOCK + REGION.weights(0), CONTEXT.weights(0));
    migration.copy_layer(CONTEXT);
    migration.copy_layer(JUDGEMENT);
    migration.copy_layer(VALUE);
    migration.copy_layer(POLICY);
    migration.copy(SHARED_BLOCK + RECENCY[0], 2 * BEARINGS);
    migration.new
}

struct Migration<'a> {
    /// What is left to read.
    old: &'a [i16],
    new: Vec<i16>,
}

impl<'a> Migration<'a> {
    fn take(&mut self, count: usize) -> &'a [i16] {
        let (taken, rest) = self.old.split_at(count);
        self.old = rest;
        taken
    }

    fn copy(&mut self, to: usize, count: usize) {
        let taken = self.take(count);
        self.new[to..to + count].copy_from_slice(taken);
    }

    /// The weights go to the shared block, and each role's biases to its heads.
    fn copy_layer<const IN: usize, const OUT: usize>(&mut self, layer: Layer<IN, OUT>) {
        self.copy(SHARED_BLOCK + layer.weights(0), IN * OUT);
        let biases = self.take(ROLES * OUT);
        for head in 0..HEADS {
            let role = if head == LARGE_FREESTYLE {
                layout::role(Rule::Freestyle, Color::Black)
            } else {
                head
            };
            let to = layout::own_block(head) + layer.biases(0);
            self.new[to..to + OUT].copy_from_slice(&biases[role * OUT..][..OUT]);
        }
    }
}
