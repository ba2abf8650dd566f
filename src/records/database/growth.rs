//! Finding each stored position its place in a tree.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use super::position::{Position, PositionKey};
use super::record::Record;
use super::store::{Database, images};
use crate::records::{DatabaseValue, GameTree, Merger, NodeId, Note, Step, Verdict, Warning};
use crate::rules::{Color, Game, Point, Symmetry};

/// A move loses at once if the five follows within this many moves of both sides, as after an open three.
const AT_ONCE: u32 = 3;
/// A move is near a stone that is at most this many points away.
const NEAR: usize = 2;
/// How many of the longest lines are tried for a position that no move of the tree leads to.
const MOST_LINES: usize = 16;

/// A tree that takes in the positions of its rule and board, those with fewer stones first.
pub(super) struct Growth<'a> {
    database: &'a Database,
    tree: &'a mut GameTree,
    /// The node of each position, and the symmetry from its key's picture to the tree's.
    places: HashMap<PositionKey, (NodeId, Symmetry)>,
    merger: Merger,
    /// The index from which nodes are new.
    first_new: u32,
    /// For a branch, the number of stones at its start.
    start: Option<usize>,
    /// Whether a new position's value is also shown after the other moves that lead to it.
    shows_transpositions: bool,
    /// The positions that have been left out on purpose, if that is wanted.
    pruned: Option<HashSet<PositionKey>>,
    unplayable: usize,
}

/// A move from a node of the tree.
struct Way {
    parent: NodeId,
    /// In the position's own picture.
    point: Point,
    /// From that picture to the tree's.
    symmetry: Symmetry,
}

impl<'a> Growth<'a> {
    pub fn new(database: &'a Database, tree: &'a mut GameTree, from: Option<&[Point]>, prunes: bool) -> Self {
        let line = from.unwrap_or_default().iter().copied().map(Some);
        tree.extend(GameTree::ROOT, Color::Black, line);
        let first_new = tree.nodes().map(NodeId::index).max().unwrap_or(0) + 1;
        let mut growth = Self {
            database,
            tree,
            places: HashMap::new(),
            merger: Merger::default(),
            first_new,
            start: from.map(<[Point]>::len),
            shows_transpositions: from.is_some() || first_new > 1,
            pruned: prunes.then(HashSet::new),
            unplayable: 0,
        };
        growth.survey();
        growth
    }

    pub fn add(&mut self, position: &Position, record: &Record) {
        debug_assert_eq!(
            (Some(position.rule()), position.size()),
            (self.tree.rule, self.tree.size)
        );
        let (key, symmetries) = position.canonical();
        if !self.places.contains_key(&key) {
            let Some((id, symmetry)) = self.place(position, &key, record) else {
                return;
            };
            self.places
                .insert(key.clone(), (id, symmetries[0].inverse().then(symmetry)));
            self.add_value(id, record.value);
        }
        let (id, from_key) = self.places[&key];
        let texts = record.texts();
        let charset = self.database.charset;
        if !texts.comment.is_empty() {
            let comment = Note::Comment(charset.decode(&texts.comment).as_ref().into());
            self.merger.add(self.tree, id, &comment);
        }
        let size = position.size();
        for (&index, label) in texts
            .labels
            .iter()
            .filter(|label| size.contains(Point::from_index(*label.0)))
        {
            let points = images(position, &symmetries, Point::from_index(index)).into_iter();
            let points: Vec<_> = points
                .map(|index| from_key.apply(size, Point::from_index(index)))
                .collect();
            self.add_label(id, &points, &charset.decode(label));
        }
    }

    /// Puts the new moves in order, the best first, after those that the tree had.
    pub fn finish(self) {
        let tree = self.tree;
        let mut warnings = self.merger.finish(tree);
        if self.unplayable > 0 {
            warnings.push(Warning::UnplayablePositions(self.unplayable));
        }
        tree.warnings.append(&mut warnings);
        let forks: Vec<_> = tree.nodes().filter(|&id| tree.children(id).nth(1).is_some()).collect();
        for id in forks {
            let mut children: Vec<_> = tree.children(id).collect();
            children.sort_by_key(|&child| {
                let score = tree.node(child).verdict().and_then(DatabaseValue::move_score);
                (child.index() >= self.first_new).then_some(Reverse(score))
            });
            tree.set_children(id, &children);
        }
    }

    /// Notes the positions of the tree's own legal lines, and gives each its stored value.
    fn survey(&mut self) {
        let mut game = Game::new(self.tree.played_rule(), self.tree.size);
        // Each node, with the number of moves before it.
        let mut pending = vec![(GameTree::ROOT, 0)];
        while let Some((id, before)) = pending.pop() {
            while game.moves().len() > before {
                game.undo();
            }
            let node = self.tree.node(id);
            let is_legal = match node.step() {
                _ if node.changes_stones() => false,
                Step::Move(color, point) => color == game.mover() && game.play(point).is_ok(),
                step => step == Step::None,
            };
            if !is_legal {
                continue;
            }
            if id == GameTree::ROOT || node.step() != Step::None {
                self.note(id, &game);
            }
            let first = pending.len();
            pending.extend(self.tree.children(id).map(|child| (child, game.moves().len())));
            pending[first..].reverse();
        }
    }

    /// Notes that a node has the position of `game`. Of several that do, the first that goes on is its place.
    fn note(&mut self, id: NodeId, game: &Game) {
        let Some(position) = Position::after(game.rule(), game.size(), game.moves()) else {
            return;
        };
        let (key, symmetries) = position.canonical();
        if let Some(record) = self.database.records.get(&key) {
            self.add_value(id, record.value);
        }
        let goes_on = |id| self.tree.children(id).next().is_some();
        if self
            .places
            .get(&key)
            .is_none_or(|&(other, _)| goes_on(id) && !goes_on(other))
        {
            self.places.insert(key, (id, symmetries[0].inverse()));
        }
    }

    /// Adds a node for a position, and returns it with the symmetry from the position's picture to the tree's.
    fn place(&mut self, position: &Position, key: &PositionKey, record: &Record) -> Option<(NodeId, Symmetry)> {
        if self.start.is_some_and(|start| position.stone_count() <= start) {
            return None;
        }
        let mut ways = self.ways_to(position);
        if let Some(pruned) = self.pruned.as_mut().filter(|_| record.text.is_empty()) {
            let count = ways.len();
            ways.retain(|way| !loses_far_away(position, way.point, record.value));
            if ways.is_empty() && (count > 0 || position.parents().any(|(_, parent)| pruned.contains(&parent.key()))) {
                pruned.insert(key.clone());
                return None;
            }
        }
        let Some((first, others)) = ways.split_first() else {
            if self.start.is_some() {
                return None;
            }
            let place = self.lead_to(position);
            self.unplayable += usize::from(place.is_none());
            return place;
        };
        let step = |way: &Way| Step::Move(!position.mover(), way.symmetry.apply(position.size(), way.point));
        if self.shows_transpositions && !record.value.is_empty() {
            for way in others {
                let id = self.tree.add_child(way.parent, step(way));
                self.add_value(id, record.value);
            }
        }
        Some((self.tree.add_child(first.parent, step(first)), first.symmetry))
    }

    /// The legal moves that lead to a position from nodes of the tree, those from stored positions first.
    fn ways_to(&self, position: &Position) -> Vec<Way> {
        let mut ways: Vec<Way> = Vec::new();
        let mut stored = 0;
        for (point, parent) in position.parents() {
            let (key, symmetries) = parent.canonical();
            let Some(&(parent, from_key)) = self.places.get(&key) else {
                continue;
            };
            if ways.iter().any(|way| way.parent == parent) || !position.may_end_with(point) {
                continue;
            }
            let symmetry = symmetries[0].then(from_key);
            let way = Way {
                parent,
                point,
                symmetry,
            };
            if !self.database.records.contains_key(&key) {
                ways.push(way);
                continue;
            }
            ways.insert(stored, way);
            stored += 1;
            if !self.shows_transpositions && self.pruned.is_none() {
                break;
            }
        }
        ways
    }

    /// Makes up moves to a position, from the longest line of the tree that it can follow.
    fn lead_to(&mut self, position: &Position) -> Option<(NodeId, Symmetry)> {
        let size = position.size();
        let mut lines = self.lines_within(position);
        lines.sort_by_key(|(_, _, moves)| Reverse(moves.len()));
        lines.truncate(MOST_LINES);
        lines.push((GameTree::ROOT, Symmetry::IDENTITY, Vec::new()));
        let (mut at, symmetry, mut game, moves) = lines.into_iter().find_map(|(id, symmetry, line)| {
            let game = Game::from_moves(position.rule(), size, &line).ok()?;
            let own: Vec<_> = line
                .iter()
                .map(|&point| symmetry.inverse().apply(size, point))
                .collect();
            Some((id, symmetry, game, position.moves_after(&own)?))
        })?;
        for point in moves.into_iter().map(|point| symmetry.apply(size, point)) {
            at = self.tree.child_with(at, Step::Move(game.mover(), point));
            game.play(point).ok()?;
            self.note(at, &game);
        }
        Some((at, symmetry))
    }

    /// The lines of the tree whose stones are all in a position: each one's end, the symmetry from the position's
    /// picture to the tree's, and its moves.
    fn lines_within(&self, position: &Position) -> Vec<(NodeId, Symmetry, Vec<Point>)> {
        let mut lines = Vec::new();
        for symmetry in Symmetry::all() {
            let back = symmetry.inverse();
            let mut pending = vec![(GameTree::ROOT, Vec::new())];
            while let Some((id, moves)) = pending.pop() {
                let mover = Color::BOTH[moves.len() % 2];
                let is_there = |point| position.stones(mover).contains(&back.apply(position.size(), point));
                for child in self.tree.children(id) {
                    let node = self.tree.node(child);
                    match node.step() {
                        _ if node.changes_stones() => {}
                        Step::None => pending.push((child, moves.clone())),
                        Step::Move(color, point)
                            if color == mover
                                && self.tree.size.contains(point)
                                && !moves.contains(&point)
                                && is_there(point) =>
                        {
                            pending.push((child, [&moves[..], &[point]].concat()));
                        }
                        _ => {}
                    }
                }
                if !moves.is_empty() {
                    lines.push((id, symmetry, moves));
                }
            }
        }
        lines
    }

    fn add_value(&mut self, id: NodeId, value: DatabaseValue) {
        if !value.is_empty() {
            self.merger.add(self.tree, id, &Note::Verdict(value));
        }
    }

    /// Puts a board text on the first of some symmetric `points`, without the parts that any of them has.
    fn add_label(&mut self, id: NodeId, points: &[Point], label: &str) {
        let own = self.tree.node(id).labels().filter(|(point, _)| points.contains(point));
        let own: Vec<_> = own.flat_map(|(_, text)| text.split('/')).collect();
        let new: Vec<_> = label.split('/').filter(|part| !own.contains(part)).collect();
        if !new.is_empty() {
            self.merger
                .add(self.tree, id, &Note::Label(points[0], new.join("/").into()));
        }
    }
}

/// Whether the move on `point` that has led to a position of this `value` loses at once, and is near no stone.
fn loses_far_away(position: &Position, point: Point, value: DatabaseValue) -> bool {
    let is_near =
        |stone: &Point| *stone != point && stone.x().abs_diff(point.x()).max(stone.y().abs_diff(point.y())) <= NEAR;
    let loses = value.verdict() == Some(Verdict::Loss) && value.distance().is_some_and(|distance| distance <= AT_ONCE);
    loses
        && !Color::BOTH
            .into_iter()
            .any(|color| position.stones(color).iter().any(is_near))
}
