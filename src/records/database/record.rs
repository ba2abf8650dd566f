//! What is kept of one position, and how two accounts of it become one.

use std::collections::BTreeMap;

use super::encoding::Charset;
use super::error::DatabaseError;
use crate::records::database_value::DatabaseValue;
use crate::rules::Point;

/// Starts a text that has board texts: `xy` and a word on each line, and then any comment.
const LABELS: &[u8] = b"@BTXT@";
const DIVIDER: u8 = 0x08;
/// Stands between two board texts that have met on one point.
const JOINER: u8 = b'/';
/// What fits in a record beside its value, in bytes.
const LONGEST_TEXT: usize = u16::MAX as usize - 5;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Record {
    pub value: DatabaseValue,
    /// As the file has it, so that text that does not decode is kept too.
    pub text: Box<[u8]>,
}

/// A record's text, taken apart. In no encoding is a byte that divides it part of another character.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Texts {
    pub comment: Vec<u8>,
    /// By the index of the point in the key's picture.
    pub labels: BTreeMap<usize, Vec<u8>>,
}

impl Record {
    pub fn texts(&self) -> Texts {
        let mut texts = Texts::default();
        let mut comment = &*self.text;
        if let Some(rest) = self.text.strip_prefix(LABELS) {
            let mut parts = rest.splitn(2, |&byte| byte == DIVIDER);
            for line in parts.next().unwrap_or_default().split(|&byte| byte == b'\n') {
                if let Some((point, label)) = read_label(line) {
                    texts.add_label(point.index(), label);
                }
            }
            comment = parts.next().unwrap_or_default();
        }
        texts.comment = comment
            .iter()
            .map(|&byte| if byte == DIVIDER { b'\n' } else { byte })
            .collect();
        texts
    }

    pub fn set_texts(&mut self, Texts { comment, labels }: &Texts) -> Result<(), DatabaseError> {
        let mut text = Vec::new();
        // A comment that looks like board texts must stay a comment.
        if !labels.is_empty() || comment.starts_with(LABELS) {
            let lines: Vec<_> = labels.iter().map(|(&index, label)| write_label(index, label)).collect();
            text.extend(LABELS);
            text.extend(lines.join(&b'\n'));
            if !comment.is_empty() {
                text.push(DIVIDER);
            }
        }
        text.extend(
            comment
                .iter()
                .map(|&byte| if byte == 0 || byte == DIVIDER { b' ' } else { byte }),
        );
        self.set_text(&text)
    }

    fn set_text(&mut self, text: &[u8]) -> Result<(), DatabaseError> {
        if text.len() > LONGEST_TEXT {
            return Err(DatabaseError::TextTooLong { most: LONGEST_TEXT });
        }
        self.text = text.into();
        self.set_value(self.value);
        Ok(())
    }

    pub fn set_value(&mut self, value: DatabaseValue) {
        self.value = value;
        // To Rapfi, a record without a label has no body.
        if value.label == 0 && !self.text.is_empty() {
            self.value.label = DatabaseValue::NO_LABEL;
        }
    }

    /// This record with its text in another encoding.
    pub fn recoded(&self, from: Charset, to: Charset) -> Result<Self, DatabaseError> {
        let mut record = self.clone();
        if !self.text.is_empty() {
            record.set_text(&from.recode(&self.text, to)?)?;
        }
        Ok(record)
    }

    /// Takes in what `other` has changed since both were `base`. Where both have changed a text, both are kept.
    pub fn merge(&mut self, other: &Self, base: &Self) -> Result<(), DatabaseError> {
        if self.value == base.value {
            self.set_value(other.value);
        } else if other.value != base.value {
            self.set_value(self.value.merged(other.value));
        }
        if other.text == base.text || other.text == self.text {
            return Ok(());
        }
        if self.text == base.text {
            return self.set_text(&other.text);
        }
        let mut texts = self.texts();
        let base = base.texts();
        let other = other.texts();
        texts.merge_comment(&other.comment, &base.comment);
        texts.merge_labels(&other, &base);
        self.set_texts(&texts)
    }
}

impl Texts {
    /// Puts a board text on a point, beside any that is there.
    pub fn add_label(&mut self, index: usize, label: &[u8]) {
        if !label.is_empty() {
            join_labels(self.labels.entry(index).or_default(), label);
        }
    }

    fn merge_comment(&mut self, other: &[u8], base: &[u8]) {
        if other == base {
            return;
        }
        if self.comment == base || contains(other, &self.comment) {
            self.comment = other.into();
        } else if !contains(&self.comment, other) {
            self.comment.push(b'\n');
            self.comment.extend(other);
        }
    }

    fn merge_labels(&mut self, other: &Self, base: &Self) {
        // What only the other has changed or deleted gives way.
        self.labels
            .retain(|index, label| base.labels.get(index) != Some(label) || other.labels.get(index) == Some(label));
        for (index, label) in &other.labels {
            if base.labels.get(index) != Some(label) {
                self.add_label(*index, label);
            }
        }
    }
}

/// One record from two that were both `base`.
pub(super) fn merged(
    theirs: Option<&Record>,
    ours: Option<Record>,
    base: Option<&Record>,
) -> Result<Option<Record>, DatabaseError> {
    if theirs == base {
        return Ok(ours);
    }
    match (theirs.cloned(), ours) {
        (Some(mut theirs), Some(ours)) => {
            theirs.merge(&ours, &base.cloned().unwrap_or_default())?;
            Ok(Some(theirs))
        }
        // What one has deleted and the other has worked on stays.
        (theirs, ours) => Ok(ours.or(theirs)),
    }
}

/// Adds to `joined` whichever parts of a board text it lacks.
pub(super) fn join_labels(joined: &mut Vec<u8>, label: &[u8]) {
    if joined.is_empty() {
        joined.extend(label);
        return;
    }
    for part in label.split(|&byte| byte == JOINER) {
        if !joined.split(|&byte| byte == JOINER).any(|own| own == part) {
            joined.push(JOINER);
            joined.extend(part);
        }
    }
}

fn read_label(line: &[u8]) -> Option<(Point, &[u8])> {
    let (place, label) = line.split_first_chunk::<2>()?;
    let [x, y] = place.map(|digit| char::from(digit).to_digit(36));
    Some((Point::new(x? as usize, y? as usize)?, label))
}

fn write_label(index: usize, label: &[u8]) -> Vec<u8> {
    const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUV";
    let point = Point::from_index(index);
    let mut line = vec![DIGITS[point.x()], DIGITS[point.y()]];
    line.extend(
        label
            .iter()
            .map(|&byte| if byte.is_ascii_control() { b' ' } else { byte }),
    );
    line
}

fn contains(text: &[u8], part: &[u8]) -> bool {
    part.is_empty() || text.windows(part.len()).any(|window| window == part)
}
