//! Adding lines to a tree, ordering them and taking them out.

use std::collections::HashMap;

use super::node::Step;
use super::note::Note;
use super::spelling::Text;
use super::tree::{GameTree, NodeId};
use crate::rules::{Color, Point};

impl GameTree {
    /// The child of `parent` that has this step.
    #[must_use]
    pub fn child(&self, parent: NodeId, step: Step) -> Option<NodeId> {
        self.children(parent).find(|&child| self.node(child).step == step)
    }

    /// The child of `parent` that has this step, which is added if there is none.
    #[doc(hidden)]
    pub fn child_with(&mut self, parent: NodeId, step: Step) -> NodeId {
        self.child(parent, step).unwrap_or_else(|| self.add_child(parent, step))
    }

    /// Adds a line of moves to the root, Black's first, and returns its end. `None` is a pass.
    pub fn add_line(&mut self, moves: impl IntoIterator<Item = Option<Point>>) -> NodeId {
        let mut at = Self::ROOT;
        for (color, point) in Color::BOTH.into_iter().cycle().zip(moves) {
            at = self.add_child(at, Step::of(color, point));
        }
        at
    }

    /// Follows or adds a line of moves, in which `None` is a pass. Returns its end, and the first
    /// node that is new.
    pub fn extend(
        &mut self,
        from: NodeId,
        mover: Color,
        moves: impl IntoIterator<Item = Option<Point>>,
    ) -> (NodeId, Option<NodeId>) {
        let mut at = from;
        let mut first_new = None;
        for (color, point) in [mover, !mover].into_iter().cycle().zip(moves) {
            let step = Step::of(color, point);
            if let Some(child) = self.child(at, step) {
                at = child;
            } else {
                at = self.add_child(at, step);
                first_new.get_or_insert(at);
            }
        }
        (at, first_new)
    }

    /// Which of its parent's variations a node is, from zero.
    #[must_use]
    #[doc(hidden)]
    pub fn place_among_siblings(&self, id: NodeId) -> usize {
        let place = self
            .parent(id)
            .and_then(|parent| self.children(parent).position(|child| child == id));
        place.unwrap_or(0)
    }

    /// Gives a node this `place` among its parent's variations, or the last. A node that was removed
    /// comes back, with all that followed it.
    pub(crate) fn move_to(&mut self, id: NodeId, place: usize) {
        if let Some((parent, mut siblings)) = self.siblings(id) {
            siblings.insert(place.min(siblings.len()), id);
            self.set_children(parent, &siblings);
        }
    }

    /// Makes a node the first of its parent's variations.
    pub fn promote(&mut self, id: NodeId) {
        self.move_to(id, 0);
    }

    /// Takes a node out of the tree, with all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        if let Some((parent, siblings)) = self.siblings(id) {
            self.set_children(parent, &siblings);
        }
    }

    /// Whether any node sets up stones, or gives White the move.
    #[must_use]
    #[doc(hidden)]
    pub fn has_set_up(&self) -> bool {
        let is_set_up = |note: &Note| note.changes_stones() || *note == Note::Player(Color::White);
        self.nodes().any(|id| self.node(id).notes.iter().any(is_set_up))
    }

    /// Lets a tree that has gone through [`Self::to_sgf`] be saved as the `original` would be: with
    /// its encoding, and with the bytes of those of its bad texts that are still there.
    #[doc(hidden)]
    pub fn inherit(&mut self, original: &Self) {
        self.source = original.source;
        self.origin = original.origin;
        self.is_text_damaged = original.is_text_damaged;
        // Different bad texts may look alike. They are handed out in their order, and the last is reused.
        let mut spellings = HashMap::<&str, Vec<&Text>>::new();
        for note in original.nodes().flat_map(|id| &original.node(id).notes) {
            if let Some(text @ Text::Spelt(_)) = note.text() {
                spellings.entry(text).or_default().push(text);
            }
        }
        for alike in spellings.values_mut() {
            alike.reverse();
        }
        let notes = self.noted_nodes_mut().iter_mut().flat_map(|node| &mut node.notes);
        for text in notes.filter_map(Note::text_mut) {
            if let Some(alike) = spellings.get_mut(&**text) {
                *text = alike[alike.len() - 1].clone();
                alike.truncate((alike.len() - 1).max(1));
            }
        }
    }

    /// A node's parent, and that parent's other children.
    fn siblings(&self, id: NodeId) -> Option<(NodeId, Vec<NodeId>)> {
        let parent = self.parent(id)?;
        Some((parent, self.children(parent).filter(|&child| child != id).collect()))
    }
}
