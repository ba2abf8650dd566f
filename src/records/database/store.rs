//! The database itself: looking up and storing.

use std::collections::HashMap;
use std::fmt;

use super::encoding::Charset;
use super::error::{DatabaseError, DatabaseNote};
use super::position::{Position, PositionKey};
use super::record::{Record, Texts, join_labels};
use crate::records::database_value::{DatabaseValue, Source, Verdict};
use crate::records::{Encoding, ReadOptions};
use crate::rules::{Point, Symmetry};

/// Positions up to symmetry, with their values, comments and board texts.
///
/// Every point that it takes or gives is in the orientation of the [`Position`] that was asked about.
#[derive(Default)]
pub struct Database {
    pub(super) records: HashMap<PositionKey, Record>,
    pub(super) charset: Charset,
    /// Whether its bytes are without LZ4.
    pub(super) is_plain: bool,
    /// Kept only for a database that has a file.
    pub(super) journal: Option<Journal>,
    /// While an edit is recorded, what each record was before it.
    pub(super) recorded: Option<HashMap<PositionKey, Option<Record>>>,
}

/// What the records that this program has changed were before. `None` stands for no record.
#[derive(Default)]
pub(super) struct Journal {
    /// When it first changed them, for those that it has saved since.
    pub first: HashMap<PositionKey, Option<Record>>,
    /// At the last save, for those that it has changed since.
    pub unsaved: HashMap<PositionKey, Option<Record>>,
}

/// All that a database knows of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// What analysis has found.
    pub value: DatabaseValue,
    /// It may be empty.
    pub comment: String,
    /// The board texts, each on all the points that are alike.
    pub labels: Vec<(Point, String)>,
}

impl Database {
    /// An empty database, with its text in UTF-8.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of positions.
    #[must_use]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether it has no position.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// Every position and its value, in the order of their keys. One with a pass is left out.
    pub fn positions(&self) -> impl Iterator<Item = (Position, DatabaseValue)> {
        self.sorted_positions()
            .map(|(position, record)| (position, record.value))
    }

    /// The value of a position, if it is stored.
    #[must_use]
    pub fn value(&self, position: &Position) -> Option<DatabaseValue> {
        self.records.get(&position.key()).map(|record| record.value)
    }

    /// Each move that leads to a stored position, and the value there. Symmetric moves are all listed.
    #[must_use]
    pub fn children(&self, position: &Position) -> Vec<(Point, DatabaseValue)> {
        let mut children = Vec::new();
        position.for_each_child_key(|point, key| {
            if let Some(record) = self.records.get(key) {
                children.push((point, record.value));
            }
        });
        self.mark_first_move(position, &mut children);
        children
    }

    /// Release 0.3.0 has stored a leaf as exact, and its first move without the mark of a proof. That move is the
    /// only one that wins, and at the distance that the leaf implies.
    fn mark_first_move(&self, position: &Position, children: &mut [(Point, DatabaseValue)]) {
        let wins = || {
            children
                .iter()
                .filter(|(_, value)| value.verdict() == Some(Verdict::Win))
        };
        let Some(&(first, value)) = wins().next().filter(|(_, value)| value.depth() == 0) else {
            return;
        };
        let leaf = self.value(position).unwrap_or_default();
        let is_implied = leaf.is_leaf()
            && leaf.bound == DatabaseValue::EXACT
            && leaf.distance() == value.distance().map(|distance| distance + 1);
        let key = |point| position.with(point).map(|child| child.key());
        if is_implied && wins().all(|&(point, _)| key(point) == key(first)) {
            for (_, own) in children.iter_mut().filter(|(_, own)| *own == value) {
                *own = value.with_source(Source::Proof);
            }
        }
    }

    /// All that is known of a position, if it is stored.
    #[must_use]
    #[doc(hidden)]
    pub fn entry(&self, position: &Position) -> Option<Entry> {
        let (key, symmetries) = position.canonical();
        let record = self.records.get(&key)?;
        let texts = record.texts();
        let mut labels = Vec::new();
        for point in position.size().points().filter(|_| !texts.labels.is_empty()) {
            let mut joined = Vec::new();
            for index in images(position, &symmetries, point) {
                if let Some(label) = texts.labels.get(&index) {
                    join_labels(&mut joined, label);
                }
            }
            if !joined.is_empty() {
                labels.push((point, self.charset.decode(&joined).into()));
            }
        }
        Some(Entry {
            value: record.value,
            comment: self.charset.decode(&texts.comment).into(),
            labels,
        })
    }

    /// The comment of a position, which may be empty.
    #[must_use]
    pub fn comment(&self, position: &Position) -> String {
        self.entry(position).unwrap_or_default().comment
    }

    /// The board texts of a position, each on all the points that are alike.
    #[must_use]
    #[doc(hidden)]
    pub fn labels(&self, position: &Position) -> Vec<(Point, String)> {
        self.entry(position).unwrap_or_default().labels
    }

    /// Stores a position with nothing known of it, unless it is stored.
    #[doc(hidden)]
    pub fn insert(&mut self, position: &Position) {
        self.revise_value(position, |stored| stored);
    }

    /// Stores a value, unless the one that is there [knows more](DatabaseValue::merged). If that corrects a
    /// verdict, what was backed up from the old one goes.
    pub fn store_if_better(&mut self, position: &Position, value: DatabaseValue) {
        self.revise_value(position, |stored| stored.merged(value));
    }

    /// Stores a value in place of whichever is there, and withdraws what was backed up from another verdict.
    // A person's edit goes through `Database::claim`.
    pub fn set_value(&mut self, position: &Position, value: DatabaseValue) {
        self.revise_value(position, |_| value);
    }

    /// Replaces the comment of a position.
    ///
    /// # Errors
    /// If it is too long, or the database's encoding cannot hold it.
    pub fn set_comment(&mut self, position: &Position, comment: &str) -> Result<(), DatabaseError> {
        let comment = comment.replace("\r\n", "\n");
        // A GUI sends back what it was shown, which must not replace bytes that do not decode.
        if comment.trim() == self.comment(position) {
            return Ok(());
        }
        let comment = self.charset.encode(comment.trim())?;
        self.revise_texts(position.key(), |texts| texts.comment = comment)
    }

    /// Replaces the board text on a point and those symmetric to it. An empty one removes it.
    ///
    /// # Errors
    /// If the point is off the board, or as for [`Database::set_comment`].
    #[doc(hidden)]
    pub fn set_label(&mut self, position: &Position, point: Point, text: &str) -> Result<(), DatabaseError> {
        if !position.size().contains(point) {
            return Err(DatabaseError::OffBoard(point));
        }
        let text = self.charset.encode(text)?;
        let (key, symmetries) = position.canonical();
        let images = images(position, &symmetries, point);
        self.revise_texts(key, |texts| {
            texts.labels.retain(|index, _| !images.contains(index));
            texts.add_label(images[0], &text);
        })
    }

    /// What the user should hear of after reading it. This looks at every text.
    #[must_use]
    #[doc(hidden)]
    pub fn notes(&self) -> Vec<DatabaseNote> {
        let mut keys = Vec::new();
        for (key, record) in &self.records {
            if !record.text.is_ascii() && !self.charset.can_decode(&record.text) {
                keys.push(key);
            }
        }
        let note = keys.iter().min().map(|first| DatabaseNote::UndecodableText {
            first: Position::from_key(first),
            positions: keys.len(),
        });
        note.into_iter().collect()
    }

    /// Whether its text is not UTF-8, and no encoding was named. The text then keeps its bytes, but
    /// cannot be shown rightly or taken elsewhere.
    #[must_use]
    #[doc(hidden)]
    pub fn is_encoding_unknown(&self) -> bool {
        self.charset == Charset::Unknown
    }

    /// The encoding of its text, if that is known although its bytes do not declare it.
    #[must_use]
    #[doc(hidden)]
    pub fn undeclared_encoding(&self) -> Option<Encoding> {
        match self.charset {
            Charset::Undeclared(encoding) => Some(encoding),
            Charset::Declared | Charset::Unknown => None,
        }
    }

    /// Puts its text into the encoding that `options` names, or else into UTF-8. That alone is no
    /// change for a `DatabaseFile` to save: write its bytes to a `Destination`.
    ///
    /// # Errors
    /// If its own encoding is unknown, or the new one cannot hold some text.
    #[doc(hidden)]
    pub fn set_encoding(&mut self, options: &ReadOptions) -> Result<(), DatabaseError> {
        let charset = Charset::named(options).unwrap_or_default();
        let mut recoded = Vec::new();
        for (key, record) in self.records.iter().filter(|(_, record)| !record.text.is_ascii()) {
            recoded.push((key.clone(), record.recoded(self.charset, charset)?));
        }
        if let Some(journal) = &mut self.journal {
            *journal = Journal {
                first: recoded_history(&journal.first, self.charset, charset)?,
                unsaved: recoded_history(&journal.unsaved, self.charset, charset)?,
            };
        }
        self.records.extend(recoded);
        self.charset = charset;
        Ok(())
    }

    pub(super) fn sorted(&self) -> impl Iterator<Item = (&PositionKey, &Record)> {
        // With the prefix at hand, few comparisons have to fetch a key from memory.
        let mut records: Vec<_> = self
            .records
            .iter()
            .map(|(key, record)| (key.prefix(), key, record))
            .collect();
        records.sort_unstable_by_key(|&(prefix, key, _)| (prefix, key));
        records.into_iter().map(|(_, key, record)| (key, record))
    }

    pub(super) fn sorted_positions(&self) -> impl Iterator<Item = (Position, &Record)> {
        self.sorted()
            .filter_map(|(key, record)| Some((Position::from_key(key)?, record)))
    }

    /// A copy of a record, or an empty one.
    pub(super) fn record(&self, key: &PositionKey) -> Record {
        self.records.get(key).cloned().unwrap_or_default()
    }

    fn revise_value(&mut self, position: &Position, change: impl FnOnce(DatabaseValue) -> DatabaseValue) {
        let key = position.key();
        let mut record = self.record(&key);
        let former = record.value;
        record.set_value(change(former));
        let is_corrected = record.value.verdict() != former.verdict() || record.value.source() < former.source();
        self.put(key, Some(record));
        if is_corrected && former.source().is_some() {
            self.withdraw_above(vec![(position.clone(), former)]);
        }
    }

    fn revise_texts(&mut self, key: PositionKey, change: impl FnOnce(&mut Texts)) -> Result<(), DatabaseError> {
        let mut record = self.record(&key);
        let mut texts = record.texts();
        change(&mut texts);
        if texts != record.texts() {
            record.set_texts(&texts)?;
            self.put(key, Some(record));
        }
        Ok(())
    }

    /// Every change of a record goes through here.
    pub(super) fn put(&mut self, key: PositionKey, record: Option<Record>) {
        if let Some(journal) = &mut self.journal {
            let before = self.records.get(&key);
            if before != record.as_ref() && !journal.unsaved.contains_key(&key) {
                journal.unsaved.insert(key.clone(), before.cloned());
            }
        }
        if let Some(recorded) = &mut self.recorded {
            recorded
                .entry(key.clone())
                .or_insert_with(|| self.records.get(&key).cloned());
        }
        match record {
            Some(record) => self.records.insert(key, record),
            None => self.records.remove(&key),
        };
    }
}

/// A copy has no file, so it keeps no journal.
impl Clone for Database {
    fn clone(&self) -> Self {
        Self {
            records: self.records.clone(),
            charset: self.charset,
            is_plain: self.is_plain,
            ..Self::default()
        }
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database")
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}

/// Where the symmetries to a position's key take a point, least first.
pub(super) fn images(position: &Position, symmetries: &[Symmetry], point: Point) -> Vec<usize> {
    let image = |symmetry: &Symmetry| symmetry.apply(position.size(), point).index();
    let mut images: Vec<_> = symmetries.iter().map(image).collect();
    images.sort_unstable();
    images.dedup();
    images
}

pub(super) fn recoded_history(
    history: &HashMap<PositionKey, Option<Record>>,
    from: Charset,
    to: Charset,
) -> Result<HashMap<PositionKey, Option<Record>>, DatabaseError> {
    let mut recoded = HashMap::with_capacity(history.len());
    for (key, record) in history {
        let record = record.as_ref().map(|record| record.recoded(from, to));
        recoded.insert(key.clone(), record.transpose()?);
    }
    Ok(recoded)
}
