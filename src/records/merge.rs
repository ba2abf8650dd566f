//! Adding one tree to another without repeating what that has.

use super::error::{Cause, RecordError};
use super::node::{Node, Step};
use super::note::Note;
use super::remark::{Remark, tell};
use super::spelling::Text;
use super::tree::{GameTree, NodeId};
use crate::rules::Point;

/// A position that thousands of games pass through cannot keep the texts of them all.
const LONGEST_COMMENT: usize = 1 << 16;
const LONGEST_LABEL: usize = 64;

/// What has become of notes that met.
#[derive(Debug, Default)]
pub(super) struct Merger {
    joined: usize,
    remarks: Vec<Remark>,
}

impl GameTree {
    /// Adds the lines of another tree, with their notes. Comments that meet are both kept, and so are
    /// board texts, joined by a `/`. Of two times, verdicts or other properties, and of the games'
    /// details, this tree's stay.
    ///
    /// # Errors
    /// If the trees differ in their board or their first set-up. Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> Result<Vec<Remark>, RecordError> {
        let mut merger = Merger::default();
        merger.merge(self, other)?;
        Ok(merger.into_remarks())
    }
}

impl Merger {
    pub fn merge(&mut self, tree: &mut GameTree, other: &GameTree) -> Result<(), RecordError> {
        if tree.size != other.size {
            return Err(Cause::DifferentBoards.into());
        }
        if set_up(tree.node(GameTree::ROOT)) != set_up(other.node(GameTree::ROOT)) {
            return Err(Cause::DifferentSetUps.into());
        }
        tree.is_text_damaged |= other.is_text_damaged;
        // The nodes above the current one, in the other tree and in this.
        let mut line: Vec<(NodeId, NodeId)> = Vec::new();
        for id in other.nodes() {
            while line.pop_if(|above| Some(above.0) != other.parent(id)).is_some() {}
            let node = other.node(id);
            let own = line
                .last()
                .map_or(GameTree::ROOT, |above| counterpart(tree, above.1, node));
            for note in &node.notes {
                if id != GameTree::ROOT || !matches!(note, Note::Property(_)) {
                    self.add(tree.node_mut(own), note);
                }
            }
            line.push((id, own));
        }
        Ok(())
    }

    pub fn into_remarks(mut self) -> Vec<Remark> {
        if self.joined > 0 {
            self.remarks.push(Remark::BoardTextsJoined(self.joined));
        }
        self.remarks
    }

    fn add(&mut self, target: &mut Node, note: &Note) {
        let is_new = match note {
            Note::Comment(_) if target.comment().is_empty() => true,
            Note::Comment(text) => {
                if target.comment().len() < LONGEST_COMMENT {
                    target.append_comment(text);
                } else if !target.comment().contains(&**text) {
                    tell(&mut self.remarks, Remark::CommentsLeftOut);
                }
                false
            }
            Note::Label(point, text) => !self.join_label(target, *point, text),
            Note::Time(_) => target.time().is_none(),
            Note::Verdict(_) => target.verdict().is_none(),
            Note::Property(text) => target.property(text.split('[').next().unwrap_or_default()).is_none(),
            Note::Area(..) | Note::Mark | Note::Player(_) => !target.notes.contains(note),
        };
        if is_new {
            target.add(note.clone());
        }
    }

    /// Joins a text to the one on that point. False if there is none.
    fn join_label(&mut self, target: &mut Node, point: Point, text: &Text) -> bool {
        let own = target.notes.iter_mut().find_map(|note| match note {
            Note::Label(at, own) if *at == point => Some(own),
            _ => None,
        });
        let Some(own) = own else { return false };
        if format!("/{}/", &**own).contains(&format!("/{}/", &**text)) {
            return true;
        }
        if own.len() < LONGEST_LABEL {
            *own = own.followed_by(&format!("/{}", &**text));
            self.joined += 1;
        } else {
            tell(&mut self.remarks, Remark::BoardTextsLeftOut);
        }
        true
    }
}

fn set_up(node: &Node) -> Vec<&Note> {
    let is_set_up = |note: &&Note| note.changes_stones() || matches!(note, Note::Player(_));
    node.notes.iter().filter(is_set_up).collect()
}

/// The node at or just below `parent` that has the position of `node`. It is added if there is none.
fn counterpart(tree: &mut GameTree, parent: NodeId, node: &Node) -> NodeId {
    let changes = set_up(node);
    if node.step == Step::None && changes.is_empty() {
        return parent;
    }
    let is_alike = |&child: &NodeId| tree.node(child).step == node.step && set_up(tree.node(child)) == changes;
    let found = tree.children(parent).find(is_alike);
    found.unwrap_or_else(|| tree.add_child(parent, node.step))
}
