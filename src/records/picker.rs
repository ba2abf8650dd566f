//! The games of a file, handed on one at a time so that memory does not grow with their number.

use anyhow::Result;

use super::decode::Hints;
use super::tree::GameTree;

pub(crate) struct Picker<'a> {
    pub hints: Hints,
    /// The only game that is wanted, from zero.
    only: Option<usize>,
    /// How many games the file has had so far.
    pub count: usize,
    /// Whether the file's text could not all be decoded.
    pub is_text_damaged: bool,
    take: &'a mut dyn FnMut(GameTree) -> Result<()>,
}

impl<'a> Picker<'a> {
    pub fn new(hints: Hints, only: Option<usize>, take: &'a mut dyn FnMut(GameTree) -> Result<()>) -> Self {
        Self {
            hints,
            only,
            count: 0,
            is_text_damaged: false,
            take,
        }
    }

    /// An empty tree for a format that states no size.
    pub fn blank(&self) -> GameTree {
        GameTree::new(None, self.hints.size.unwrap_or_default())
    }

    /// What to tell if one game of several was picked.
    #[cfg(feature = "tools")]
    pub fn remark(&self) -> Option<String> {
        self.only
            .filter(|_| self.count > 1)
            .map(|index| format!("This is game {} of {} in the file.", index + 1, self.count))
    }

    /// Counts a game, and builds it only if it is wanted.
    pub fn offer(&mut self, build: impl FnOnce(&Self) -> Result<GameTree>) -> Result<()> {
        self.count += 1;
        if self.only.is_some_and(|only| only + 1 != self.count) {
            return Ok(());
        }
        let mut tree = build(self)?;
        tree.rule = self.hints.rule.or(tree.rule);
        tree.is_text_damaged |= self.is_text_damaged;
        if tree.is_text_damaged {
            tree.remarks
                .push("Some of the file's text does not decode. --encoding names its encoding, such as gbk.".into());
        }
        (self.take)(tree)
    }
}
