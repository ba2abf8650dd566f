//! Taking an edit back.

use std::collections::HashMap;

use super::encoding::Charset;
use super::position::PositionKey;
use super::record::{Record, merged};
use super::store::Database;

/// What an edit has changed: each record before and after it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    charset: Charset,
    records: Vec<(PositionKey, [Option<Record>; 2])>,
}

impl Snapshot {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }
}

impl Database {
    /// Runs an edit, and returns the way back from it too.
    pub(crate) fn recording<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> (T, Snapshot) {
        let mut outer = self.recorded.replace(HashMap::new());
        let result = edit(self);
        let mut records = Vec::new();
        for (key, before) in self.recorded.take().unwrap_or_default() {
            if let Some(outer) = &mut outer {
                outer.entry(key.clone()).or_insert_with(|| before.clone());
            }
            let after = self.records.get(&key).cloned();
            if after != before {
                records.push((key, [before, after]));
            }
        }
        self.recorded = outer;
        (
            result,
            Snapshot {
                charset: self.charset,
                records,
            },
        )
    }

    /// Whether a record that an edit has deleted is still missing.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn lacks_any_of(&self, snapshot: &Snapshot) -> bool {
        let mut records = snapshot.records.iter();
        records.any(|(key, [before, _])| before.is_some() && !self.records.contains_key(key))
    }

    /// Takes an edit back, and returns the way forward again. Whatever else has changed in its records
    /// since, such as by another program's save, is kept.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) -> Snapshot {
        let recorded = self.recording(|database| {
            for (key, states) in snapshot.records {
                let recoded =
                    |state: Option<Record>| state.map(|record| record.recoded(snapshot.charset, database.charset));
                // A record that cannot take the old text any more stays as it is.
                if let [Ok(before), Ok(after)] = states.map(|state| recoded(state).transpose())
                    && let Ok(record) = merged(database.records.get(&key), before, after.as_ref())
                {
                    database.put(key, record);
                }
            }
        });
        recorded.1
    }
}
