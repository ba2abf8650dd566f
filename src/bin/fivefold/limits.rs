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
