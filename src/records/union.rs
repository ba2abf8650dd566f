//! Many records as few trees.

use std::collections::HashMap;

use super::merge::{Merger, SetUp};
use super::tree::GameTree;
use super::warning::{Warning, tell};
use crate::rules::{Rule, Size};

/// The details that belong to one line of play, and would be false of a tree that has others.
const GAME_DETAILS: [&str; 8] = ["PB", "PW", "RE", "EV", "RO", "ON", "OPENING", "ALT"];

impl GameTree {
    /// Whether it is the record of a game that was played, and no library: it has players, a result, an event,
    /// the steps of an opening, or times.
    pub(crate) fn is_a_game(&self) -> bool {
        let has_detail = |name: &&str| self.detail(name).is_some_and(|value| !value.is_empty());
        GAME_DETAILS.iter().any(has_detail) || self.nodes().any(|id| self.node(id).time().is_some())
    }
}

/// [Merges](GameTree::merge) the trees of one rule, board and set-up. A game stays a
/// tree of its own.
#[derive(Debug, Default)]
pub struct Union {
    libraries: Vec<(GameTree, Merger)>,
    places: HashMap<(Option<Rule>, Size, SetUp), usize>,
    games: Vec<GameTree>,
}

impl Union {
    /// Adds a tree.
    pub fn add(&mut self, tree: GameTree) {
        if tree.is_a_game() {
            return self.games.push(tree);
        }
        let start = (tree.known_rule(), tree.size, SetUp::of(tree.node(GameTree::ROOT)));
        let place = *self.places.entry(start).or_insert(self.libraries.len());
        match self.libraries.get_mut(place) {
            Some((library, merger)) => {
                let merged = merger.merge(library, &tree);
                debug_assert!(merged.is_ok(), "they have one board and one set-up");
            }
            None => self.libraries.push((tree, Merger::default())),
        }
    }

    /// The libraries and then the games, and what there is to tell of the merging.
    #[must_use]
    pub fn finish(mut self) -> (Vec<GameTree>, Vec<Warning>) {
        let mut trees = Vec::new();
        let mut warnings = Vec::new();
        for (mut library, merger) in self.libraries {
            for warning in merger.finish(&mut library) {
                tell(&mut warnings, warning);
            }
            trees.push(library);
        }
        trees.append(&mut self.games);
        (trees, warnings)
    }
}
