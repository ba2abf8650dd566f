//! The tree of variations, or as much of it as a page can show at once.

use fivefold::{GameTree, NodeId};
use serde::Serialize;
use tsify::Tsify;

use crate::board::Side;

/// A tree of up to this many nodes is shown whole. Of a larger one, the current line is shown with the other moves
/// at each of its forks.
const MOST_NODES: usize = 400;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct NotedMove {
    id: u32,
    number: usize,
    /// `null` for a set-up.
    side: Option<Side>,
    /// `null` also for a pass.
    point: Option<String>,
    is_marked: bool,
    has_comment: bool,
    /// The lines that begin in its place.
    alternatives: Vec<Vec<NotedMove>>,
}

/// The line to show while the board is `at` a node, with its alternatives.
pub fn notation(tree: &GameTree, at: NodeId) -> Vec<NotedMove> {
    match tree.children(GameTree::ROOT).next() {
        Some(first) if tree.nodes().nth(MOST_NODES).is_none() => whole_line(tree, first, 0),
        _ => current_line(tree, at),
    }
}

impl NotedMove {
    /// `before` is the number of moves that lead to its parent.
    fn of(tree: &GameTree, id: NodeId, before: usize) -> Self {
        let node = tree.node(id);
        Self {
            id: id.index(),
            number: before + usize::from(node.step().color().is_some()),
            side: node.step().color().map(Side::from),
            point: node.step().point().map(|point| point.to_string()),
            is_marked: node.is_marked(),
            has_comment: !node.comment().is_empty(),
            alternatives: Vec::new(),
        }
    }
}

/// A node, its first child, and so on.
pub fn onwards(tree: &GameTree, id: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(id), |&id| tree.children(id).next())
}

fn others(tree: &GameTree, id: NodeId) -> impl Iterator<Item = NodeId> {
    let siblings = tree.parent(id).into_iter().flat_map(|parent| tree.children(parent));
    siblings.filter(move |&other| other != id)
}

fn whole_line(tree: &GameTree, first: NodeId, mut before: usize) -> Vec<NotedMove> {
    let mut line = Vec::new();
    for id in onwards(tree, first) {
        let mut noted = NotedMove::of(tree, id, before);
        if tree.place_among_siblings(id) == 0 {
            noted.alternatives = others(tree, id).map(|other| whole_line(tree, other, before)).collect();
        }
        before = noted.number;
        line.push(noted);
    }
    line
}

fn current_line(tree: &GameTree, at: NodeId) -> Vec<NotedMove> {
    let mut ids: Vec<_> = tree.ancestry(at).collect();
    ids.reverse();
    ids.extend(onwards(tree, at).skip(1));
    let mut line = Vec::new();
    let mut before = 0;
    for &id in &ids[1..] {
        let mut noted = NotedMove::of(tree, id, before);
        let alternatives = others(tree, id).take(tree.size.area());
        noted.alternatives = alternatives
            .map(|other| vec![NotedMove::of(tree, other, before)])
            .collect();
        before = noted.number;
        line.push(noted);
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves with their numbers, and each alternative in brackets.
    fn text(line: &[NotedMove]) -> String {
        let mut words = Vec::new();
        for noted in line {
            words.push(format!("{}.{}", noted.number, noted.point.as_deref().unwrap_or("-")));
            words.extend(noted.alternatives.iter().map(|other| format!("({})", text(other))));
        }
        words.join(" ")
    }

    fn tree() -> GameTree {
        let sgf = b"(;SZ[15];B[hh](;W[ig];B[jf])(;W[hg];B[hi]))";
        GameTree::read(sgf).unwrap().remove(0)
    }

    #[test]
    fn a_small_tree_is_shown_whole() {
        assert_eq!(text(&notation(&tree(), GameTree::ROOT)), "1.h8 2.i9 (2.h9 3.h7) 3.j10");
    }

    #[test]
    fn the_current_line_shows_only_the_first_move_of_each_alternative() {
        let tree = tree();
        let variation = crate::study::follow(&tree, &[0, 1]);
        assert_eq!(text(&current_line(&tree, variation)), "1.h8 2.h9 (2.i9) 3.h7");
    }
}
