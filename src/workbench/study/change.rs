//! Changing a tree, while noting how to change it back.
//!
//! Nothing is copied but the notes of the node that changes. A deleted branch stays in the tree's
//! memory, unlinked, so that its deletion is undone in one step however large it is.

use super::edit::Edit;
use super::error::StudyError;
use crate::records::{Filling, GameTree, Node, NodeId, Note, Origin, Step};
use crate::rules::{Error, Game, Point, Rule, Symmetry};

/// One step back to an earlier state of a tree.
#[derive(Clone, Debug)]
pub(super) enum Change {
    /// The node's place among its siblings, or `None` for out of the tree.
    Place(NodeId, Option<usize>),
    Notes(NodeId, Node),
    Transform(Symmetry),
    Rule(Option<Rule>),
}

/// Makes `changes` from the last to the first, and returns those that lead back.
pub(super) fn revert(tree: &mut GameTree, changes: Vec<Change>) -> Vec<Change> {
    let mut editor = Editor::new(tree);
    for change in changes.into_iter().rev() {
        match change {
            Change::Place(id, place) => editor.place(id, place),
            Change::Notes(id, node) => editor.revise(id, |own| *own = node),
            Change::Transform(symmetry) => {
                let result = editor.transform(symmetry);
                debug_assert!(result.is_ok(), "its inverse has been made");
            }
            Change::Rule(rule) => editor.state_rule(rule),
        }
    }
    editor.changes
}

pub(super) struct Editor<'a> {
    pub tree: &'a mut GameTree,
    /// What reverts the work so far. A change that changes nothing is not listed.
    pub changes: Vec<Change>,
}

impl<'a> Editor<'a> {
    pub fn new(tree: &'a mut GameTree) -> Self {
        Self {
            tree,
            changes: Vec::new(),
        }
    }

    /// Makes an edit at the node `at`, whose position is `game`. Returns the node to go to.
    pub fn edit(&mut self, at: NodeId, game: &Game, edit: Edit) -> Result<NodeId, StudyError> {
        match edit {
            Edit::Play(moves) if self.is_whole_game(at, &moves) => {
                let start = self.tree.position_at(GameTree::ROOT)?;
                return self.play(GameTree::ROOT, &start, moves);
            }
            Edit::Play(moves) => return self.play(at, game, moves),
            Edit::SetUp(points, color) => {
                let filling = color.map_or(Filling::Empty, Filling::Stones);
                let notes = points.into_iter().map(|point| Note::Area(filling, [point; 2]));
                return Ok(self.set_up(at, notes.collect()));
            }
            Edit::Mover(color) if color == game.mover() => {}
            Edit::Mover(color) => return Ok(self.set_up(at, vec![Note::Player(color)])),
            Edit::Label(point, _) | Edit::Shape(point, _) if !self.tree.size.contains(point) => {
                return Err(Error::OffBoard(point).into());
            }
            Edit::Comment(text) => self.revise(at, |node| node.set_comment(&text)),
            Edit::Label(point, text) => self.revise(at, |node| node.set_label(point, &text)),
            Edit::Shape(point, shape) => self.revise(at, |node| node.set_shape(point, shape)),
            Edit::Mark(is_marked) => self.revise(at, |node| node.set_mark(is_marked)),
            Edit::Detail(name, value) => {
                let before = self.tree.node(GameTree::ROOT).clone();
                self.tree.set_detail(&name, &value)?;
                self.note_revision(GameTree::ROOT, before);
            }
            Edit::Promote => {
                let line: Vec<_> = self.tree.ancestry(at).collect();
                for id in line {
                    self.place(id, Some(0));
                }
            }
            Edit::Delete => {
                let parent = self.tree.parent(at).ok_or(StudyError::DeletingTheStart)?;
                self.place(at, None);
                return Ok(parent);
            }
            Edit::Transform(symmetry) => self.transform(symmetry)?,
            Edit::Rule(rule) if self.tree.rule == Some(rule) => {}
            Edit::Rule(rule) => {
                self.state_rule(Some(rule));
                self.drop_verdicts();
                let legal = self.tree.ancestry(at).find(|&id| self.tree.position_at(id).is_ok());
                return Ok(legal.unwrap_or(at));
            }
        }
        Ok(at)
    }

    /// Follows or adds a line from the node whose position is `game`, and returns its end.
    pub fn play(&mut self, from: NodeId, game: &Game, moves: Vec<Option<Point>>) -> Result<NodeId, StudyError> {
        // A record may end in a forbidden move, but none is added here.
        let mut trial = game.clone();
        for &step in &moves {
            match step {
                Some(point) => trial.play(point)?,
                None => trial = trial.pass()?,
            }
        }
        let (end, first_new) = self.tree.extend(from, game.mover(), moves);
        if let Some(id) = first_new {
            self.changes.push(Change::Place(id, None));
        }
        Ok(end)
    }

    pub fn revise(&mut self, id: NodeId, revise: impl FnOnce(&mut Node)) {
        let before = self.tree.node(id).clone();
        revise(self.tree.node_mut(id));
        self.note_revision(id, before);
    }

    fn note_revision(&mut self, id: NodeId, before: Node) {
        if self.tree.node(id).notes != before.notes {
            self.changes.push(Change::Notes(id, before));
        }
    }

    fn is_whole_game(&self, at: NodeId, moves: &[Option<Point>]) -> bool {
        let stones = self
            .tree
            .ancestry(at)
            .filter_map(|id| self.tree.node(id).step().point());
        moves.len() > 1 && moves[0].is_some() && moves[0] == stones.last()
    }

    fn set_up(&mut self, at: NodeId, notes: Vec<Note>) -> NodeId {
        let is_fresh = self.tree.node(at).step() == Step::None && self.tree.children(at).next().is_none();
        let mut id = at;
        if !is_fresh && !notes.is_empty() {
            id = self.tree.add_child(at, Step::None);
            self.changes.push(Change::Place(id, None));
        }
        self.revise(id, |node| {
            for note in notes {
                node.notes.retain(|old| !replaces(&note, old));
                node.add(note);
            }
        });
        id
    }

    fn place(&mut self, id: NodeId, place: Option<usize>) {
        let Some(parent) = self.tree.parent(id) else { return };
        let before = self.tree.children(parent).position(|child| child == id);
        if before == place {
            return;
        }
        match place {
            Some(place) => self.tree.move_to(id, place),
            None => self.tree.remove(id),
        }
        self.changes.push(Change::Place(id, before));
    }

    fn state_rule(&mut self, rule: Option<Rule>) {
        let former = std::mem::replace(&mut self.tree.rule, rule);
        self.changes.push(Change::Rule(former));
    }

    fn drop_verdicts(&mut self) {
        let is_a_library = self.tree.origin == Origin::Library;
        for id in self.tree.all_ids() {
            let mut node = self.tree.node(id).clone();
            if node.drop_verdicts(is_a_library) {
                self.revise(id, |own| *own = node);
            }
        }
    }

    fn transform(&mut self, symmetry: Symmetry) -> Result<(), StudyError> {
        let size = self.tree.size;
        if !Symmetry::of(size).any(|fitting| fitting == symmetry) {
            return Err(StudyError::NotSquare);
        }
        self.tree.turn(symmetry)?;
        self.changes.push(Change::Transform(symmetry.inverse()));
        Ok(())
    }
}

/// Whether both notes say who moves, or both say what stands on the same points.
fn replaces(new: &Note, old: &Note) -> bool {
    match (new, old) {
        (Note::Player(_), Note::Player(_)) => true,
        (Note::Area(_, a), Note::Area(Filling::Stones(_) | Filling::Empty, b)) => a == b,
        _ => false,
    }
}
