//! What is kept of one position, and which of two accounts of it wins.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};

use crate::records::Verdict;
use crate::rules::Point;

/// Starts a text that has board texts: `xy` and a word on each line, and then any comment.
const LABELS: &str = "@BTXT@";
const DIVIDER: char = '\x08';
/// What fits in a record beside its verdict, in bytes.
const LONGEST_TEXT: usize = u16::MAX as usize - 5;
/// An exact value counts for so much more depth than a bound.
const WORTH_OF_EXACTNESS: i16 = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    pub verdict: Verdict,
    /// As the file has it.
    pub text: Box<str>,
}

/// An entry's text, taken apart.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Texts {
    pub comment: String,
    /// By the index of the point in the key's picture.
    pub labels: BTreeMap<usize, String>,
}

impl Entry {
    pub fn texts(&self) -> Texts {
        let (labels, comment) = self
            .text
            .strip_prefix(LABELS)
            .map_or(("", &*self.text), |rest| rest.split_once(DIVIDER).unwrap_or((rest, "")));
        let label = |line: &str| {
            let mut letters = line.chars();
            let [x, y] = [letters.next()?.to_digit(36)?, letters.next()?.to_digit(36)?];
            Some((Point::new(x as usize, y as usize)?.index(), letters.as_str().to_owned()))
                .filter(|label| !label.1.is_empty())
        };
        Texts {
            comment: comment.replace(DIVIDER, "\n"),
            labels: labels.split('\n').filter_map(label).collect(),
        }
    }

    pub fn set_texts(&mut self, Texts { comment, labels }: &Texts) -> Result<()> {
        let digit = |at: usize| char::from_digit(at as u32, 36).unwrap_or('0').to_ascii_uppercase();
        let line = |(&index, text): (&usize, &String)| {
            let point = Point::from_index(index);
            format!(
                "{}{}{}",
                digit(point.x()),
                digit(point.y()),
                text.replace(char::is_control, " ")
            )
        };
        let mut text = comment.replace(['\0', DIVIDER], " ");
        // A comment that looks like board texts must stay a comment.
        if !labels.is_empty() || text.starts_with(LABELS) {
            let divider = if text.is_empty() { String::new() } else { DIVIDER.into() };
            text = format!(
                "{LABELS}{}{divider}{text}",
                labels.iter().map(line).collect::<Vec<_>>().join("\n")
            );
        }
        ensure!(
            text.len() <= LONGEST_TEXT,
            "a position's comment and board texts may have {LONGEST_TEXT} bytes"
        );
        self.text = text.into();
        // A record without a label has no body.
        if self.verdict.label == 0 && !self.text.is_empty() {
            self.verdict.label = Verdict::NO_LABEL;
        }
        Ok(())
    }

    /// Takes the verdict if it knows more than the one that it has.
    pub fn offer(&mut self, new: Verdict) {
        let rank = |verdict: Verdict| match verdict.letter() {
            Some('w' | 'l' | 'd') => (3, verdict.distance().map_or(i32::MIN, |distance| -distance)),
            // A person's own mark is not for an estimate to replace.
            Some(_) => (2, 0),
            None => (
                i32::from(verdict.bound != 0) - i32::from(verdict.label == 0),
                i32::from(verdict.depth + WORTH_OF_EXACTNESS * i16::from(verdict.bound == Verdict::EXACT)),
            ),
        };
        if rank(new) >= rank(self.verdict) {
            self.verdict = new;
        }
    }

    /// Takes in what `other` has changed since both were `base`. Two comments are both kept.
    pub fn merge(&mut self, other: &Self, base: &Self) -> Result<()> {
        if self.verdict == base.verdict {
            self.verdict = other.verdict;
        } else if other.verdict != base.verdict {
            self.offer(other.verdict);
        }
        if other.text == base.text {
            return Ok(());
        }
        let (mut ours, theirs, base) = (self.texts(), other.texts(), base.texts());
        if ours.comment == base.comment || theirs.comment != base.comment && theirs.comment.contains(&ours.comment) {
            ours.comment = theirs.comment;
        } else if theirs.comment != base.comment && !ours.comment.contains(&theirs.comment) {
            ours.comment = format!("{}\n{}", ours.comment, theirs.comment);
        }
        ours.labels
            .retain(|point, label| theirs.labels.contains_key(point) || base.labels.get(point) != Some(label));
        ours.labels.extend(
            theirs
                .labels
                .into_iter()
                .filter(|(point, label)| base.labels.get(point) != Some(label)),
        );
        self.set_texts(&ours)
    }
}
