//! Copying a database to another rule. A verdict belongs to the rule that it was found under.

use super::error::DatabaseError;
use super::position::Position;
use super::record::Record;
use super::store::Database;
use crate::records::{DatabaseValue, Warning, is_a_verdict};
use crate::rules::{Rule, Size};

impl Database {
    /// The rules that it has positions of.
    #[must_use]
    #[doc(hidden)]
    pub fn rules(&self) -> Vec<Rule> {
        let is_there = |&rule: &Rule| code(rule).is_some_and(|code| self.records.keys().any(|key| key.0[0] == code));
        Rule::all().filter(is_there).collect()
    }

    /// A copy with all its positions under this rule. Those of other rules keep their comments, board texts and
    /// marks, but no verdict or score, and the warnings tell of that.
    ///
    /// # Errors
    /// If the format has no place for the rule, or texts that meet get too long.
    #[doc(hidden)]
    pub fn copy_under(&self, rule: Rule) -> Result<(Self, Vec<Warning>), DatabaseError> {
        let new_code = code(rule).ok_or(DatabaseError::Unsupported)?;
        let mut copy = Self {
            charset: self.charset,
            ..Self::default()
        };
        let mut stripped_codes = Vec::new();
        for (key, record) in self.sorted() {
            let mut key = key.clone();
            let old_code = std::mem::replace(&mut key.0[0], new_code);
            let mut kept = record.clone();
            if old_code != new_code && strip(&mut kept)? && !stripped_codes.contains(&Some(old_code)) {
                stripped_codes.push(Some(old_code));
            }
            copy.records.entry(key).or_default().merge(&kept, &Record::default())?;
        }
        let stripped = Rule::all().filter(|&rule| stripped_codes.contains(&code(rule)));
        Ok((copy, stripped.map(Warning::VerdictsOfAnotherRule).collect()))
    }
}

/// The first byte of the keys of a rule.
fn code(rule: Rule) -> Option<u8> {
    Some(Position::after(rule, Size::default(), &[])?.key().0[0])
}

/// Takes the verdicts and scores out of a record, and returns whether it had any.
fn strip(record: &mut Record) -> Result<bool, DatabaseError> {
    let has_value = !record.value.is_empty() && !record.value.is_a_mark();
    if has_value {
        record.set_value(DatabaseValue::default());
    }
    let mut texts = record.texts();
    for (index, label) in std::mem::take(&mut texts.labels) {
        let is_kept = |part: &&[u8]| !str::from_utf8(part).is_ok_and(|part| is_a_verdict(part, false));
        let parts: Vec<_> = label.split(|&byte| byte == b'/').filter(is_kept).collect();
        texts.add_label(index, &parts.join(&b'/'));
    }
    let has_labels = texts != record.texts();
    if has_labels {
        record.set_texts(&texts)?;
    }
    Ok(has_value || has_labels)
}
