//! How many of a record's moves were placed under an opening rule, or taken from a match's book.

use std::time::Duration;

use super::oversight::Oversight;
use crate::records::{GameTree, NodeId, Origin, REPORT};
use crate::rules::opening::Opening;
use crate::rules::{Color, Game};

/// What the name of a rule in `RU` may contain, and the fewest stones that its opening takes.
const NAMED_RULES: [(&str, usize); 8] = [
    ("soosyrv", 5),
    ("taraguchi", 5),
    ("yamaguchi", 5),
    ("sakata", 5),
    ("tarannikov", 5),
    ("rif", 5),
    ("swap2", 3),
    ("swap 2", 3),
];

pub(super) fn opening_stones(tree: &GameTree, game: &Game) -> usize {
    if !game.set_up_stones().is_empty() {
        return 0;
    }
    match Opening::of_record(tree) {
        Some(opening) => opening.game().moves().len(),
        None => by_details(tree).unwrap_or_else(|| book_stones(tree, game)),
    }
}

/// From the details of renju.net's games: the offers that were turned down, or the rule's name.
fn by_details(tree: &GameTree) -> Option<usize> {
    if tree.detail("ALT").is_some() {
        return Some(5);
    }
    stones_under(&tree.detail("RU")?)
}

/// The fewest stones of the opening rule that a text names.
pub(crate) fn stones_under(rule: &str) -> Option<usize> {
    let rule = rule.to_lowercase();
    let named = NAMED_RULES.iter().find(|(name, _)| rule.contains(name));
    named.map(|&(_, stones)| stones)
}

/// A match's record gives its book stones no time and no report, unlike the moves that follow.
fn book_stones(tree: &GameTree, game: &Game) -> usize {
    let is_a_person = |color| tree.player(color).is_some_and(|name| name == "human");
    if tree.origin != Origin::Tournament || Color::BOTH.into_iter().any(is_a_person) {
        return 0;
    }
    let took_no_time = |id: NodeId| {
        let node = tree.node(id);
        node.time() == Some(Duration::ZERO) && node.property(REPORT).is_none()
    };
    let mut moves = tree.main_line().filter(|&id| tree.node(id).step().point().is_some());
    let untimed = moves.position(|id| !took_no_time(id)).unwrap_or(0);

    // A quick player's first moves look the same, but no book overlooks a three.
    let mut position = Game::new(game.rule(), game.size());
    let is_sound = |&&point: &&_| Oversight::of(&position, point).is_none() && position.play(point).is_ok();
    game.moves().iter().take(untimed).take_while(is_sound).count()
}
