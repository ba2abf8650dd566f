//! Adding one tree to another without repeating what that has.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::error::{ErrorKind, RecordError};
use super::node::{Node, Step};
use super::note::Note;
use super::spelling::Text;
use super::tree::{GameTree, NodeId};
use super::warning::Warning;
use crate::rules::{Color, Point};

/// Adds trees and notes to one tree. Texts that meet are gathered until [`Merger::finish`], so that a position
/// that thousands of games pass through takes no longer than its texts.
#[derive(Debug, Default)]
pub(crate) struct Merger {
    /// Whether the games' details are passed over, for a format that has no place for them.
    skips_details: bool,
    texts: HashMap<(NodeId, Slot), Gathered>,
    /// The children that set up stones, of each node at which one has been looked for.
    set_ups: HashMap<NodeId, HashMap<(Step, SetUp), NodeId>>,
    joined_labels: usize,
}

/// Where in a node a text belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Slot {
    Comment,
    Label(Point),
    Properties,
}

/// The texts that a slot has gained.
#[derive(Debug, Default)]
struct Gathered {
    texts: Vec<Text>,
    /// The lines, parts or properties of those, and of what it had.
    pieces: HashSet<String>,
}

/// What a node does to the board and the turn, however it is spelt.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct SetUp {
    stones: Vec<(usize, Option<Color>)>,
    player: Option<Color>,
}

impl GameTree {
    /// Adds the lines of another tree, with their notes. Comments and properties that meet are both kept, and
    /// so are board texts, joined by a `/`. Of two verdicts the one that [knows more](super::DatabaseValue::merged)
    /// stays, and of two times this tree's. Verdicts of another rule are left out.
    ///
    /// # Errors
    /// If the trees differ in their board or their first set-up. Nothing has changed then.
    pub fn merge(&mut self, other: &Self) -> Result<Vec<Warning>, RecordError> {
        let mut merger = Merger::default();
        let mut warnings = Vec::new();
        if let Some(copy) = self.rule.and_then(|rule| other.copy_under(rule)) {
            merger.merge(self, &copy)?;
            warnings.extend(other.rule.map(Warning::VerdictsOfAnotherRule));
        } else {
            merger.merge(self, other)?;
            self.rule = self.rule.or(other.rule.filter(|_| other.has_verdicts()));
        }
        warnings.extend(merger.finish(self));
        Ok(warnings)
    }
}

impl Merger {
    pub fn without_details() -> Self {
        Self {
            skips_details: true,
            ..Self::default()
        }
    }

    pub fn merge(&mut self, tree: &mut GameTree, other: &GameTree) -> Result<(), RecordError> {
        if tree.size != other.size {
            return Err(ErrorKind::DifferentBoards.into());
        }
        if SetUp::of(tree.node(GameTree::ROOT)) != SetUp::of(other.node(GameTree::ROOT)) {
            return Err(ErrorKind::DifferentSetUps.into());
        }
        tree.is_text_damaged |= other.is_text_damaged;
        // The nodes above the current one, in the other tree and in this.
        let mut line: Vec<(NodeId, NodeId)> = Vec::new();
        for id in other.nodes() {
            while line.pop_if(|above| Some(above.0) != other.parent(id)).is_some() {}
            let node = other.node(id);
            let own = line
                .last()
                .map_or(GameTree::ROOT, |above| self.counterpart(tree, above.1, node));
            for note in &node.notes {
                let is_a_detail = id == GameTree::ROOT && matches!(note, Note::Property(_));
                if !(is_a_detail && self.skips_details || sets_up(note) || note.raw_value("RU").is_some()) {
                    self.add(tree, own, note);
                }
            }
            line.push((id, own));
        }
        Ok(())
    }

    /// Adds a note to a node, unless that has it.
    pub fn add(&mut self, tree: &mut GameTree, id: NodeId, note: &Note) {
        let target = tree.node(id);
        let is_new = match note {
            Note::Comment(text) => !self.gather(id, target, Slot::Comment, text),
            Note::Label(point, text) => !self.gather(id, target, Slot::Label(*point), text),
            Note::Property(text) => !self.gather(id, target, Slot::Properties, text),
            Note::Time(_) => target.time().is_none(),
            Note::Verdict(value) => {
                let merged = target.verdict().map_or(*value, |own| own.merged(*value));
                return tree.node_mut(id).set_verdict(Some(merged));
            }
            Note::Area(..) | Note::Mark | Note::Player(_) => !target.notes.contains(note),
        };
        if is_new {
            tree.node_mut(id).add(note.clone());
        }
    }

    /// Puts the texts that have met into the tree.
    pub fn finish(self, tree: &mut GameTree) -> Vec<Warning> {
        for ((id, slot), Gathered { texts, .. }) in self.texts {
            let node = tree.node_mut(id);
            let Some(divider) = slot.divider() else {
                node.notes.extend(texts.into_iter().map(Note::Property));
                continue;
            };
            if let Some(own) = node
                .notes
                .iter_mut()
                .find(|note| slot.holds(note))
                .and_then(Note::text_mut)
            {
                *own = own.joined(&texts, divider);
            }
        }
        let joined = (self.joined_labels > 0).then_some(Warning::BoardTextsJoined(self.joined_labels));
        joined.into_iter().collect()
    }

    /// Keeps whatever of a text a slot lacks. False if the slot is empty, and so can simply take it.
    fn gather(&mut self, id: NodeId, target: &Node, slot: Slot, text: &Text) -> bool {
        let own = || {
            target
                .notes
                .iter()
                .filter(|note| slot.holds(note))
                .filter_map(Note::text)
        };
        if own().next().is_none() {
            return false;
        }
        if own().any(|own| own == text) {
            return true;
        }
        let gathered = self.texts.entry((id, slot)).or_insert_with(|| Gathered {
            texts: Vec::new(),
            pieces: own()
                .flat_map(|own| slot.pieces(own))
                .map(|piece| piece.trim().into())
                .collect(),
        });
        // A text that goes on from one that is there adds only its end.
        let pieces = slot.pieces(text);
        let is_new = |piece: &&str| !piece.trim().is_empty() && !gathered.pieces.contains(piece.trim());
        let Some(first) = pieces.iter().position(is_new) else {
            return true;
        };
        gathered.pieces.extend(pieces.iter().map(|piece| piece.trim().into()));
        gathered.texts.push(match (text, slot.divider()) {
            (Text::Plain(_), Some(divider)) => pieces[first..].join(divider).into(),
            _ => text.clone(),
        });
        self.joined_labels += usize::from(matches!(slot, Slot::Label(_)));
        true
    }

    /// The node at or just below `parent` that has the position of `node`. It is added if there is none.
    fn counterpart(&mut self, tree: &mut GameTree, parent: NodeId, node: &Node) -> NodeId {
        let is_plain = |node: &Node| !node.notes.iter().any(sets_up);
        if is_plain(node) {
            if node.step == Step::None {
                return parent;
            }
            let is_alike = |&child: &NodeId| tree.node(child).step == node.step && is_plain(tree.node(child));
            let found = tree.children(parent).find(is_alike);
            return found.unwrap_or_else(|| tree.add_child(parent, node.step));
        }
        let key = |node: &Node| (node.step, SetUp::of(node));
        let children = self.set_ups.entry(parent).or_insert_with(|| {
            let children = tree.children(parent);
            children.map(|child| (key(tree.node(child)), child)).collect()
        });
        *children.entry(key(node)).or_insert_with(|| {
            let child = tree.add_child(parent, node.step);
            tree.node_mut(child).notes = node.notes.iter().filter(|note| sets_up(note)).cloned().collect();
            child
        })
    }
}

impl Slot {
    fn holds(self, note: &Note) -> bool {
        match note {
            Note::Comment(_) => self == Self::Comment,
            Note::Label(point, _) => self == Self::Label(*point),
            Note::Property(_) => self == Self::Properties,
            _ => false,
        }
    }

    /// What stands between two texts that have met. Properties stay apart.
    fn divider(self) -> Option<&'static str> {
        match self {
            Self::Comment => Some("\n"),
            Self::Label(_) => Some("/"),
            Self::Properties => None,
        }
    }

    fn pieces(self, text: &str) -> Vec<&str> {
        self.divider()
            .map_or(vec![text], |divider| text.split(divider).collect())
    }
}

impl SetUp {
    pub fn of(node: &Node) -> Self {
        let mut stones = BTreeMap::new();
        stones.extend(node.set_up_points().map(|(point, color)| (point.index(), color)));
        Self {
            stones: stones.into_iter().collect(),
            player: node.stated_mover(),
        }
    }
}

fn sets_up(note: &Note) -> bool {
    note.changes_stones() || matches!(note, Note::Player(_))
}
