//! A database, studied as if it were a tree.

use std::cmp::Reverse;

use super::edit::{Edit, Walk};
use super::error::StudyError;
use super::finding::{Finding, check_position};
use super::history::History;
use super::state::Study;
use crate::engine::Answer;
use crate::engine::search::Score;
use crate::engine::solver::Solution;
use crate::records::GameTree;
use crate::records::database::{Database, DatabaseError, DatabaseValue, Position, Snapshot};
use crate::rules::{Game, Point, Rule, Size};

/// Walks and edits one rule and board of a [`Database`], which each call is lent.
///
/// A position shows all that is stored of it, in whichever orientation and by whichever order of moves
/// it was reached. Playing moves stores nothing; comments, board texts, proofs and deletions go
/// straight to the database.
#[derive(Debug)]
pub struct DatabaseStudy {
    view: Study,
    /// Positions that are shown though they are not stored: those that lead to a stored one from the
    /// empty board, and those that the user has played.
    guide: Database,
    history: History<Reversal>,
}

/// What takes one edit back.
#[derive(Debug)]
struct Reversal {
    stored: Snapshot,
    guide: Snapshot,
    /// The moves that the study stands after then, and after this is reversed in turn.
    there: Vec<Point>,
    back: Vec<Point>,
}

impl DatabaseStudy {
    /// The rules and boards that a database has positions of.
    #[must_use]
    pub fn boards(database: &Database) -> Vec<(Rule, Size)> {
        let mut boards = Vec::new();
        for (position, _) in database.positions() {
            let board = (position.rule(), position.size());
            if boards.last() != Some(&board) {
                boards.push(board);
            }
        }
        boards
    }

    /// Stands at the empty board.
    ///
    /// # Errors
    /// If the format has no place for the rule or the board.
    pub fn new(database: &Database, rule: Rule, size: Size) -> Result<Self, StudyError> {
        let mut study = Self {
            view: Study::new(GameTree::new(Some(rule), size))?,
            guide: Database::new(),
            history: History::new(),
        };
        for (position, _) in database.positions() {
            if position.rule() == rule && position.size() == size {
                study.connect(database, &position);
            }
        }
        study.go_to(database, &[])?;
        Ok(study)
    }

    /// What there is to show: a tree of the current line, with the stored moves at each of its
    /// positions, the best first. It is made anew at each step, so its nodes' ids do not last.
    #[must_use]
    pub fn view(&self) -> &Study {
        &self.view
    }

    /// Goes to the position after `moves`, and reads again what is stored along them.
    ///
    /// # Errors
    /// If one of them is not legal.
    pub fn go_to(&mut self, database: &Database, moves: &[Point]) -> Result<(), StudyError> {
        let rule = self.view.game().rule();
        let size = self.view.game().size();
        Game::from_moves(rule, size, moves)?;
        let mut tree = GameTree::new(Some(rule), size);
        let mut at = GameTree::ROOT;
        for count in 0..=moves.len() {
            let position = Position::after(rule, size, &moves[..count]).ok_or(DatabaseError::Unsupported)?;
            self.guide.fill_node(&mut tree, at, &position);
            database.fill_node(&mut tree, at, &position);
            let mut children: Vec<_> = tree.children(at).collect();
            children.sort_by_key(|&id| {
                let score = tree.node(id).verdict().and_then(DatabaseValue::move_score);
                Reverse(score.unwrap_or(Score::DRAW))
            });
            tree.set_children(at, &children);
            if let Some(&next) = moves.get(count) {
                at = tree.extend(at, position.mover(), [Some(next)]).0;
            }
        }
        self.view = Study::new(tree)?;
        self.view.go_to(at)?;
        Ok(())
    }

    /// As [`Study::walk`].
    ///
    /// # Errors
    /// If the stored move is not legal.
    pub fn walk(&mut self, database: &Database, walk: Walk) -> Result<(), StudyError> {
        loop {
            let before = self.moves();
            let mut view = self.view.clone();
            let moves = view.walk(walk)?.moves();
            self.go_to(database, moves)?;
            if walk != Walk::End || moves == before {
                return Ok(());
            }
        }
    }

    /// As [`Study::edit`]. [`Edit::Transform`] only turns the view.
    ///
    /// # Errors
    /// As there, or if a database has no place for it.
    pub fn edit(&mut self, database: &mut Database, edit: Edit) -> Result<(), StudyError> {
        let position = self.position()?;
        match &edit {
            Edit::Play(moves) if moves.contains(&None) => Err(StudyError::NotInADatabase),
            Edit::Play(_) | Edit::Transform(_) => {
                let mut view = self.view.clone();
                view.edit(edit)?;
                self.go_to(database, view.game().moves())?;
                self.keep_line(database);
                Ok(())
            }
            Edit::Comment(text) => self.store(database, 0, |database, _| database.set_comment(&position, text)),
            Edit::Label(point, text) => {
                self.store(database, 0, |database, _| database.set_label(&position, *point, text))
            }
            Edit::Delete if position.stone_count() == 0 => Err(StudyError::DeletingTheStart),
            Edit::Delete => self.store(database, 1, |database, guide| {
                delete(database, guide, &position);
                Ok::<_, StudyError>(())
            }),
            _ => Err(StudyError::NotInADatabase),
        }
    }

    /// Stores what the solver has proved of the current position, as one edit.
    ///
    /// # Errors
    /// As for [`Database::add_answer`].
    pub fn add_answer(&mut self, database: &mut Database, answer: &Answer) -> Result<Finding, StudyError> {
        let game = self.view.game().clone();
        let finding = Finding::of(&game, answer)?;
        self.store(database, 0, |database, _| database.add_answer(&game, answer))?;
        Ok(finding)
    }

    /// Takes back the last edit, and goes to where it was made.
    ///
    /// # Errors
    /// If there is none.
    pub fn undo(&mut self, database: &mut Database) -> Result<(), StudyError> {
        let reversed = self.history.undo(|last| last.apply(database, &mut self.guide));
        let moves = reversed.ok_or(StudyError::NothingToUndo)?.back.clone();
        self.go_to(database, &moves)
    }

    /// Makes the last undone edit again, and goes to where it led.
    ///
    /// # Errors
    /// If there is none.
    pub fn redo(&mut self, database: &mut Database) -> Result<(), StudyError> {
        let reversed = self.history.redo(|last| last.apply(database, &mut self.guide));
        let moves = reversed.ok_or(StudyError::NothingToRedo)?.back.clone();
        self.go_to(database, &moves)
    }

    fn moves(&self) -> Vec<Point> {
        self.view.game().moves().to_vec()
    }

    fn position(&self) -> Result<Position, DatabaseError> {
        Position::of(self.view.game()).ok_or(DatabaseError::Unsupported)
    }

    /// Does `work` on the database and the guide as one edit, and then goes `steps_back`.
    fn store<E>(
        &mut self,
        database: &mut Database,
        steps_back: usize,
        work: impl FnOnce(&mut Database, &mut Database) -> Result<(), E>,
    ) -> Result<(), StudyError>
    where
        StudyError: From<E>,
    {
        let there = self.moves();
        let back = there[..there.len() - steps_back].to_vec();
        let ((result, stored), guide) = self
            .guide
            .recording(|guide| database.recording(|database| work(database, guide)));
        if let Err(error) = result {
            database.restore(stored);
            return Err(error.into());
        }
        if !stored.is_empty() || !guide.is_empty() {
            self.history.push(Reversal {
                stored,
                guide,
                there,
                back: back.clone(),
            });
        }
        self.go_to(database, &back)
    }

    /// Lets the current line be found again.
    fn keep_line(&mut self, database: &Database) {
        let game = self.view.game();
        for count in 1..=game.moves().len() {
            let position = Position::after(game.rule(), game.size(), &game.moves()[..count]);
            if let Some(position) = position.filter(|position| database.value(position).is_none()) {
                self.guide.insert(&position);
            }
        }
    }

    /// Makes up legal moves that lead to a stored position, unless some do.
    fn connect(&mut self, database: &Database, position: &Position) {
        let is_reached = |position: &Position, guide: &Database| {
            let mut parents = position.parents();
            parents.any(|(point, parent)| is_shown(database, guide, &parent) && position.may_end_with(point))
        };
        if is_reached(position, &self.guide) {
            return;
        }
        let moves = position.moves().unwrap_or_default();
        let above = (0..moves.len()).rev();
        for parent in above.filter_map(|count| Position::after(position.rule(), position.size(), &moves[..count])) {
            self.guide.insert(&parent);
            if is_reached(&parent, &self.guide) {
                return;
            }
        }
    }
}

fn is_shown(database: &Database, guide: &Database, position: &Position) -> bool {
    database.value(position).is_some() || guide.value(position).is_some()
}

/// Deletes a branch, also across the positions in it that only the guide has.
fn delete(database: &mut Database, guide: &mut Database, position: &Position) {
    let mut pending = vec![position.clone()];
    while let Some(position) = pending.pop() {
        database.delete_branch(&position);
        guide.delete(&position);
        for (point, _) in guide.children(&position) {
            let Some(child) = position.with(point) else { continue };
            if !child.parents().any(|(_, other)| is_shown(database, guide, &other)) {
                guide.delete(&child);
                pending.push(child);
            }
        }
    }
}

impl Reversal {
    fn apply(self, database: &mut Database, guide: &mut Database) -> Self {
        Self {
            stored: database.restore(self.stored),
            guide: guide.restore(self.guide),
            there: self.back,
            back: self.there,
        }
    }
}

impl Database {
    /// Stores the answer to a job that solved `game` or looked for its defences: a win with its
    /// proof, or each move that loses and the few that do not.
    ///
    /// # Errors
    /// If the answer is of another kind or position, or the format has no place for the game.
    #[doc(hidden)]
    pub fn add_answer(&mut self, game: &Game, answer: &Answer) -> Result<(), StudyError> {
        let finding = Finding::of(game, answer)?;
        let position = Position::of(game).ok_or(DatabaseError::Unsupported)?;
        if let Some(proof) = answer.proof() {
            check_position(game, proof)?;
            self.add_proof(proof)?;
        }
        let Answer::Replies(replies) = answer else {
            return Ok(());
        };
        for (point, solution) in replies {
            let Some(after) = position.with(*point) else { continue };
            match solution {
                Solution::Win(proof) => self.add_proof(proof)?,
                _ if finding.is_notice() => {}
                _ => self.insert(&after),
            }
        }
        Ok(())
    }
}
