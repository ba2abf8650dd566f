//! Who is to move after a set-up that does not say.

use crate::records::note::{Filling, Note, points_of};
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
        stones.set_up(&node.notes);
        if let Some(color) = stated_mover(tree, id) {
            turn.mover = color;
            turn.is_stated = true;
        } else if is_a_set_up(tree, id) && !turn.is_stated {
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
        if let Some(color) = tree.node(child).step().color() {
            return Next::Turn(color);
        }
        if is_a_set_up(tree, child) {
            return Next::SetUp;
        }
        if let Some(color) = stated_mover(tree, child) {
            return Next::Turn(color);
        }
        id = child;
    }
    Next::End
}

fn is_a_set_up(tree: &GameTree, id: NodeId) -> bool {
    tree.node(id).notes.iter().any(Note::changes_stones)
}

fn stated_mover(tree: &GameTree, id: NodeId) -> Option<Color> {
    tree.node(id).notes.iter().rev().find_map(|note| match *note {
        Note::Player(color) => Some(color),
        _ => None,
    })
}

impl Stones {
    /// `None` if no alternating moves lead to these numbers.
    fn mover(&self) -> Option<Color> {
        let [black, white] = self.counts;
        Color::BOTH.get(black.checked_sub(white)?).copied()
    }

    fn set_up(&mut self, notes: &[Note]) {
        for note in notes {
            let (color, area) = match *note {
                Note::Area(Filling::Stones(color), area) => (Some(color), area),
                Note::Area(Filling::Empty, area) => (None, area),
                _ => continue,
            };
            for point in points_of(area) {
                if self.changes.len() <= MOST_CHANGES {
                    self.put(point, color);
                }
            }
        }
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
