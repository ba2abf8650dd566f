//! Making one program's changes to what another has saved meanwhile.

use std::collections::HashMap;

use super::corrections::Former;
use super::encoding::Charset;
use super::error::DatabaseError;
use super::position::PositionKey;
use super::record::{Record, merged};
use super::store::{Database, Journal, recoded_history};
use crate::records::database_value::{DatabaseValue, Source};

/// How many saved changes are remembered, so that they can be put back if Rapfi overwrites them. Beyond
/// that only proofs and texts are, since a search soon finds a value again.
const MOST_REMEMBERED: usize = 100_000;

/// The changes since the last save, apart from their database.
pub(crate) struct Changes {
    charset: Charset,
    before: HashMap<PositionKey, Option<Record>>,
    after: HashMap<PositionKey, Option<Record>>,
}

impl Database {
    /// Notes every change from now on.
    pub(crate) fn start_journal(&mut self) {
        self.journal = Some(Journal::default());
    }

    pub(crate) fn drop_journal(&mut self) {
        self.journal = None;
    }

    /// Whether it has changed since the last save.
    pub(crate) fn has_unsaved_changes(&self) -> bool {
        self.journal.as_ref().is_none_or(|journal| !journal.unsaved.is_empty())
    }

    /// Whether it has changed since it was opened.
    pub(crate) fn has_ever_changed(&self) -> bool {
        self.has_unsaved_changes() || self.journal.as_ref().is_some_and(|journal| !journal.first.is_empty())
    }

    /// Whether it was put in the place of the one that was read. All that it holds then counts as new.
    pub(crate) fn is_newcomer(&self) -> bool {
        self.journal.is_none()
    }

    fn journal(&mut self) -> &mut Journal {
        self.journal.get_or_insert_with(|| Journal {
            first: HashMap::new(),
            unsaved: self.records.keys().map(|key| (key.clone(), None)).collect(),
        })
    }

    /// Notes that the changes so far are saved.
    pub(crate) fn mark_saved(&mut self) {
        let mut journal = std::mem::take(self.journal());
        for (key, before) in std::mem::take(&mut journal.unsaved) {
            let is_dear = |record: &Record| !record.text.is_empty() || record.value.source() == Some(Source::Proof);
            if self.records.get(&key).is_some_and(is_dear) || journal.first.len() < MOST_REMEMBERED {
                journal.first.entry(key).or_insert(before);
            }
        }
        self.journal = Some(journal);
    }

    /// Hands over the changes to be saved, in time that is in proportion to them alone.
    pub(crate) fn take_changes(&mut self) -> Changes {
        let before = self.journal().unsaved.clone();
        let after = before
            .keys()
            .map(|key| (key.clone(), self.records.get(key).cloned()))
            .collect();
        self.mark_saved();
        Changes {
            charset: self.charset,
            before,
            after,
        }
    }

    /// Takes back changes that could not be saved.
    pub(crate) fn restore_changes(&mut self, changes: Changes) {
        let before = recoded_history(&changes.before, changes.charset, self.charset).unwrap_or(changes.before);
        self.journal().unsaved.extend(before);
    }

    /// Makes another copy's changes to this one. After an error it has only some of them.
    pub(crate) fn apply(&mut self, changes: &Changes) -> Result<(), DatabaseError> {
        let before = recoded_history(&changes.before, changes.charset, self.charset)?;
        let mut former = Vec::new();
        for (key, after) in recoded_history(&changes.after, changes.charset, self.charset)? {
            former.extend(self.take_in(&key, after, before[&key].as_ref())?);
        }
        self.settle(former);
        Ok(())
    }

    /// Makes to one record the change that another copy has made to it. Returns the verdicts that it has had,
    /// if they disagree.
    fn take_in(
        &mut self,
        key: &PositionKey,
        after: Option<Record>,
        before: Option<&Record>,
    ) -> Result<Vec<Former>, DatabaseError> {
        let stored = self.records.get(key);
        let values = [stored, after.as_ref(), before].map(|record| record.map(|own| own.value).unwrap_or_default());
        let merged = merged(stored, after, before)?;
        self.put(key.clone(), merged);
        let is_disputed = |value: &DatabaseValue| values.iter().any(|other| other.contradicts(*value));
        let disputed = values.into_iter().filter(is_disputed);
        Ok(disputed.map(|value| (key.clone(), value)).collect())
    }

    /// Becomes what the file holds now, with this program's changes made to that.
    pub(crate) fn catch_up(&mut self, mut theirs: Self) -> Result<(), DatabaseError> {
        let from = self.charset;
        let to = theirs.charset;
        let first = recoded_history(&self.journal().first, from, to)?;
        let unsaved = recoded_history(&self.journal().unsaved, from, to)?;
        let ours = |key: &PositionKey| self.records.get(key).map(|record| record.recoded(from, to)).transpose();
        theirs.start_journal();
        for (key, first) in &first {
            let saved = match unsaved.get(key) {
                Some(saved) => saved.clone(),
                None => ours(key)?,
            };
            let healed = healed(theirs.records.get(key), saved, first.as_ref());
            theirs.put(key.clone(), healed);
        }
        let mut former = Vec::new();
        for (key, before) in unsaved {
            former.extend(theirs.take_in(&key, ours(&key)?, before.as_ref())?);
        }
        for (key, own) in &self.records {
            let Some(record) = theirs.records.get(key).filter(|record| record.value != own.value) else {
                continue;
            };
            if record.value.contradicts(own.value) {
                former.push((key.clone(), own.value));
            }
            if has_displaced(record.value, own.value) {
                let mut record = record.clone();
                record.set_value(own.value);
                theirs.put(key.clone(), Some(record));
            }
        }
        theirs.settle(former);
        theirs.journal().first = first;
        *self = theirs;
        Ok(())
    }
}

/// Whether `theirs` is a shorter win in the place of a proof, as Rapfi's searches store them.
fn has_displaced(theirs: DatabaseValue, ours: DatabaseValue) -> bool {
    let is_shorter = theirs.verdict() == ours.verdict() && theirs.distance() < ours.distance();
    is_shorter && ours.source() == Some(Source::Proof) && theirs.source() < ours.source()
}

/// Their record, with whatever we had `saved` in it and they have put back to what it was at `first`.
/// Rapfi does that, since it saves its whole copy without looking at the file.
fn healed(theirs: Option<&Record>, saved: Option<Record>, first: Option<&Record>) -> Option<Record> {
    if theirs == first {
        return saved;
    }
    let mut record = theirs?.clone();
    let first = first.cloned().unwrap_or_default();
    if let Some(saved) = saved {
        if record.text == first.text {
            record.text = saved.text;
        }
        let is_untouched = record.value == first.value || record.value.is_empty() && first.value.is_empty();
        record.set_value(if is_untouched { saved.value } else { record.value });
    }
    Some(record)
}
