//! Changes to a tree that take more than one call.

use crate::records::{GameTree, NodeId, Note, Step};
use crate::{Color, Point};

/// Follows or adds a line of moves from a node, and returns its end. `None` is a pass.
pub fn extend(
    tree: &mut GameTree,
    from: NodeId,
    mover: Color,
    moves: impl IntoIterator<Item = Option<Point>>,
) -> NodeId {
    [mover, !mover]
        .into_iter()
        .cycle()
        .zip(moves)
        .fold(from, |at, (color, point)| tree.child_with(at, Step::of(color, point)))
}

/// Adds a remark to a node's comment, unless it has it.
pub fn remark(tree: &mut GameTree, id: NodeId, text: &str) {
    let node = tree.node_mut(id);
    if !node.comment().contains(text) {
        node.set_comment(format!("{}\n{text}", node.comment()).trim_start());
    }
}

/// Moves every stone, text and mark.
pub fn transform(tree: &mut GameTree, image: impl Fn(Point) -> Point) {
    for id in tree.nodes().collect::<Vec<_>>() {
        let node = tree.node_mut(id);
        if let Step::Move(_, point) = &mut node.step {
            *point = image(*point);
        }
        for note in &mut node.notes {
            match note {
                Note::Label(point, _) => *point = image(*point),
                Note::Area(_, corners) => {
                    let [a, b] = corners.map(&image);
                    *corners = Point::corners(a, b);
                }
                _ => {}
            }
        }
    }
}
