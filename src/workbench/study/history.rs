//! The edits that can be undone and redone.

use std::collections::VecDeque;

/// The most edits that can be undone.
pub(super) const MOST_EDITS: usize = 10_000;

/// Each entry is what reverses one edit, and reversing it gives the entry for the way back.
#[derive(Clone, Debug)]
pub(super) struct History<T> {
    /// Each with the revision that it leads to.
    done: VecDeque<(T, u64)>,
    undone: Vec<(T, u64)>,
    revision: u64,
    last_revision: u64,
}

impl<T> History<T> {
    pub fn new() -> Self {
        Self {
            done: VecDeque::new(),
            undone: Vec::new(),
            revision: 0,
            last_revision: 0,
        }
    }

    /// A number that only this state has, and that comes back with it.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn push(&mut self, entry: T) {
        if self.done.len() == MOST_EDITS {
            self.done.pop_front();
        }
        self.done.push_back((entry, self.revision));
        self.undone.clear();
        self.last_revision += 1;
        self.revision = self.last_revision;
    }

    /// Reverses the last edit, if there is one, and returns the entry for the way back.
    pub fn undo(&mut self, reverse: impl FnOnce(T) -> T) -> Option<&T> {
        let (entry, revision) = self.done.pop_back()?;
        self.undone.push((reverse(entry), self.revision));
        self.revision = revision;
        self.undone.last().map(|(entry, _)| entry)
    }

    /// Reverses the last undoing, in the same way.
    pub fn redo(&mut self, reverse: impl FnOnce(T) -> T) -> Option<&T> {
        let (entry, revision) = self.undone.pop()?;
        self.done.push_back((reverse(entry), self.revision));
        self.revision = revision;
        self.done.back().map(|(entry, _)| entry)
    }
}
