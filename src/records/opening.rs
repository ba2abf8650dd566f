//! An opening in a record.
//!
//! SGF's `ON` holds the actions as players type them, such as `h8 h9 h7 swap h6`, and our own
//! property `OPENING` names the rule. Release 0.2.0 wrote only the first.

use super::GameTree;
use crate::rules::Game;
use crate::rules::opening::{Action, Opening, OpeningRule};

const ACTIONS: &str = "ON";
const RULE: &str = "OPENING";

impl OpeningRule {
    /// The opening rule that `tree` names, if any.
    #[must_use]
    #[doc(hidden)]
    pub fn of_record(tree: &GameTree) -> Option<Self> {
        tree.detail(RULE)?.parse().ok()
    }
}

impl Opening {
    /// The opening that `tree` records, finished or not, if its main line agrees.
    ///
    /// Where the record names no opening rule, it is the first of [`OpeningRule::ALL`] that the
    /// actions finish, or else the only one that allows them.
    pub(crate) fn of_record(tree: &GameTree) -> Option<Self> {
        if let Some(rule) = OpeningRule::of_record(tree) {
            return Self::of_record_under(tree, rule);
        }
        // Swap-3 is newer than the records that name no rule.
        let rules = OpeningRule::ALL.iter().filter(|&&rule| rule != OpeningRule::Swap3);
        let mut candidates: Vec<_> = rules.filter_map(|&rule| Self::of_record_under(tree, rule)).collect();
        match candidates.iter().position(|opening| opening.turn().is_none()) {
            Some(finished) => Some(candidates.swap_remove(finished)),
            None if candidates.len() == 1 => candidates.pop(),
            None => None,
        }
    }

    /// The opening that `tree` records, if its actions are allowed by `rule`.
    #[must_use]
    #[doc(hidden)]
    pub fn of_record_under(tree: &GameTree, rule: OpeningRule) -> Option<Self> {
        let words = match tree.detail(ACTIONS) {
            Some(words) => words,
            None if OpeningRule::of_record(tree).is_some() => String::new(),
            None => return None,
        };
        let mut opening = Self::start(rule, Game::new(tree.played_rule(), tree.size)).ok()?;
        for word in words.split_whitespace() {
            opening.apply(word.parse().ok()?).ok()?;
        }
        let game = tree.replay_main_line().ok()?.game;
        let stones = opening.game().moves();
        let agrees = match opening.turn() {
            Some(_) => game == *opening.game(),
            None => game.set_up_stones().is_empty() && game.moves().starts_with(stones),
        };
        agrees.then_some(opening)
    }

    /// Writes the rule and the actions into `tree`, for [`Opening::of_record`]. The stones are
    /// for the caller to add.
    pub(crate) fn record_in(&self, tree: &mut GameTree) {
        let words: Vec<_> = self.actions().iter().map(Action::to_string).collect();
        let root = tree.node_mut(GameTree::ROOT);
        root.set_property(ACTIONS, &words.join(" "));
        root.set_property(RULE, self.rule().name());
    }
}
