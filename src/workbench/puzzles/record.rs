//! A puzzle as a record: a set-up, with its solution as variations.
//!
//! SGF's `SO` holds its source, and our own property `PUZZLE` the rest, after a version:
//!
//! ```text
//! PUZZLE[2 goal=defend by=fours grade=3 also=g7,j8 missed=yes]
//! ```
//!
//! Version 1 had neither `goal` nor `also`, the other first moves that solve it.

use std::fmt::Write;

use super::grade::Grade;
use super::puzzle::{Goal, Puzzle, after};
use super::solution::{is_a_set_up, lines_from};
use crate::records::{Filling, GameTree, NodeId, Note, RecordError, Step};
use crate::rules::{Game, Point};

const PROPERTY: &str = "PUZZLE";
const VERSION: &str = "2";
const READABLE: [&str; 2] = ["1", VERSION];
/// A fork with fewer stones than this before it parts different puzzles, and not the lines of a solution.
const FEWEST_STONES: usize = 6;

impl Puzzle {
    /// The puzzles that a record sets, whoever has composed them.
    ///
    /// Each set-up is one, and the moves after it are its composer's solution. Without a set-up, a puzzle is
    /// the position where the variations part, if that has six stones, or else the end of each line.
    /// A game that is over or has a result sets none.
    ///
    /// # Errors
    /// If the way to a puzzle cannot be played.
    pub fn all_in(tree: &GameTree) -> Result<Vec<Self>, RecordError> {
        let mut puzzles = Vec::new();
        for start in starts(tree) {
            let game = position_at(tree, start)?;
            if game.outcome().is_none() && game.board().five().is_none() && !game.stones().is_empty() {
                puzzles.push(Self::read(tree, start, &game));
            }
        }
        Ok(puzzles)
    }

    /// Its record. The root's comment gives the task in English, for programs that know no more of puzzles.
    #[must_use]
    pub fn to_tree(&self) -> GameTree {
        let mover = self.game.mover();
        let mut tree = GameTree::new(Some(self.game.rule()), self.game.size());
        let root = tree.node_mut(GameTree::ROOT);
        for &point in self.game.stones() {
            if let Some(color) = self.game.stone(point) {
                root.add(Note::Area(Filling::Stones(color), [point; 2]));
            }
        }
        root.add(Note::Player(mover));
        root.set_property(PROPERTY, &self.facts());
        root.set_property("SO", self.source().unwrap_or_default());
        root.set_comment(format!("{}\n{}", self.task(), self.comment).trim());
        for line in &self.lines {
            tree.extend(GameTree::ROOT, mover, line.iter().copied().map(Some));
        }
        if let Some(played) = self.missed_by {
            let id = tree.child_with(GameTree::ROOT, Step::Move(mover, played));
            tree.node_mut(id).set_property("BM", "1");
            tree.node_mut(id).set_comment(match self.goal {
                Goal::Win => "Played in the game. It misses the win.",
                Goal::Defend => "Played in the game. It allows a forced win.",
            });
            tree.extend(id, !mover, self.punishment.iter().copied().map(Some));
        }
        tree
    }

    fn task(&self) -> String {
        let mut task = format!("{self}.");
        if let Some(grade) = self.grade {
            let _ = write!(task, " Grade {} of 5.", grade.number());
        }
        if self.missed_by.is_some() {
            task.push_str(" Missed in the game.");
        }
        task
    }

    fn facts(&self) -> String {
        let mut facts = String::from(VERSION);
        if self.goal == Goal::Defend {
            facts.push_str(" goal=defend");
        }
        if let Some(method) = self.method {
            let _ = write!(facts, " by={method}");
        }
        if let Some(grade) = self.grade {
            let _ = write!(facts, " grade={}", grade.number());
        }
        if !self.others.is_empty() {
            let others: Vec<_> = self.others.iter().map(Point::to_string).collect();
            let _ = write!(facts, " also={}", others.join(","));
        }
        if self.missed_by.is_some() {
            facts.push_str(" missed=yes");
        }
        facts
    }

    fn read(tree: &GameTree, start: NodeId, game: &Game) -> Self {
        let node = tree.node(start);
        let mut puzzle = Self::new(game);
        let facts = node.property(PROPERTY).unwrap_or_default();
        let mut words = facts.split(' ');
        puzzle.lines = lines_from(tree, start, &puzzle.game);
        if words.next().is_some_and(|version| READABLE.contains(&version)) {
            for fact in words.filter_map(|word| word.split_once('=')) {
                match fact {
                    ("goal", "defend") => puzzle.goal = Goal::Defend,
                    ("by", method) => puzzle.method = method.parse().ok(),
                    ("also", points) => puzzle.read_others(points),
                    ("grade", number) => puzzle.grade = number.parse().ok().and_then(Grade::new),
                    ("missed", "yes") => puzzle.read_bad_move(tree, start),
                    _ => {}
                }
            }
        }
        let titles = [node.property("N"), tree.detail("GN"), tree.detail("SO")];
        let titles: Vec<_> = titles.into_iter().flatten().filter(|title| !title.is_empty()).collect();
        puzzle.source = (!titles.is_empty()).then(|| titles.join(", "));
        let comment = node.comment();
        puzzle.comment = comment.strip_prefix(&puzzle.task()).unwrap_or(comment).trim().into();
        puzzle
    }

    fn read_others(&mut self, points: &str) {
        for point in points.split(',').filter_map(|name| name.parse().ok()) {
            let has_a_line = self.lines.iter().any(|line| line[0] == point);
            if has_a_line && self.solutions().all(|known| known != point) {
                self.others.push(point);
            }
        }
    }

    fn read_bad_move(&mut self, tree: &GameTree, start: NodeId) {
        let bad_move = tree.children(start).find(|&id| tree.node(id).property("BM").is_some());
        let nodes = std::iter::successors(bad_move, |&id| tree.children(id).next());
        let line: Vec<_> = nodes.map_while(|id| tree.node(id).step().point()).collect();
        if let [played, punishment @ ..] = after(&self.game, &line).moves() {
            self.missed_by = Some(*played);
            if self.goal == Goal::Defend {
                self.punishment = punishment.to_vec();
            }
        }
    }
}

/// The nodes whose positions are puzzles.
fn starts(tree: &GameTree) -> Vec<NodeId> {
    let is_continued = |id| tree.children(id).any(|child| is_a_set_up(tree, child));
    let is_complete = |&id: &NodeId| is_a_set_up(tree, id) && !is_continued(id);
    let set_ups: Vec<_> = tree.nodes().filter(is_complete).collect();
    if !set_ups.is_empty() || tree.outcome().is_some() {
        return set_ups;
    }
    let mut stones = 0;
    for id in tree.main_line() {
        stones += usize::from(tree.node(id).step().point().is_some());
        match tree.children(id).nth(1) {
            Some(_) if stones >= FEWEST_STONES => return vec![id],
            Some(_) => break,
            None => {}
        }
    }
    tree.nodes().filter(|&id| tree.children(id).next().is_none()).collect()
}

/// The position, with the side to move that the solution tells, if there is one.
fn position_at(tree: &GameTree, start: NodeId) -> Result<Game, RecordError> {
    let game = tree.position_at(start)?;
    let onwards = std::iter::successors(Some(start), |&id| tree.children(id).next());
    let by_solution = onwards.skip(1).find_map(|id| tree.node(id).step().color());
    if game.moves().is_empty() && by_solution == Some(!game.mover()) {
        return Ok(game.pass().unwrap_or(game));
    }
    Ok(game)
}
