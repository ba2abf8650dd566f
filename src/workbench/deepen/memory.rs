//! What the memory of a job is spent on.

use super::settings::{DeepenError, Settings};

/// The bytes of the program and its weights, and of a thread besides its table.
const FIXED_BYTES: u64 = 32 << 20;
const THREAD_BYTES: u64 = 8 << 20;
const LARGEST_HASH: u64 = 32 << 20;
const LARGEST_CACHE: u64 = 1 << 30;
/// The bytes of a stored position while the database grows or is saved, of a node of a record while that is taken into
/// the database, of a position to start from, and of a position in memory.
pub(super) const STORED_BYTES: u64 = 260;
const IMPORTED_BYTES: u64 = 450;
pub(super) const START_BYTES: u64 = 250;
pub(super) const HELD_BYTES: u64 = 700;

/// The table of one thread. Those of all take up to a quarter of the memory.
pub(super) fn hash_bytes(settings: &Settings) -> u64 {
    LARGEST_HASH.min(settings.memory / 4 / settings.threads as u64)
}

pub(super) fn cache_bytes(settings: &Settings) -> u64 {
    LARGEST_CACHE.min(settings.memory / 8)
}

/// What the program and its threads leave.
pub(super) fn spare_bytes(settings: &Settings) -> u64 {
    let threads = settings.threads as u64 * (THREAD_BYTES + hash_bytes(settings));
    settings.memory.saturating_sub(FIXED_BYTES + threads)
}

impl Settings {
    /// Says whether a database of `stored` positions fits in its [memory](Self::memory), while it takes in a record
    /// of `imported` nodes.
    ///
    /// # Errors
    /// If it does not.
    #[doc(hidden)]
    pub fn check_memory(&self, stored: usize, imported: usize) -> Result<(), DeepenError> {
        let bytes = FIXED_BYTES + STORED_BYTES * stored as u64 + IMPORTED_BYTES * imported as u64;
        if bytes > self.memory {
            return Err(DeepenError::OutOfMemory { bytes });
        }
        Ok(())
    }
}
