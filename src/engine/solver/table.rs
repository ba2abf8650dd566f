//! What has been proved and disproved, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::{GRID, Point};

/// What is known of a position, from the attacker's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    /// By this move, if it is the attacker's turn.
    Won(Point),
    Refuted,
}

/// An entry is the fact in its low bits, and the rest of its key. The bucket stands for the low bits
/// of the key, so that all of it is compared. Any entry may be lost, and found again by search.
pub(crate) struct ProofTable(Box<[[AtomicU64; 4]]>);

const FACT: u64 = 2 * GRID as u64 - 1;

impl ProofTable {
    pub fn new(bytes: usize) -> Self {
        let buckets = (bytes / size_of::<[AtomicU64; 4]>()).max(FACT as usize + 1);
        Self(bytemuck::zeroed_slice_box(1 << buckets.ilog2()))
    }

    fn bucket(&self, key: u64) -> &[AtomicU64; 4] {
        &self.0[key as usize & (self.0.len() - 1)]
    }

    pub(super) fn get(&self, key: u64) -> Option<Fact> {
        let bits = self
            .bucket(key)
            .iter()
            .map(|slot| slot.load(Relaxed))
            .find(|bits| (bits ^ key) & !FACT == 0)?;
        Some(if bits & FACT == FACT {
            Fact::Refuted
        } else {
            Fact::Won(Point::from_index((bits & FACT) as usize))
        })
    }

    pub(super) fn set(&self, key: u64, fact: Fact) {
        let bucket = self.bucket(key);
        let code = if let Fact::Won(point) = fact {
            point.index() as u64
        } else {
            FACT
        };
        let slot = |is_fit: &dyn Fn(u64) -> bool| bucket.iter().find(|slot| is_fit(slot.load(Relaxed)));
        // Refutations are many and mostly cheap, so they go first.
        let spare = || slot(&|bits| bits == 0).or_else(|| slot(&|bits| bits & FACT == FACT));
        let slot = slot(&|bits| (bits ^ key) & !FACT == 0)
            .or_else(spare)
            .unwrap_or(&bucket[(key >> 62) as usize]);
        slot.store(key & !FACT | code, Relaxed);
    }

    pub(super) fn forget(&self, key: u64) {
        self.bucket(key)
            .iter()
            .filter(|slot| (slot.load(Relaxed) ^ key) & !FACT == 0)
            .for_each(|slot| slot.store(0, Relaxed));
    }
}
