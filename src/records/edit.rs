//! Adding to a tree without repeating what it has.

use anyhow::{Result, ensure};

use super::note::Note;
use super::tree::{GameTree, Node, NodeId, Step};
use crate::rules::{Color, Point};

/// A position that thousands of games pass through cannot keep the comments of them all.
const LONGEST_GRAFTED_COMMENT: usize = 1 << 16;
const COMMENTS_LEFT_OUT: &str = "Left out: the comments of a position beyond their first 64 KiB.";

impl Node {
    /// Adds lines to its comment, unless it has them.
    pub(crate) fn append_comment(&mut self, text: &str) {
        if self.comment().is_empty() {
            self.set_comment(text);
        } else if !text.is_empty() && !format!("\n{}\n", self.comment()).contains(&format!("\n{text}\n")) {
            self.set_comment(&format!("{}\n{text}", self.comment()));
        }
    }
}

impl GameTree {
    /// The child of `parent` that has this step.
    pub(crate) fn child(&self, parent: NodeId, step: Step) -> Option<NodeId> {
        self.children(parent).find(|&child| self.node(child).step == step)
    }

    /// The same, which is added if there is none.
    pub(crate) fn child_with(&mut self, parent: NodeId, step: Step) -> NodeId {
        self.child(parent, step).unwrap_or_else(|| self.add_child(parent, step))
    }

    /// Follows or adds a line of moves, in which `None` is a pass. Returns its end, and the first
    /// node that is new.
    pub(crate) fn extend(
        &mut self,
        from: NodeId,
        mover: Color,
        moves: impl IntoIterator<Item = Option<Point>>,
    ) -> (NodeId, Option<NodeId>) {
        let (mut at, mut first_new) = (from, None);
        for (color, point) in [mover, !mover].into_iter().cycle().zip(moves) {
            let step = Step::of(color, point);
            at = self.child(at, step).unwrap_or_else(|| {
                let new = self.add_child(at, step);
                first_new.get_or_insert(new);
                new
            });
        }
        (at, first_new)
    }

    /// Adds the lines of another tree on the same board, with their comments, board texts and marks.
    pub(crate) fn graft(&mut self, other: &Self) -> Result<()> {
        ensure!(
            self.size == other.size,
            "the games are on different boards: pick one with --number"
        );
        // The nodes above the current one, in the other tree and in this.
        let mut line: Vec<[NodeId; 2]> = Vec::new();
        for id in other.nodes() {
            while line.pop_if(|above| Some(above[0]) != other.parent(id)).is_some() {}
            let (node, own) = (other.node(id), line.last().map_or(Self::ROOT, |above| above[1]));
            let own = if node.step().color().is_some() {
                self.child_with(own, node.step())
            } else {
                own
            };
            let target = self.node_mut(own);
            if target.comment().len() < LONGEST_GRAFTED_COMMENT {
                target.append_comment(node.comment());
            } else if !node.comment().is_empty() && !self.remarks.iter().any(|remark| remark == COMMENTS_LEFT_OUT) {
                self.remarks.push(COMMENTS_LEFT_OUT.into());
            }
            let target = self.node_mut(own);
            node.labels().for_each(|(point, text)| target.set_label(point, text));
            if node.notes.contains(&Note::Mark) && !target.notes.contains(&Note::Mark) {
                target.add(Note::Mark);
            }
            line.push([id, own]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn comments_that_a_graft_leaves_out_are_told_once_beside_other_remarks() {
        let commented = |comment: &str| {
            let mut tree = GameTree::new(None, Size::default());
            tree.node_mut(GameTree::ROOT).set_comment(comment);
            tree
        };
        let mut tree = commented(&"x".repeat(LONGEST_GRAFTED_COMMENT));
        tree.remarks.push("Another.".into());
        tree.graft(&commented("one")).unwrap();
        tree.graft(&commented("two")).unwrap();
        assert_eq!(tree.remarks, ["Another.", COMMENTS_LEFT_OUT]);
    }
}
