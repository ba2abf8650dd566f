//! Time on an engine's clock.

use std::time::{Duration, Instant};

/// How often whoever waits must look at the stopwatch.
pub const POLL: Duration = Duration::from_millis(10);
/// A longer gap between two looks means that the runner was not running, as after Ctrl-Z.
const LONGEST_GAP: Duration = Duration::from_millis(150);

/// Counts only the time in which an answer would have been noticed.
pub struct Stopwatch {
    last_look: Instant,
    elapsed: Duration,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self {
            last_look: Instant::now(),
            elapsed: Duration::ZERO,
        }
    }

    pub fn elapsed(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - self.last_look;
        self.last_look = now;
        if gap <= LONGEST_GAP {
            self.elapsed += gap;
        }
        self.elapsed
    }
}
