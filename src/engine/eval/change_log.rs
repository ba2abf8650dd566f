//! The changes that stand, for sums that undo a move by going through its changes again.

use std::ops::{Deref, Range};

use super::update_stack::{Change, Changes};

/// It reads as a slice, oldest first.
#[derive(Default)]
pub(crate) struct ChangeLog {
    changes: Vec<Change>,
    /// Where each group of them begins.
    starts: Vec<usize>,
}

impl ChangeLog {
    /// Adds a group: those of the `changes` that lead to another row.
    #[inline(always)]
    pub fn push(&mut self, changes: impl Changes) {
        self.starts.push(self.changes.len());
        changes.for_each(
            |_| (),
            |change| self.changes.extend((change.old != change.new).then_some(change)),
        );
    }

    /// Where the newest group lies.
    #[inline(always)]
    pub fn newest(&self) -> Range<usize> {
        *self.starts.last().expect("a group stands")..self.changes.len()
    }

    /// Drops the newest group.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.changes.truncate(self.starts.pop().expect("a group stands"));
    }
}

impl Deref for ChangeLog {
    type Target = [Change];

    #[inline(always)]
    fn deref(&self) -> &[Change] {
        &self.changes
    }
}
