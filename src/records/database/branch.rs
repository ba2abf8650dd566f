//! One branch of a tree, in the orientation and the order of the moves that lead to it.

use std::collections::HashSet;

use crate::records::{GameTree, NodeId, Step};
use crate::rules::{Color, Point, Symmetry};

/// A tree of `moves` and of all that follows their position in `tree`, however that is turned and in whatever
/// order it has them. `None` if it does not have the position.
#[must_use]
pub fn branch_of(tree: &GameTree, moves: &[Point]) -> Option<GameTree> {
    let mut branch: Option<GameTree> = None;
    let mut taken = HashSet::new();
    for symmetry in Symmetry::of(tree.size) {
        let back = |&point: &Point| symmetry.inverse().apply(tree.size, point);
        let steps: Vec<_> = (Color::BOTH.into_iter().cycle().zip(moves))
            .map(|(color, point)| Step::Move(color, back(point)))
            .collect();
        for id in nodes_after(tree, &steps) {
            if !taken.insert(id) {
                continue;
            }
            let mut part = copy_of(tree, id, &steps);
            part.transform(|point| symmetry.apply(tree.size, point)).ok()?;
            match &mut branch {
                Some(branch) => drop(branch.merge(&part).ok()?),
                None => branch = Some(part),
            }
        }
    }
    let mut branch = branch?;
    branch.inherit(tree);
    branch.warnings.clone_from(&tree.warnings);
    Some(branch)
}

/// The nodes that these steps lead to, in any order.
fn nodes_after(tree: &GameTree, steps: &[Step]) -> Vec<NodeId> {
    let mut found = Vec::new();
    let mut pending = vec![(GameTree::ROOT, steps.to_vec())];
    while let Some((id, left)) = pending.pop() {
        if left.is_empty() {
            found.push(id);
            continue;
        }
        for child in tree.children(id) {
            let step = tree.node(child).step();
            if step == Step::None || left.contains(&step) {
                pending.push((child, left.iter().copied().filter(|&other| other != step).collect()));
            }
        }
    }
    found.reverse();
    found
}

/// A tree of `steps`, and below them a copy of all from the node `end` on.
fn copy_of(tree: &GameTree, end: NodeId, steps: &[Step]) -> GameTree {
    let mut copy = GameTree::new(tree.rule, tree.size);
    copy.likely_rule = tree.likely_rule;
    let take_notes = |copy: &mut GameTree, own: NodeId, id: NodeId| {
        for note in &tree.node(id).notes {
            copy.node_mut(own).add(note.clone());
        }
    };
    let mut line = vec![GameTree::ROOT];
    for &step in steps {
        line.push(copy.add_child(line[line.len() - 1], step));
    }
    // The notes on the way are kept wherever both orders of the moves give the same position.
    let mut path: Vec<_> = tree.ancestry(end).collect();
    path.reverse();
    let mut played = Vec::new();
    for id in path {
        let step = tree.node(id).step();
        if step != Step::None {
            played.push(step);
        }
        if steps[..played.len()].iter().all(|step| played.contains(step)) {
            take_notes(&mut copy, line[played.len()], id);
        }
    }
    let mut pending = vec![(end, line[steps.len()])];
    while let Some((id, own)) = pending.pop() {
        for child in tree.children(id) {
            let own_child = copy.add_child(own, tree.node(child).step());
            take_notes(&mut copy, own_child, child);
            pending.push((child, own_child));
        }
    }
    copy
}
