//! Between a database, which is a graph of positions, and trees of moves.

use super::error::{DatabaseError, DatabaseNote};
use super::position::{Position, PositionKey};
use super::record::{Record, Texts};
use super::store::{Database, images};
use crate::records::database_value::DatabaseValue;
use crate::records::{GameTree, Node, NodeId, Note, Origin, Step};
use crate::rules::Rule;

impl Database {
    /// Takes in every position of a tree, under this rule, as [`Database::merge`] does. In a tree from
    /// a `.lib`, board texts such as `W25` are verdicts too. Those of a tree that states another rule are left out.
    ///
    /// # Errors
    /// If the format has no place for the rule or the board, if the tree's text does not decode, or as
    /// for [`Database::merge`].
    pub fn add_tree(&mut self, tree: &GameTree, rule: Rule) -> Result<Vec<DatabaseNote>, DatabaseError> {
        let empty = Position::after(rule, tree.size, &[]).ok_or(DatabaseError::Unsupported)?;
        if tree.is_text_damaged {
            return Err(DatabaseError::UnknownEncoding);
        }
        if let (Some(former), Some(copy)) = (tree.rule, tree.copy_under(rule)) {
            let mut notes = self.add_tree(&copy, rule)?;
            notes.insert(0, DatabaseNote::VerdictsOfAnotherRule(former));
            return Ok(notes);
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
                _ if tree.node(id).changes_stones() => None,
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

    /// Makes a node show what is stored of its `position`, in that orientation and by whatever order of
    /// moves it was reached. It gets the comment, the board texts and the value, and a child with its value
    /// for each stored move, symmetric ones included.
    pub(crate) fn fill_node(&self, tree: &mut GameTree, id: NodeId, position: &Position) {
        if let Some(entry) = self.entry(position) {
            let node = tree.node_mut(id);
            node.set_comment(&entry.comment);
            node.notes.retain(|note| !matches!(note, Note::Label(..)));
            for (point, label) in &entry.labels {
                node.set_label(*point, label);
            }
            set_value(node, entry.value);
        }
        for (point, value) in self.children(position) {
            let child = tree.child_with(id, Step::Move(position.mover(), point));
            set_value(tree.node_mut(child), value);
        }
    }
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
        if own.value.contradicts(record.value) {
            self.notes.push(DatabaseNote::ConflictingVerdicts(position.clone()));
        }
        own.merge(record, &Record::default())
    }
}
