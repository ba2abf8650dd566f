//! A person's verdicts, and withdrawing what was backed up from a verdict that has been corrected.

use super::error::DatabaseError;
use super::position::{Position, PositionKey};
use super::store::Database;
use crate::records::database_value::{DatabaseValue, Source, Verdict};

/// A position, and a value that it has had, here or in a database that was merged with this one.
pub(super) type Former = (PositionKey, DatabaseValue);

impl Database {
    /// Stores a person's value in place of whichever is there, as a [claim](Source::Claim). A proof of the
    /// same verdict stays.
    ///
    /// # Errors
    /// If another verdict is proved there.
    #[doc(hidden)]
    pub fn claim(&mut self, position: &Position, value: DatabaseValue) -> Result<(), DatabaseError> {
        let stored = self.value(position).unwrap_or_default();
        if stored.source() != Some(Source::Proof) {
            self.set_value(position, value.with_source(Source::Claim));
        } else if stored.verdict() != value.verdict() {
            return Err(DatabaseError::Proved(stored));
        }
        Ok(())
    }

    /// Withdraws what has followed from those of the `former` values that the stored ones contradict.
    pub(super) fn settle(&mut self, former: impl IntoIterator<Item = Former>) {
        let mut corrected = Vec::new();
        for (key, former) in former {
            let stored = self.records.get(&key).map(|record| record.value).unwrap_or_default();
            let is_doubted = stored.source().is_some() && stored.source() < former.source();
            if stored.contradicts(former) || is_doubted {
                corrected.extend(Position::from_key(&key).map(|position| (position, former)));
            }
        }
        self.withdraw_above(corrected);
    }

    /// Withdraws each verdict that may have followed from what one of these positions was said to be, and so on upwards.
    pub(super) fn withdraw_above(&mut self, mut corrected: Vec<(Position, DatabaseValue)>) {
        while let Some((position, former)) = corrected.pop() {
            for (_, parent) in position.parents() {
                let key = parent.key();
                let mut record = self.record(&key);
                if self.has_rested_on(&parent, record.value, former) {
                    corrected.push((parent, record.value));
                    record.set_value(DatabaseValue::default());
                    self.put(key, Some(record));
                }
            }
        }
    }

    /// Whether the `value` of `parent` needs the `former` value of one of its moves.
    fn has_rested_on(&self, parent: &Position, value: DatabaseValue, former: DatabaseValue) -> bool {
        // What is backed up is never surer than what it is backed up from.
        if value.source() > former.source() {
            return false;
        }
        match (value.verdict(), former.verdict()) {
            (Some(Verdict::Loss), Some(Verdict::Win)) => {
                let still_wins =
                    |own: DatabaseValue| own.verdict() == former.verdict() && own.source() >= value.source();
                !self.children(parent).into_iter().any(|(_, own)| still_wins(own))
            }
            (Some(Verdict::Win | Verdict::Draw), Some(Verdict::Loss)) | (Some(Verdict::Draw), Some(Verdict::Draw)) => {
                true
            }
            _ => false,
        }
    }
}
