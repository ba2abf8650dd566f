//! The verdicts in trees, where a library has them as board texts.

use std::collections::HashMap;

use super::error::DatabaseNote;
use super::position::{Position, PositionKey};
use super::store::Database;
use crate::records::database_value::{DatabaseValue, Verdict};
use crate::records::{GameTree, NodeId, Origin};
use crate::rules::{Point, Rule};

/// Finds the positions on which trees disagree, without taking the trees into a database.
#[derive(Debug, Default)]
pub struct Conflicts {
    /// `None` once a conflict has been told.
    verdicts: HashMap<PositionKey, Option<Verdict>>,
}

impl Conflicts {
    /// Begins with the wins, losses and draws of a database.
    #[must_use]
    pub fn of(database: &Database) -> Self {
        let verdicts = database.records.iter();
        let verdicts = verdicts.filter_map(|(key, record)| Some((key.clone(), Some(result_of(record.value)?))));
        Self {
            verdicts: verdicts.collect(),
        }
    }

    /// Takes in the wins, losses and draws of a tree under this rule, and tells of those that contradict
    /// an earlier one.
    pub fn add_tree(&mut self, tree: &GameTree, rule: Rule) -> Vec<DatabaseNote> {
        let mut notes = Vec::new();
        for id in tree.nodes() {
            let node = tree.node(id);
            let mut claims = Vec::new();
            if let Some(verdict) = node.verdict().and_then(result_of) {
                claims.push((None, verdict));
            }
            for (point, label) in node.labels().filter(|_| tree.origin == Origin::Library) {
                if let Some(verdict) = DatabaseValue::of_board_text(label, 0).and_then(result_of) {
                    claims.push((Some(point), verdict));
                }
            }
            for (point, verdict) in claims {
                let mut moves = moves_to(tree, id);
                moves.extend(point);
                let Some(position) = Position::after(rule, tree.size, &moves) else {
                    continue;
                };
                let known = self.verdicts.entry(position.key()).or_insert(Some(verdict));
                if known.take_if(|known| *known != verdict).is_some() {
                    notes.push(DatabaseNote::ConflictingVerdicts(position));
                }
            }
        }
        notes
    }
}

fn result_of(value: DatabaseValue) -> Option<Verdict> {
    value.source().and(value.verdict())
}

fn moves_to(tree: &GameTree, id: NodeId) -> Vec<Point> {
    let mut moves: Vec<_> = tree
        .ancestry(id)
        .filter_map(|id| tree.node(id).step().point())
        .collect();
    moves.reverse();
    moves
}
