//! The positions in memory, each once whatever its orientation and the order of its moves.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Index, IndexMut};

use super::line::Line;
use crate::records::database::PositionKey;

pub(super) type Id = usize;

/// The first node.
pub(super) const ROOT: Id = 0;

pub(super) struct Graph<T> {
    nodes: Vec<Slot<T>>,
    ids: HashMap<PositionKey, Id>,
    /// How many nodes there is memory for.
    room: usize,
}

struct Slot<T> {
    /// The first line that reached it. The points in `data` are in its orientation.
    line: Line,
    parents: Vec<Id>,
    data: T,
}

impl<T> Graph<T> {
    pub fn new(room: usize) -> Self {
        Self {
            nodes: Vec::new(),
            ids: HashMap::new(),
            room,
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether no more stored positions are to be read into it.
    pub fn is_full(&self) -> bool {
        self.len() > self.room
    }

    pub fn find(&self, key: &PositionKey) -> Option<Id> {
        self.ids.get(key).copied()
    }

    pub fn add(&mut self, key: PositionKey, line: Line, data: T) -> Id {
        debug_assert!(self.find(&key).is_none(), "each position has one node");
        let (id, parents) = (self.nodes.len(), Vec::new());
        self.ids.insert(key, id);
        self.nodes.push(Slot { line, parents, data });
        id
    }

    pub fn line(&self, id: Id) -> &Line {
        &self.nodes[id].line
    }

    pub fn parents(&self, id: Id) -> &[Id] {
        &self.nodes[id].parents
    }

    /// Returns whether the link is new.
    pub fn link(&mut self, parent: Id, child: Id) -> bool {
        debug_assert_eq!(
            self.line(child).moves.len(),
            self.line(parent).moves.len() + 1,
            "an edge is one move"
        );
        let is_new = !self.parents(child).contains(&parent);
        if is_new {
            self.nodes[child].parents.push(parent);
        }
        is_new
    }

    /// A node and all those above it, each after its children.
    pub fn upwards(&self, id: Id) -> Vec<Id> {
        let mut order = Vec::new();
        let mut pending = BTreeSet::from([(self.line(id).moves.len(), id)]);
        while let Some((stones, next)) = pending.pop_last() {
            order.push(next);
            pending.extend(self.parents(next).iter().map(|&parent| (stones - 1, parent)));
        }
        order
    }
}

impl<T> Index<Id> for Graph<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.nodes[id].data
    }
}

impl<T> IndexMut<Id> for Graph<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.nodes[id].data
    }
}
