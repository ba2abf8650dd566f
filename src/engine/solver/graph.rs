//! The unsolved positions that one thread has expanded.

use std::collections::HashMap;

use crate::rules::Point;

/// A proof number: how much work a proof is expected to take.
pub(super) type Cost = f64;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// `None` stands for the attacker's moves that are not listed yet.
    pub step: Option<Point>,
    pub cost: Cost,
    /// What the cost of the position after it is multiplied by.
    pub weight: f32,
    pub visits: u16,
}

pub(super) struct Graph {
    edges: HashMap<u64, Vec<Edge>>,
    bytes: usize,
    most_bytes: usize,
}

impl Graph {
    /// What a node takes besides its edges, with the map at its emptiest and while it grows.
    const OVERHEAD: usize = 128;

    pub fn new(most_bytes: usize) -> Self {
        Self {
            edges: HashMap::new(),
            bytes: 0,
            most_bytes,
        }
    }

    /// Takes a node's edges out while they are worked on.
    pub fn take(&mut self, key: u64) -> Option<Vec<Edge>> {
        self.edges.remove(&key).inspect(|edges| self.bytes -= Self::size(edges))
    }

    /// When it is full, all but the current line is forgotten; what was solved is kept elsewhere.
    pub fn put(&mut self, key: u64, edges: Vec<Edge>) {
        if self.bytes > self.most_bytes {
            self.clear();
        }
        self.bytes += Self::size(&edges);
        let replaced = self.edges.insert(key, edges);
        debug_assert!(replaced.is_none(), "a node is taken out before it is put back");
    }

    pub fn clear(&mut self) {
        self.edges.clear();
        self.bytes = 0;
    }

    fn size(edges: &Vec<Edge>) -> usize {
        Self::OVERHEAD + edges.capacity() * size_of::<Edge>()
    }
}
