//! When a search must end.

use std::time::{Duration, Instant};

/// The limits of one search. Whichever is reached first ends it, but it always finishes the first
/// ply, which takes about a millisecond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub start: Instant,
    /// The time to aim for. An unsettled search takes longer, and a settled one less.
    pub target: Option<Duration>,
    /// The time never to pass.
    pub limit: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Budget {
    pub fn unlimited() -> Self {
        Self { start: Instant::now(), target: None, limit: None, nodes: None, depth: None }
    }

    pub fn of_nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::unlimited() }
    }

    /// One of `parts` equal shares, starting now. It ends no later than the whole.
    pub fn share(self, parts: u32) -> Self {
        let left = |limit: Duration| limit.saturating_sub(self.start.elapsed());
        let limit = self.limit.map(|limit| left(limit).min(self.target.unwrap_or(limit).min(limit) / parts));
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        Self { start: Instant::now(), target: None, limit, nodes, ..self }
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        self.nodes.is_some_and(|most| nodes >= most) || self.limit.is_some_and(|limit| self.start.elapsed() >= limit)
    }

    /// Whether another depth is worth starting, given how many in a row have agreed on the move
    /// and by how much the score fell in the last one.
    pub fn allows_another_depth(&self, agreeing: u32, fall: i32) -> bool {
        let percent = 130 - 12 * agreeing.min(6) + fall.clamp(0, 120) as u32 / 2;
        self.target.is_none_or(|target| self.start.elapsed() < target.saturating_mul(percent) / 100)
    }
}
