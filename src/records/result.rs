//! Keeping a record's result true while its main line is edited.

use super::details::result_text;
use super::tree::{GameTree, NodeId};
use crate::rules::Outcome;

/// The result that a record has stated, with the end of the game that it is the result of.
///
/// It stands as long as the main line goes through that end, and does not go on to another result. Otherwise the
/// record has the result that its board shows, if any. A record that states none is never given one.
#[derive(Clone, Debug)]
pub struct ResultKeeper {
    text: String,
    outcome: Option<Outcome>,
    end: NodeId,
    end_before_edit: NodeId,
}

impl Default for ResultKeeper {
    fn default() -> Self {
        Self {
            text: String::new(),
            outcome: None,
            end: GameTree::ROOT,
            end_before_edit: GameTree::ROOT,
        }
    }
}

impl ResultKeeper {
    /// Looks at the tree before an edit. A result that does not come from here is taken as newly stated.
    pub fn before_edit(&mut self, tree: &GameTree) {
        let text = tree.detail("RE").unwrap_or_default();
        self.end_before_edit = end_of(tree);
        if text != self.result_of(tree) {
            self.text = text;
            self.outcome = tree.outcome();
            self.end = self.end_before_edit;
        }
    }

    /// What the detail `RE` must become after that edit, if it must change. An empty text removes it.
    #[must_use]
    pub fn after_edit(&self, tree: &GameTree) -> Option<String> {
        let result = (end_of(tree) != self.end_before_edit).then(|| self.result_of(tree))?;
        (result != tree.detail("RE").unwrap_or_default()).then_some(result)
    }

    fn result_of(&self, tree: &GameTree) -> String {
        if self.text.is_empty() || end_of(tree) == self.end {
            return self.text.clone();
        }
        let shown = tree.replay_main_line().ok().and_then(|replay| replay.game.outcome());
        if tree.main_line().any(|id| id == self.end) && (shown.is_none() || shown == self.outcome) {
            return self.text.clone();
        }
        shown.map_or("", result_text).into()
    }
}

fn end_of(tree: &GameTree) -> NodeId {
    tree.main_line().last().unwrap_or(GameTree::ROOT)
}
