//! Knowing a game again in another source.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The games so far, by their fingerprints. Like games of one source are different games, as engines and
/// short openings repeat themselves, so a game counts as often as the source that has it most often.
#[derive(Clone, Debug, Default)]
pub(super) struct Copies {
    /// The id of each game, by its fingerprint plus the number of like games before it in its source.
    ids: HashMap<u64, usize>,
    source: usize,
    /// How often that source has had each fingerprint.
    counts: HashMap<u64, u64>,
    /// How many games have been known again.
    pub found: usize,
}

impl Copies {
    /// The id that an earlier source has given this game. If there is none, the game gets `new_id`.
    pub fn original(&mut self, fingerprint: u64, source: usize, new_id: usize) -> Option<usize> {
        if source != self.source {
            self.source = source;
            self.counts = HashMap::new();
        }
        let count = self.counts.entry(fingerprint).or_default();
        let id = *self.ids.entry(fingerprint.wrapping_add(*count)).or_insert(new_id);
        *count += 1;
        self.found += usize::from(id != new_id);
        (id != new_id).then_some(id)
    }
}

pub(super) fn fingerprint(facts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    facts.hash(&mut hasher);
    hasher.finish()
}
