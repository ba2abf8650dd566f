//! A tree, the node that is being looked at, and the edits so far.

use super::change::{Change, Editor, revert};
use super::edit::{Edit, Walk};
use super::error::StudyError;
use super::finding::{Finding, check_position, lines_of};
use super::history::History;
use crate::engine::Answer;
use crate::records::{GameTree, Node, NodeId, ResultKeeper, Warning};
use crate::rules::{Game, Point};

/// A tree that is being worked on. It always stands at a node whose position is legal.
///
/// The last 10,000 edits can be undone. The cost of an edit, and of undoing it, does not grow with
/// the tree, except that [`Edit::Transform`] and [`Edit::Rule`] visit every node.
#[derive(Clone, Debug)]
pub struct Study {
    tree: GameTree,
    at: NodeId,
    game: Game,
    warnings: Vec<Warning>,
    history: History<Reversal>,
    result: ResultKeeper,
    saved_revision: Option<u64>,
}

/// What takes one edit back.
#[derive(Clone, Debug)]
struct Reversal {
    changes: Vec<Change>,
    /// Where the study stands after them, and after they are reversed in turn.
    there: NodeId,
    back: NodeId,
}

impl Study {
    /// Stands at the root. A tree that states no rule gets the one that its main line is played under.
    ///
    /// # Errors
    /// If the set-up at the root is not legal.
    pub fn new(mut tree: GameTree) -> Result<Self, StudyError> {
        let mut warnings = tree.warnings().to_vec();
        let rule = tree.played_rule();
        if tree.rule.is_none() && tree.children(GameTree::ROOT).next().is_some() {
            warnings.push(Warning::RuleAssumed(rule));
        }
        tree.rule = Some(rule);
        Ok(Self {
            game: tree.position_at(GameTree::ROOT)?,
            at: GameTree::ROOT,
            tree,
            warnings,
            history: History::new(),
            result: ResultKeeper::default(),
            saved_revision: Some(0),
        })
    }

    /// The tree, with all its edits.
    #[must_use]
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// What had to be assumed or left out when the tree was read.
    #[must_use]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The node that it stands at.
    #[must_use]
    pub fn at(&self) -> NodeId {
        self.at
    }

    /// The current node's step and notes.
    #[must_use]
    pub fn node(&self) -> &Node {
        self.tree.node(self.at)
    }

    /// The current node's position.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves that the tree has from here, the main one first, each with its node.
    pub fn variations(&self) -> impl Iterator<Item = (Point, NodeId)> {
        let children = self.tree.children(self.at);
        children.filter_map(|id| Some((self.tree.node(id).step().point()?, id)))
    }

    /// Goes to a node.
    ///
    /// # Errors
    /// If the tree does not contain it, or the line to it is not legal.
    pub fn go_to(&mut self, node: NodeId) -> Result<&Game, StudyError> {
        self.game = self.tree.position_at(node)?;
        self.at = node;
        Ok(&self.game)
    }

    /// Goes to a node that is found from this one.
    ///
    /// # Errors
    /// If the line to it is not legal.
    pub fn walk(&mut self, walk: Walk) -> Result<&Game, StudyError> {
        let tree = &self.tree;
        let parent = tree.parent(self.at);
        let first_child = |id: &NodeId| tree.children(*id).next();
        let target = match walk {
            Walk::Back => parent,
            Walk::On => first_child(&self.at),
            Walk::Start => Some(GameTree::ROOT),
            Walk::End => std::iter::successors(Some(self.at), first_child).last(),
            Walk::Other => tree.next_sibling(self.at).or_else(|| first_child(&parent?)),
        };
        self.go_to(target.unwrap_or(self.at))
    }

    /// Makes an edit, and returns the node that it then stands at. One that changes nothing, such as
    /// following a variation, leaves nothing to undo.
    ///
    /// # Errors
    /// If the edit is not possible here, or leads to a position that is not legal.
    pub fn edit(&mut self, edit: Edit) -> Result<NodeId, StudyError> {
        let at = self.at;
        let game = self.game.clone();
        self.attempt(|editor| editor.edit(at, &game, edit))?;
        Ok(self.at)
    }

    /// Takes the answer to a job that solved the position of the node `at`, or looked for its
    /// defences. A win or the defences enter the tree as one edit, with the comment that `word`
    /// gives. A [notice](Finding::is_notice) changes nothing.
    ///
    /// # Errors
    /// If the tree does not contain the node, or the answer is of another kind or position.
    pub fn add_answer(
        &mut self,
        at: NodeId,
        answer: &Answer,
        word: impl FnOnce(&Finding) -> String,
    ) -> Result<Finding, StudyError> {
        let game = self.tree.position_at(at)?;
        let finding = Finding::of(&game, answer)?;
        if let Some(proof) = answer.proof() {
            check_position(&game, proof)?;
            self.add_lines(at, &game, lines_of(proof), &word(&finding))?;
        } else if let Finding::Defences(points) = &finding {
            let lines = points.iter().map(|&point| vec![point]).collect();
            self.add_lines(at, &game, lines, &word(&finding))?;
        }
        Ok(finding)
    }

    /// Takes back the last edit, and goes to where it was made.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self) -> Result<&Game, StudyError> {
        let reversed = self.history.undo(|last| last.apply(&mut self.tree));
        let target = reversed.ok_or(StudyError::NothingToUndo)?.back;
        self.go_to(target)
    }

    /// Makes the last undone edit again, and goes to where it led.
    ///
    /// # Errors
    /// If there is none.
    pub fn redo(&mut self) -> Result<&Game, StudyError> {
        let reversed = self.history.redo(|last| last.apply(&mut self.tree));
        let target = reversed.ok_or(StudyError::NothingToRedo)?.back;
        self.go_to(target)
    }

    /// Whether there is an edit to undo.
    #[must_use]
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is an edit to redo.
    #[must_use]
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// A number for the tree's present state. Each edit gives a new one, and undoing it the old one.
    #[must_use]
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    /// Whether it has been edited since it was begun or [saved](Study::mark_saved).
    #[must_use]
    pub fn has_changes(&self) -> bool {
        self.saved_revision != Some(self.revision())
    }

    /// Notes that the tree is saved as it is now.
    pub fn mark_saved(&mut self) {
        self.saved_revision = Some(self.revision());
    }

    /// Notes that no state of the tree is saved, as when it was pasted or recovered.
    pub fn mark_unsaved(&mut self) {
        self.saved_revision = None;
    }

    fn add_lines(&mut self, at: NodeId, game: &Game, lines: Vec<Vec<Point>>, comment: &str) -> Result<(), StudyError> {
        let here = self.at;
        self.attempt(|editor| {
            for line in lines {
                let end = editor.play(at, game, line.into_iter().map(Some).collect())?;
                // The node itself may be a forbidden move, which nothing can follow.
                editor.tree.position_at(end)?;
            }
            editor.revise(at, |node| node.append_comment(comment));
            Ok(here)
        })
    }

    /// Does `work` as one edit and goes to the node that it gives, or else leaves all as it was.
    fn attempt(&mut self, work: impl FnOnce(&mut Editor) -> Result<NodeId, StudyError>) -> Result<(), StudyError> {
        let there = self.at;
        self.result.before_edit(&self.tree);
        let mut editor = Editor::new(&mut self.tree);
        let target = work(&mut editor);
        if let Some(result) = self.result.after_edit(editor.tree) {
            editor.revise(GameTree::ROOT, |root| root.set_property("RE", &result));
        }
        let changes = editor.changes;
        if let Err(error) = target.and_then(|target| self.go_to(target)) {
            revert(&mut self.tree, changes);
            return Err(error);
        }
        if !changes.is_empty() {
            let back = self.at;
            self.history.push(Reversal { changes, there, back });
        }
        Ok(())
    }
}

impl Reversal {
    fn apply(self, tree: &mut GameTree) -> Self {
        Self {
            changes: revert(tree, self.changes),
            there: self.back,
            back: self.there,
        }
    }
}
