//! Who is to move after a set-up that does not say.

use crate::records::note::Note;
use crate::records::tree::{GameTree, NodeId};
use crate::records::warning::{Warning, tell};
use crate::rules::{Color, GRID, Point};

/// Bounds the memory for one line. No record of a game changes its points so often.
const MOST_CHANGES: usize = 1 << 20;

/// Whose turn it is on the way down a line.
#[derive(Clone, Copy)]
struct Turn {
    mover: Color,
    /// Whether a `PL` has said so since the last move.
    is_stated: bool,
}

/// The stones of one line, with a way back.
struct Stones {
    colors: [Option<Color>; GRID],
    counts: [usize; 2],
    /// Each point that was changed, and what it held.
    changes: Vec<(Point, Option<Color>)>,
}

/// Notes the side to move on each set-up that changes it without `PL`: that of the next move, or else
/// the one that the numbers of stones tell.
pub(super) fn settle_movers(tree: &mut GameTree) {
    let mut stones = Stones {
        colors: [None; GRID],
        counts: [0; 2],
        changes: Vec::new(),
    };
    let start = Turn {
        mover: Color::Black,
        is_stated: false,
    };
    let mut waiting = vec![(GameTree::ROOT, start, 0)];
    while let Some((id, mut turn, changes)) = waiting.pop() {
        if changes > MOST_CHANGES {
            continue;
        }
        stones.go_back_to(changes);
        let node = tree.node(id);
        if let Some(color) = node.step().color() {
            turn.mover = !color;
            turn.is_stated = false;
        }
        if let Some(point) = node.step().point() {
            stones.put(point, node.step().color());
        }
        for (point, color) in node.set_up_points() {
            if stones.changes.len() <= MOST_CHANGES {
                stones.put(point, color);
            }
        }
        if let Some(color) = node.stated_mover() {
            turn.mover = color;
            turn.is_stated = true;
        } else if node.changes_stones() && !turn.is_stated {
            let mover = match next_turn(tree, id) {
                Next::Turn(color) => color,
                Next::SetUp => turn.mover,
                Next::End => {
                    tell(&mut tree.warnings, Warning::MoverAssumed);
                    stones.mover().unwrap_or(turn.mover)
                }
            };
            if mover != turn.mover {
                tree.node_mut(id).add(Note::Player(mover));
                turn.mover = mover;
            }
        }
        waiting.extend(tree.children(id).map(|child| (child, turn, stones.changes.len())));
    }
}

/// What follows a set-up on its main line.
enum Next {
    Turn(Color),
    SetUp,
    End,
}

fn next_turn(tree: &GameTree, mut id: NodeId) -> Next {
    while let Some(child) = tree.children(id).next() {
        let node = tree.node(child);
        if let Some(color) = node.step().color() {
            return Next::Turn(color);
        }
        if node.changes_stones() {
            return Next::SetUp;
        }
        if let Some(color) = node.stated_mover() {
            return Next::Turn(color);
        }
        id = child;
    }
    Next::End
}

impl Stones {
    /// `None` if no alternating moves lead to these numbers.
    fn mover(&self) -> Option<Color> {
        let [black, white] = self.counts;
        Color::BOTH.get(black.checked_sub(white)?).copied()
    }

    fn put(&mut self, point: Point, color: Option<Color>) {
        let before = self.replace(point, color);
        if before != color {
            self.changes.push((point, before));
        }
    }

    fn go_back_to(&mut self, changes: usize) {
        for (point, color) in self.changes.split_off(changes).into_iter().rev() {
            self.replace(point, color);
        }
    }

    fn replace(&mut self, point: Point, color: Option<Color>) -> Option<Color> {
        let before = std::mem::replace(&mut self.colors[point.index()], color);
        if let Some(before) = before {
            self.counts[before] -= 1;
        }
        if let Some(color) = color {
            self.counts[color] += 1;
        }
        before
    }
}
