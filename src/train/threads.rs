//! How many threads to use.

use std::thread;

/// As many as were `asked` for, or one for each core.
pub fn count(asked: Option<u16>) -> usize {
    asked.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}
