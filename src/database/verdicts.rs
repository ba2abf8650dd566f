//! The verdicts in trees, where a library has them as board texts.

use std::collections::HashMap;

use super::error::DatabaseNote;
use super::position::{Position, PositionKey};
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

/// Puts each win or loss in front of the board text on its move, as in `W25/A`. A library has one text
/// for a point, and shows a verdict by itself only where there is none.
pub fn show_verdicts(tree: &mut GameTree) {
    let mut labels = Vec::new();
    for id in tree.nodes() {
        let node = tree.node(id);
        let (Some(value), Some(point), Some(parent)) = (node.verdict(), node.step().point(), tree.parent(id)) else {
            continue;
        };
        let Some((_, label)) = tree.node(parent).labels().find(|label| label.0 == point) else {
            continue;
        };
        let shown = DatabaseValue::of_board_text(label, 0).and_then(result_of);
        if matches!(value.verdict(), Some(Verdict::Win | Verdict::Loss)) && shown != value.verdict() {
            let verdict = value.board_text(moves_to(tree, id).len());
            labels.push((parent, point, format!("{verdict}/{label}")));
        }
    }
    for (id, point, label) in labels {
        tree.node_mut(id).set_label(point, &label);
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
