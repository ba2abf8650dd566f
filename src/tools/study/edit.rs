//! Changes to a tree that take more than one call.

use anyhow::{Context, Result, ensure};

use crate::records::{GameTree, Hints, NodeId, Note, Step};
use crate::tools::record_files;
use crate::{Point, Size};

/// Adds notes that change the position: to the node if it is a set-up that nothing follows, and
/// else to a new one. It changes nothing unless the position is legal.
pub fn set_up(tree: &mut GameTree, at: NodeId, notes: Vec<Note>) -> Result<NodeId> {
    let is_fresh = tree.node(at).step() == Step::None && tree.children(at).next().is_none();
    let id = if is_fresh { at } else { tree.add_child(at, Step::None) };
    let before = tree.node(id).notes.clone();
    for note in notes {
        let is_replaced = |old: &Note| match (old, &note) {
            (Note::Player(_), Note::Player(_)) => true,
            (Note::Area(_, a), Note::Area(_, b)) => a == b,
            _ => false,
        };
        tree.node_mut(id).notes.retain(|old| !is_replaced(old));
        tree.node_mut(id).add(note);
    }
    tree.replay(id).map(|_| id).inspect_err(|_| {
        if is_fresh {
            tree.node_mut(id).notes = before
        } else {
            tree.remove(id)
        }
    })
}

/// The moves and passes of typed or pasted text.
pub fn moves_in(text: &str, size: Size) -> Result<Vec<Option<Point>>> {
    if let Ok(point) = text.trim().parse() {
        return Ok(vec![Some(point)]);
    }
    let hints = Hints {
        size: Some(size),
        ..Hints::default()
    };
    let tree = record_files::typed(text, hints, 0)
        .context("that is neither moves nor a command")?
        .tree;
    ensure!(
        !tree.has_set_up(),
        "a set-up cannot be pasted: place it with black and white"
    );
    let steps = tree.main_line().map(|id| tree.node(id).step());
    Ok(steps.filter(|step| step.color().is_some()).map(Step::point).collect())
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
