//! The options `--turn-ms` and `--nodes`.

use std::time::Duration;

use crate::Limits;

pub fn of(turn_ms: Option<u64>, nodes: Option<u64>) -> Limits {
    let limits = turn_ms.map_or_else(Limits::default, |ms| Limits::default().turn(Duration::from_millis(ms)));
    nodes.map_or(limits, |nodes| limits.nodes(nodes))
}
