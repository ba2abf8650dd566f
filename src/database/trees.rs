//! Between a database, which is a graph of positions, and trees of moves.

use std::collections::HashMap;

use super::error::{DatabaseError, DatabaseNote};
use super::position::{Position, PositionKey};
use super::record::{Record, Texts};
use super::store::{Database, images};
use crate::records::database_value::DatabaseValue;
use crate::records::{Filling, GameTree, Node, NodeId, Note, Origin, Step};
use crate::rules::{Point, Rule, Symmetry};

impl Database {
    /// Takes in every position of a tree, under this rule, as [`Database::merge`] does. In a tree from
    /// a `.lib`, board texts such as `W25` are verdicts too.
    ///
    /// # Errors
    /// If the format has no place for the rule or the board, if the tree's text does not decode, or as
    /// for [`Database::merge`].
    pub fn add_tree(&mut self, tree: &GameTree, rule: Rule) -> Result<Vec<DatabaseNote>, DatabaseError> {
        let empty = Position::after(rule, tree.size, &[]).ok_or(DatabaseError::Unsupported)?;
        if tree.is_text_damaged {
            return Err(DatabaseError::UnknownEncoding);
        }
        let mut import = Import::default();
        // The nodes above the current one, with their positions.
        let mut line: Vec<(NodeId, Position)> = Vec::new();
        let mut left_out = 0;
        for id in tree.nodes() {
            if let Some(parent) = tree.parent(id) {
                let Some(index) = line.iter().rposition(|above| above.0 == parent) else {
                    left_out += 1;
                    continue;
                };
                line.truncate(index + 1);
            }
            let before = line.last().map_or(&empty, |above| &above.1);
            let position = match tree.node(id).step() {
                _ if changes_stones(tree.node(id)) => None,
                Step::None if line.len() < 2 * tree.size.area() => Some(before.clone()),
                Step::Move(color, point) if color == before.mover() => before.with(point),
                _ => None,
            };
            let Some(position) = position else {
                left_out += 1;
                continue;
            };
            import.add_node(tree.node(id), &position)?;
            if tree.origin == Origin::Library {
                import.add_verdicts(tree.node(id), &position)?;
            }
            line.push((id, position));
        }
        let mut notes = import.notes;
        let is_watched = self.journal.is_some() || self.recorded.is_some();
        if self.is_empty() && !is_watched && self.charset == import.database.charset {
            self.records = import.database.records;
        } else {
            notes.extend(self.merge(&import.database)?);
        }
        if left_out > 0 {
            notes.push(DatabaseNote::LeftOut { positions: left_out });
        }
        Ok(notes)
    }

    /// A tree for each rule and board, in which each position comes once, in one orientation. Where no
    /// stored position leads to one, moves are made up that do. [`Database::fill_node`] adds the other ways.
    #[must_use]
    pub fn to_trees(&self) -> Vec<GameTree> {
        let mut forest: Vec<Growth> = Vec::new();
        for (position, record) in self.sorted_positions() {
            let rule = Some(position.rule());
            let size = position.size();
            if forest
                .last()
                .is_none_or(|last| (last.tree.rule, last.tree.size) != (rule, size))
            {
                let mut tree = GameTree::new(rule, size);
                tree.is_text_damaged = self.is_encoding_unknown();
                forest.push(Growth {
                    tree,
                    placed: HashMap::new(),
                });
            }
            let Some(growth) = forest.last_mut() else { continue };
            let (id, symmetry) = growth.place(&position);
            let node = growth.tree.node_mut(id);
            let texts = record.texts();
            node.set_comment(&self.charset.decode(&texts.comment));
            for (&index, label) in &texts.labels {
                let point = Point::from_index(index);
                if size.contains(point) {
                    node.set_label(symmetry.apply(size, point), &self.charset.decode(label));
                }
            }
            set_value(node, record.value);
        }
        forest.into_iter().map(|growth| growth.tree).collect()
    }

    /// Makes a node show what is stored of its `position`, in that orientation and by whatever order of
    /// moves it was reached. It gets the comment, the board texts and the value, and a child with its value
    /// for each stored move, twins included.
    pub fn fill_node(&self, tree: &mut GameTree, id: NodeId, position: &Position) {
        self.fill_notes(tree, id, position);
        for (point, value) in self.children(position) {
            let step = Step::Move(position.mover(), point);
            let known = tree.children(id).find(|&child| tree.node(child).step() == step);
            let child = known.unwrap_or_else(|| tree.add_child(id, step));
            set_value(tree.node_mut(child), value);
        }
    }

    /// The same without the children.
    pub(super) fn fill_notes(&self, tree: &mut GameTree, id: NodeId, position: &Position) {
        if let Some(entry) = self.entry(position) {
            let node = tree.node_mut(id);
            node.set_comment(&entry.comment);
            let old: Vec<Point> = node.labels().map(|(point, _)| point).collect();
            for point in old {
                node.set_label(point, "");
            }
            for (point, label) in &entry.labels {
                node.set_label(*point, label);
            }
            set_value(node, entry.value);
        }
    }
}

pub(crate) fn changes_stones(node: &Node) -> bool {
    node.notes
        .iter()
        .any(|note| matches!(note, Note::Area(Filling::Stones(_) | Filling::Empty, _)))
}

fn set_value(node: &mut Node, value: DatabaseValue) {
    node.set_verdict(Some(value).filter(|value| !value.is_empty()));
}

/// A tree on its way in. It is gathered apart, so that a failure changes nothing.
#[derive(Default)]
struct Import {
    database: Database,
    notes: Vec<DatabaseNote>,
}

impl Import {
    fn add_node(&mut self, node: &Node, position: &Position) -> Result<(), DatabaseError> {
        let (key, symmetries) = position.canonical();
        let mut texts = Texts {
            comment: node.comment().trim().into(),
            ..Texts::default()
        };
        for (point, label) in node.labels().filter(|&(point, _)| position.size().contains(point)) {
            texts.add_label(images(position, &symmetries, point)[0], label.as_bytes());
        }
        let mut record = Record::default();
        record.set_value(node.verdict().unwrap_or_default());
        record.set_texts(&texts)?;
        if position.stone_count() == 0 && record == Record::default() {
            return Ok(());
        }
        self.add(key, position, &record)
    }

    fn add_verdicts(&mut self, node: &Node, position: &Position) -> Result<(), DatabaseError> {
        for (point, label) in node.labels() {
            if let Some(value) = DatabaseValue::of_board_text(label, position.stone_count() + 1)
                && let Some(child) = position.with(point)
            {
                let mut record = Record::default();
                record.set_value(value);
                self.add(child.key(), &child, &record)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, key: PositionKey, position: &Position, record: &Record) -> Result<(), DatabaseError> {
        let own = self.database.records.entry(key).or_default();
        if own.contradicts(record) {
            self.notes.push(DatabaseNote::ConflictingVerdicts(position.clone()));
        }
        own.merge(record, &Record::default())
    }
}

/// A tree on its way out.
struct Growth {
    tree: GameTree,
    /// The node of each key, and the symmetry from the key's picture to the tree's.
    placed: HashMap<PositionKey, (NodeId, Symmetry)>,
}

impl Growth {
    /// The node of a position, and the symmetry from its own picture to the tree's.
    fn place(&mut self, position: &Position) -> (NodeId, Symmetry) {
        let (key, symmetries) = position.canonical();
        let to_key = symmetries[0];
        if let Some(&(id, from_key)) = self.placed.get(&key) {
            return (id, to_key.then(from_key));
        }
        let known = position
            .parents()
            .find(|(_, parent)| self.placed.contains_key(&parent.key()));
        let (id, symmetry) = match known.or_else(|| position.parents().next()) {
            None => (GameTree::ROOT, to_key),
            Some((point, parent)) => {
                let (above, symmetry) = self.place(&parent);
                let step = Step::Move(parent.mover(), symmetry.apply(position.size(), point));
                (self.tree.add_child(above, step), symmetry)
            }
        };
        self.placed.insert(key, (id, to_key.inverse().then(symmetry)));
        (id, symmetry)
    }
}
