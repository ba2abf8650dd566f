//! A game with its variations.
//!
//! A library spends two bytes on a move and may have hundreds of millions, so a move takes only a
//! [`Link`] of 16 bytes here. All nodes with the same step and no notes share one [`Node`].

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::encoding::Encoding;
use super::error::{ErrorKind, Result};
use super::format::Format;
use super::node::{Node, Step};
use super::note::Note;
use super::warning::Warning;
use crate::rules::{Color, GRID, Point, Rule, Size};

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

/// Names a node of the [`GameTree`] that gave it out, and of that tree's clones.
#[derive(Clone, Copy, Debug, Eq)]
pub struct NodeId {
    index: u32,
    /// The `tag` of that tree.
    tag: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    parent: u32,
    /// The root is nobody's child, so its index stands for none.
    last_child: u32,
    /// Siblings form a ring, so the last leads to the first. 0 if the node has been removed.
    next: u32,
    /// An index into [`SHARED`], and past its end into the tree's own nodes.
    node: u32,
}

/// The steps, each with and without a mark: none, two passes, and each colour on each point.
const SHARED_COUNT: usize = 2 * (3 + 2 * GRID);

static SHARED: LazyLock<Vec<Node>> = LazyLock::new(|| {
    let mut steps = vec![Step::None];
    for color in Color::BOTH {
        steps.push(Step::Pass(color));
        steps.extend((0..GRID).map(|index| Step::Move(color, Point::from_index(index))));
    }
    let pair = |step| [vec![], vec![Note::Mark]].map(|notes| Node { step, notes, line: 0 });
    steps.into_iter().flat_map(pair).collect()
});

fn shared_index(step: Step, is_marked: bool) -> u32 {
    let place = match step {
        Step::None => 0,
        Step::Pass(color) => [1, 2 + GRID][color],
        Step::Move(color, point) => [2, 3 + GRID][color] + point.index(),
    };
    2 * place as u32 + u32::from(is_marked)
}

/// A game with its variations, comments, board texts, marks, set-up stones and details.
///
/// It holds what a record says, legal or not. [`GameTree::replay_to`] applies the rules.
///
/// A method that takes a [`NodeId`] may panic on one of another tree, or take it for another node.
/// Check an id from outside with [`GameTree::contains`].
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
    /// Whether its text is in an unknown encoding, and so must not be written anywhere.
    pub(crate) is_text_damaged: bool,
    pub(crate) warnings: Vec<Warning>,
    /// The kind of file that it was read from.
    pub(super) source: Option<(Format, Encoding)>,
    tag: u32,
    links: Vec<Link>,
    own_nodes: Vec<Node>,
}

impl GameTree {
    /// The position before any move.
    pub const ROOT: NodeId = NodeId { index: 0, tag: 0 };

    /// A tree of nothing but its root.
    #[must_use]
    pub fn new(rule: Option<Rule>, size: Size) -> Self {
        static TAGS: AtomicU32 = AtomicU32::new(1);
        Self {
            size,
            rule,
            likely_rule: None,
            origin: Origin::Record,
            is_text_damaged: false,
            warnings: Vec::new(),
            source: None,
            tag: TAGS.fetch_add(1, Ordering::Relaxed),
            links: vec![Link::default()],
            own_nodes: Vec::new(),
        }
    }

    /// What its reader had to assume or leave out.
    #[must_use]
    #[doc(hidden)]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// One of its nodes.
    #[must_use]
    pub fn node(&self, id: NodeId) -> &Node {
        let index = self.link(id).node as usize;
        match index.checked_sub(SHARED_COUNT) {
            Some(own) => &self.own_nodes[own],
            None => &SHARED[index],
        }
    }

    /// The [node](Self::node) of this `id`, to change its notes.
    pub fn node_mut(&mut self, id: NodeId) -> &mut Node {
        let mut index = self.link(id).node as usize;
        if index < SHARED_COUNT {
            push_sparingly(&mut self.own_nodes, SHARED[index].clone());
            index = SHARED_COUNT + self.own_nodes.len() - 1;
            self.link_mut(id).node = index as u32;
        }
        &mut self.own_nodes[index - SHARED_COUNT]
    }

    /// Whether the id is of this tree, and its node has not been removed.
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        let is_own = id.index == 0 || id.tag == self.tag && (id.index as usize) < self.links.len();
        is_own && self.ancestry(id).all(|id| id == Self::ROOT || self.link(id).next != 0)
    }

    /// The node, if the tree [contains](Self::contains) it.
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        self.contains(id).then(|| self.node(id))
    }

    /// The node that has this [`NodeId::index`], if the tree contains one.
    #[must_use]
    #[doc(hidden)]
    pub fn node_id(&self, index: u32) -> Option<NodeId> {
        Some(self.id(index)).filter(|&id| self.contains(id))
    }

    /// The node before, unless this is the root.
    #[must_use]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        (id != Self::ROOT).then(|| self.id(self.link(id).parent))
    }

    /// The ways on from a node, the main one first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.first_child(id), |&child| self.next_sibling(child))
    }

    /// The variation that follows this one among its parent's.
    pub(crate) fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        let link = self.link(id);
        let is_last = link.next == 0 || self.links[link.parent as usize].last_child == id.index;
        (!is_last).then(|| self.id(link.next))
    }

    /// A node, its parent, and so on to the root.
    #[doc(hidden)]
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The root, its first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| self.first_child(id))
    }

    /// Every node, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&id| {
            self.first_child(id)
                .or_else(|| self.ancestry(id).find_map(|id| self.next_sibling(id)))
        })
    }

    /// Adds a last variation to `parent`.
    pub fn add_child(&mut self, parent: NodeId, step: Step) -> NodeId {
        let id = self.id(self.links.len() as u32);
        let link = Link {
            parent: parent.index,
            node: shared_index(step, false),
            ..Link::default()
        };
        push_sparingly(&mut self.links, link);
        self.append(parent, id);
        id
    }

    /// Gives a node these `children`, each of which it has or has had.
    pub(crate) fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        let old: Vec<_> = self.children(parent).collect();
        for child in old {
            self.link_mut(child).next = 0;
        }
        self.link_mut(parent).last_child = 0;
        for &child in children {
            self.append(parent, child);
        }
    }

    /// Changes a node's step, and lets it go on sharing.
    pub(super) fn set_step(&mut self, id: NodeId, step: Step) {
        if self.is_shared(id) {
            self.link_mut(id).node = shared_index(step, self.node(id).is_marked());
        } else {
            self.node_mut(id).step = step;
        }
    }

    /// Marks a node, and lets it go on sharing.
    pub(super) fn mark(&mut self, id: NodeId) {
        if self.is_shared(id) {
            self.link_mut(id).node = shared_index(self.node(id).step, true);
        } else {
            self.node_mut(id).set_mark(true);
        }
    }

    /// Notes the line that a node was read from, unless the tree is too large to spend memory on that.
    pub(super) fn set_line(&mut self, id: NodeId, line: u32) {
        if id.index < 100_000 {
            self.node_mut(id).line = line;
        }
    }

    /// Every node that was ever added, removed or not.
    pub(crate) fn all_ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        let tag = self.tag;
        (0..self.links.len() as u32).map(move |index| NodeId { index, tag })
    }

    /// The nodes that may have notes, removed or not.
    pub(super) fn noted_nodes_mut(&mut self) -> &mut [Node] {
        &mut self.own_nodes
    }

    /// Makes room for more `nodes`, of which `noted` have notes.
    pub(super) fn reserve(&mut self, nodes: usize, noted: usize) -> Result<()> {
        self.links
            .try_reserve_exact(nodes)
            .map_err(|_| ErrorKind::OutOfMemory)?;
        self.own_nodes
            .try_reserve_exact(noted)
            .map_err(|_| ErrorKind::OutOfMemory)?;
        Ok(())
    }

    fn id(&self, index: u32) -> NodeId {
        NodeId { index, tag: self.tag }
    }

    fn link(&self, id: NodeId) -> Link {
        self.links[id.index as usize]
    }

    fn link_mut(&mut self, id: NodeId) -> &mut Link {
        &mut self.links[id.index as usize]
    }

    fn is_shared(&self, id: NodeId) -> bool {
        (self.link(id).node as usize) < SHARED_COUNT
    }

    fn first_child(&self, id: NodeId) -> Option<NodeId> {
        let last = self.link(id).last_child;
        (last != 0).then(|| self.id(self.links[last as usize].next))
    }

    fn append(&mut self, parent: NodeId, child: NodeId) {
        let first = self.first_child(parent).unwrap_or(child);
        let last = self.link(parent).last_child;
        if last != 0 {
            self.links[last as usize].next = child.index;
        }
        self.link_mut(child).next = first.index;
        self.link_mut(parent).last_child = child.index;
    }
}

/// Grows by an eighth, where one more move in a large library would else double its memory.
fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 16);
    }
    list.push(item);
}

impl NodeId {
    /// A number that no other node of its tree has, for a front end that can pass only numbers.
    /// [`GameTree::node_id`] is the way back.
    #[must_use]
    #[doc(hidden)]
    pub fn index(self) -> u32 {
        self.index
    }
}

// The tag only serves to check an id, since the root is the same in every tree.
impl PartialEq for NodeId {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Hash for NodeId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.index.hash(state);
    }
}
