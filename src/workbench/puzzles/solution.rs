//! Which lines of a record its composer means as the solution.

use crate::records::{GameTree, Node, NodeId, Note, Step};
use crate::rules::{Color, Game, Point};

/// The most lines that are read.
const MOST_LINES: usize = 1_000;
/// How a comment that judges a line begins, in lower case.
const RIGHT: [&str; 7] = ["right", "correct", "solved", "正解", "正确", "正確", "верно"];
const WRONG: [&str; 9] = [
    "wrong",
    "incorrect",
    "mistake",
    "不正解",
    "错误",
    "錯誤",
    "失败",
    "失敗",
    "неверно",
];

/// What the composer says of a line. A later one of these outweighs an earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Praise {
    None,
    Right,
    Wrong,
}

pub(super) fn is_a_set_up(tree: &GameTree, id: NodeId) -> bool {
    tree.node(id).notes.iter().any(Note::changes_stones)
}

/// The lines after `start` as far as they are legal. Those that are marked as right come first, and rule
/// out the other first moves. Those that are marked as wrong are left out.
pub(super) fn lines_from(tree: &GameTree, start: NodeId, game: &Game) -> Vec<Vec<Point>> {
    let attacker = game.mover();
    let (mut right, mut unmarked) = (Vec::new(), Vec::new());
    let mut game = game.clone();
    // Each node that waits has the number of moves before it, and what is said of those.
    let mut waiting = vec![(start, 0, Praise::None)];
    while let Some((id, before, mut praise)) = waiting.pop().filter(|_| right.len() + unmarked.len() < MOST_LINES) {
        while game.moves().len() > before {
            game.undo();
        }
        if id != start {
            praise = praise.max(praise_of(tree.node(id), attacker));
        }
        let goes_on = match tree.node(id).step() {
            _ if id == start => true,
            _ if praise == Praise::Wrong => continue,
            _ if is_a_set_up(tree, id) => false,
            Step::None => true,
            Step::Move(color, point) => color == game.mover() && game.play(point).is_ok(),
            Step::Pass(_) => false,
        };
        let children: Vec<_> = tree.children(id).filter(|_| goes_on).collect();
        if children.is_empty() && !game.moves().is_empty() {
            let lines = if praise == Praise::Right {
                &mut right
            } else {
                &mut unmarked
            };
            lines.push(game.moves().to_vec());
        }
        waiting.extend(
            children
                .into_iter()
                .rev()
                .map(|child| (child, game.moves().len(), praise)),
        );
    }
    unmarked.retain(|line| right.is_empty() || right.iter().any(|right| right[0] == line[0]));
    [right, unmarked].concat()
}

/// `TE` and `BM` judge a move, so only the attacker's count. A comment judges the line.
fn praise_of(node: &Node, attacker: Color) -> Praise {
    let has = |name| node.step().color() == Some(attacker) && node.property(name).is_some();
    let comment = node.comment().trim().to_lowercase();
    let says = |word: &&str| match comment.strip_prefix(word) {
        // `Right side is safe` judges nothing.
        Some(rest) if *word == "right" => !rest.trim_start_matches(' ').starts_with(char::is_alphabetic),
        rest => rest.is_some(),
    };
    if has("BM") || WRONG.iter().any(says) {
        Praise::Wrong
    } else if has("TE") || RIGHT.iter().any(says) || node.comment().contains("RIGHT") {
        Praise::Right
    } else {
        Praise::None
    }
}
