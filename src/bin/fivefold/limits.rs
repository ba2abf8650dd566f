//! The options `--turn-ms`, `--nodes` and `--threads`.

use std::time::Duration;

use fivefold::Limits;

pub fn of(turn_ms: Option<u64>, nodes: Option<u64>) -> Limits {
    let mut limits = Limits::default();
    if let Some(ms) = turn_ms {
        limits = limits.turn(Duration::from_millis(ms));
    }
    if let Some(nodes) = nodes {
        limits = limits.nodes(nodes);
    }
    limits
}

/// As many as are `wanted`, or else one for each core.
pub fn threads(wanted: Option<u16>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    wanted.map_or(cores, usize::from)
}
