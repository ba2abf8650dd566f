//! Saving often enough that a kill loses little.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::long_job::Ticker;

/// Saves are at least this far apart, and take at most one part in `WORK_PER_SAVE` of the time.
const LEAST_INTERVAL: Duration = Duration::from_secs(1);
const WORK_PER_SAVE: u32 = 30;

pub struct Saver {
    next: Instant,
}

impl Saver {
    pub fn new() -> Self {
        Self {
            next: Instant::now() + LEAST_INTERVAL,
        }
    }

    /// Calls `save` if it is time to. A failure is only a warning, since the next try may succeed.
    pub fn now_and_then(&mut self, ticker: &Ticker, save: impl FnOnce() -> Result<()>) {
        let now = Instant::now();
        if now < self.next {
            return;
        }
        if let Err(error) = save() {
            ticker.warn(&error.to_string());
        }
        self.next = Instant::now() + LEAST_INTERVAL.max(WORK_PER_SAVE * now.elapsed());
    }
}
