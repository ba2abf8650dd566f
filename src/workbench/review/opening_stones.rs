//! How many of a record's moves were placed under an opening rule.

use crate::records::GameTree;
use crate::rules::Game;
use crate::rules::opening::Opening;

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
        None => by_details(tree).unwrap_or(0),
    }
}

/// From the details of renju.net's games: the offers that were turned down, or the rule's name.
fn by_details(tree: &GameTree) -> Option<usize> {
    if tree.detail("ALT").is_some() {
        return Some(5);
    }
    let rule = tree.detail("RU")?.to_lowercase();
    let named = NAMED_RULES.iter().find(|(name, _)| rule.contains(name));
    named.map(|&(_, stones)| stones)
}
