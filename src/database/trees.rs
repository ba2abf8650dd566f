//! Between a database, which is a graph of positions, and trees of moves.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::entry::{Entry, Texts};
use super::key::{Placement, RecordKey};
use super::store::Database;
use crate::records::{GameTree, NodeId, Note, Origin, Step, Verdict};
use crate::rules::{Point, Rule, Symmetry};

impl Database {
    /// Takes in every position of a tree. Returns how many it had to leave out, since they follow a
    /// pass, a move out of turn or one on a taken point.
    pub fn import(&mut self, tree: &GameTree, rule: Rule) -> Result<usize> {
        let empty = Placement::after(rule, tree.size, &[])
            .context("a .db holds only freestyle, standard and renju, on square boards up to 22x22")?;
        // The nodes above the current one, with their positions.
        let (mut line, mut left_out) = (Vec::<(NodeId, Placement)>::new(), 0);
        for id in tree.nodes() {
            let (node, parent) = (tree.node(id), tree.parent(id));
            let Some(kept) = parent.map_or(Some(0), |parent| {
                line.iter().rposition(|above| above.0 == parent).map(|index| index + 1)
            }) else {
                left_out += 1;
                continue;
            };
            line.truncate(kept);
            let before = line.last().map_or(&empty, |above| &above.1);
            let position = match node.step() {
                Step::None if line.len() < 2 * tree.size.area() => Some(before.clone()),
                Step::Move(color, point) if color == before.mover() => before.with(point),
                _ => None,
            };
            let Some(position) = position else {
                left_out += 1;
                continue;
            };
            let (key, symmetries) = position.canonical();
            let mut entry = Entry::default();
            for note in &node.notes {
                if let Note::Verdict(verdict) = note {
                    entry.verdict = *verdict;
                }
            }
            let image = |point| {
                symmetries
                    .iter()
                    .map(|symmetry| symmetry.apply(tree.size, point).index())
                    .min()
            };
            let labels = node
                .labels()
                .filter(|label| tree.size.contains(label.0))
                .filter_map(|(point, text)| Some((image(point)?, text.to_owned())));
            entry.set_texts(&Texts {
                comment: node.comment().trim().into(),
                labels: labels.collect(),
            })?;
            if position.count() > 0 || entry != Entry::default() {
                self.revise(key, |own| own.merge(&entry, &Entry::default()))?;
            }
            for (point, text) in node.labels().filter(|_| tree.origin == Origin::Library) {
                if let Some((child, verdict)) = Verdict::of_board_text(text, position.count() + 1)
                    .and_then(|verdict| Some((position.with(point)?, verdict)))
                {
                    self.offer(&child, verdict);
                }
            }
            line.push((id, position));
        }
        Ok(left_out)
    }

    /// A tree for each rule and board, in which each position comes once. Where no record leads to
    /// one, moves are made up that do.
    pub fn to_trees(&self) -> Vec<GameTree> {
        let mut forest: Vec<Growth> = Vec::new();
        for (key, entry) in &self.contents.entries {
            let Some(position) = Placement::from_key(key) else {
                continue;
            };
            if forest
                .last()
                .is_none_or(|last| (last.tree.rule, last.tree.size) != (Some(position.rule), position.size))
            {
                forest.push(Growth {
                    tree: GameTree::new(Some(position.rule), position.size),
                    placed: HashMap::new(),
                });
            }
            let Some(growth) = forest.last_mut() else { continue };
            let (id, symmetry) = growth.place(&position);
            let (node, Texts { comment, labels }) = (growth.tree.node_mut(id), entry.texts());
            node.set_comment(&comment);
            for (point, text) in labels
                .into_iter()
                .map(|(index, text)| (Point::from_index(index), text))
                .filter(|label| position.size.contains(label.0))
            {
                node.add(Note::Label(symmetry.apply(position.size, point), text.into()));
            }
            if ![0, Verdict::NO_LABEL]
                .map(|label| Verdict {
                    label,
                    ..Verdict::default()
                })
                .contains(&entry.verdict)
            {
                node.add(Note::Verdict(entry.verdict));
            }
            growth.tree.is_text_damaged = self.is_text_damaged();
        }
        forest.into_iter().map(|growth| growth.tree).collect()
    }
}

struct Growth {
    tree: GameTree,
    /// The node of each key, and the symmetry from the key's picture to the tree's.
    placed: HashMap<RecordKey, (NodeId, Symmetry)>,
}

impl Growth {
    /// The node of a position, and the symmetry from its own picture to the tree's.
    fn place(&mut self, position: &Placement) -> (NodeId, Symmetry) {
        let (key, symmetries) = position.canonical();
        if let Some(&(id, from_key)) = self.placed.get(&key) {
            return (id, symmetries[0].then(from_key));
        }
        let known = position
            .parents()
            .find(|(_, parent)| self.placed.contains_key(&parent.key()));
        let (id, symmetry) = match known.or_else(|| position.parents().next()) {
            None => (GameTree::ROOT, symmetries[0]),
            Some((point, parent)) => {
                let (above, symmetry) = self.place(&parent);
                (
                    self.tree
                        .add_child(above, Step::Move(parent.mover(), symmetry.apply(position.size, point))),
                    symmetry,
                )
            }
        };
        self.placed.insert(key, (id, symmetries[0].inverse().then(symmetry)));
        (id, symmetry)
    }
}
