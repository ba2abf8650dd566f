//! A game with its variations.

use std::time::Duration;

use super::note::{Note, escaped, unescaped};
use crate::rules::{Color, Point, Rule, Size};

/// What leads from a node's parent to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// No move: the root, or a node that only sets up stones or carries notes.
    #[default]
    None,
    /// A stone is played.
    Move(Color, Point),
    /// That side passes.
    Pass(Color),
}

/// Where a tree comes from, which decides what some things in it mean, such as a last move that is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Somebody has asked about the position, so any such move is a mistake.
    Question,
    /// A forbidden last move has lost the game.
    Record,
    /// A record in RenLib's format, where some board texts are verdicts.
    Library,
    /// A last move that is forbidden or on a taken point has lost, and the game may have been a continuous one.
    Tournament,
}

/// Names a node of the [`GameTree`] that gave it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(u32);

/// One position of a [`GameTree`].
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(crate) step: Step,
    pub(crate) notes: Vec<Note>,
    /// The line of the file that it was read from, or 0.
    pub(super) line: u32,
    // The root is nobody's child or sibling, so its index stands for none.
    parent: u32,
    first_child: u32,
    last_child: u32,
    next_sibling: u32,
}

/// A game with its variations, comments, board texts, marks, set-up stones and details.
///
/// It holds what a record says, legal or not. [`GameTree::game_at`] applies the rules.
///
/// ```
/// use fivefold::{Color, GameTree, Step};
///
/// let mut tree = GameTree::read(b"(;SZ[15]PB[Anna];B[hh](;W[hg]C[Direct])(;W[ig]))")?.remove(0);
/// let last = tree.main_line().last().unwrap();
/// assert_eq!((tree.node(last).comment(), tree.detail("PB").as_deref()), ("Direct", Some("Anna")));
/// tree.add_child(last, Step::Move(Color::Black, "j10".parse()?));
/// assert!(tree.to_sgf().contains(";B[jf]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// The board.
    pub size: Size,
    /// The rule, if the record states it.
    pub rule: Option<Rule>,
    /// A rule that the record only suggests.
    pub(crate) likely_rule: Option<Rule>,
    pub(crate) origin: Origin,
    /// Whether some of its text could not be decoded, and so must not be written anywhere.
    pub(crate) is_text_damaged: bool,
    /// What its reader had to assume or leave out.
    pub(crate) remarks: Vec<String>,
    nodes: Vec<Node>,
}

impl Node {
    /// What leads here.
    #[must_use]
    pub fn step(&self) -> Step {
        self.step
    }

    /// Its comment, which may be empty.
    #[must_use]
    pub fn comment(&self) -> &str {
        self.notes
            .iter()
            .find_map(|note| {
                if let Note::Comment(text) = note {
                    Some(&**text)
                } else {
                    None
                }
            })
            .unwrap_or_default()
    }

    /// Replaces its comment.
    pub fn set_comment(&mut self, text: &str) {
        self.notes.retain(|note| !matches!(note, Note::Comment(_)));
        if !text.is_empty() {
            self.add(Note::Comment(text.into()));
        }
    }

    /// The texts that are shown on the board in this position.
    pub fn labels(&self) -> impl Iterator<Item = (Point, &str)> {
        self.notes.iter().filter_map(|note| {
            if let Note::Label(point, text) = note {
                Some((*point, &**text))
            } else {
                None
            }
        })
    }

    /// Replaces the text on one point. An empty one removes it.
    pub fn set_label(&mut self, point: Point, text: &str) {
        self.notes
            .retain(|note| !matches!(note, Note::Label(labelled, _) if *labelled == point));
        if !text.is_empty() {
            self.add(Note::Label(point, text.into()));
        }
    }

    /// How long its move took, if that is recorded.
    #[must_use]
    pub fn time(&self) -> Option<Duration> {
        self.notes
            .iter()
            .find_map(|note| if let Note::Time(time) = note { Some(*time) } else { None })
    }

    pub(crate) fn add(&mut self, note: Note) {
        // Most nodes that have a note have only one, and a library has millions.
        self.notes.reserve_exact(usize::from(self.notes.is_empty()));
        self.notes.push(note);
    }

    /// The first value of the SGF property of this name.
    pub(crate) fn property(&self, name: &str) -> Option<String> {
        self.notes.iter().find_map(|note| note.raw_value(name)).map(unescaped)
    }

    /// Replaces a property. An empty value removes it.
    pub(crate) fn set_property(&mut self, name: &str, value: &str) {
        self.notes.retain(|note| note.raw_value(name).is_none());
        if !value.is_empty() {
            self.add(Note::Property(format!("{name}[{}]", escaped(value)).into()));
        }
    }
}

impl GameTree {
    /// The position before any move.
    pub const ROOT: NodeId = NodeId(0);

    /// A tree of nothing but its root.
    #[must_use]
    pub fn new(rule: Option<Rule>, size: Size) -> Self {
        Self {
            size,
            rule,
            likely_rule: None,
            origin: Origin::Record,
            is_text_damaged: false,
            remarks: Vec::new(),
            nodes: vec![Node::default()],
        }
    }

    /// One of its nodes.
    #[must_use]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// The same, to change its notes.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    /// A detail of the game by its name in SGF, such as `PB` for Black's name or `DT` for the date.
    #[must_use]
    pub fn detail(&self, name: &str) -> Option<String> {
        self.node(Self::ROOT).property(name)
    }

    /// The node before, unless this is the root.
    #[must_use]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != Self::ROOT).then(|| NodeId(self.node(id).parent))
    }

    /// The ways on from a node, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(link(self.node(id).first_child), |&child| self.next_sibling(child))
    }

    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| self.children(id).next())
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| {
            self.children(id)
                .next()
                .or_else(|| self.ancestry(id).find_map(|id| self.next_sibling(id)))
        })
    }

    /// Adds a last variation to `parent`.
    pub fn add_child(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node {
            step,
            parent: parent.0,
            ..Node::default()
        });
        self.append(parent, id);
        id
    }

    /// Makes a node the first of its parent's variations.
    pub fn promote(&mut self, id: NodeId) {
        self.relink(id, Some(id));
    }

    /// Takes a node out of the tree, with all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        self.relink(id, None);
    }

    /// Adds a line of moves to the root, Black's first. `None` is a pass.
    pub(crate) fn add_line(&mut self, moves: impl IntoIterator<Item = Option<Point>>) -> NodeId {
        let steps = Color::BOTH
            .into_iter()
            .cycle()
            .zip(moves)
            .map(|(color, point)| Step::of(color, point));
        steps.fold(Self::ROOT, |parent, step| self.add_child(parent, step))
    }

    /// A node, its parent, and so on to the root.
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    pub(crate) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        link(self.node(id).next_sibling)
    }

    /// Spares a large tree the copying that growing takes.
    pub(super) fn reserve(&mut self, nodes: usize) {
        let _ = self.nodes.try_reserve(nodes);
    }

    fn append(&mut self, parent: NodeId, child: NodeId) {
        match link(std::mem::replace(&mut self.node_mut(parent).last_child, child.0)) {
            Some(last) => self.node_mut(last).next_sibling = child.0,
            None => self.node_mut(parent).first_child = child.0,
        }
        self.node_mut(child).next_sibling = 0;
    }

    fn relink(&mut self, id: NodeId, first: Option<NodeId>) {
        let Some(parent) = self.parent(id) else { return };
        let order: Vec<_> = first
            .into_iter()
            .chain(self.children(parent).filter(|&child| child != id))
            .collect();
        (self.node_mut(parent).first_child, self.node_mut(parent).last_child) = (0, 0);
        for child in order {
            self.append(parent, child);
        }
    }
}

impl Step {
    pub(crate) fn of(color: Color, point: Option<Point>) -> Self {
        point.map_or(Self::Pass(color), |point| Self::Move(color, point))
    }

    pub(crate) fn color(self) -> Option<Color> {
        match self {
            Self::None => None,
            Self::Move(color, _) | Self::Pass(color) => Some(color),
        }
    }

    pub(crate) fn point(self) -> Option<Point> {
        if let Self::Move(_, point) = self {
            Some(point)
        } else {
            None
        }
    }
}

fn link(index: u32) -> Option<NodeId> {
    (index != 0).then_some(NodeId(index))
}
