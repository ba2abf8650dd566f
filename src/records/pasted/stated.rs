//! The rule and the board that a comment states.

use std::fmt;

use crate::records::details::rule_named;
use crate::records::error::RecordError;
use crate::rules::{Error, Rule, Size};
use crate::support::text::excerpt;

/// What the comment of a typed line states. It prints as that comment, such as `# rule renju, size 20x20`,
/// or with `{:#}` in one word, as `#rule=renju,size=20x20`.
///
/// After moves it holds for their game, and on a line of its own for the games that follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stated {
    /// The rule.
    pub rule: Option<Rule>,
    /// The board.
    pub size: Option<Size>,
}

impl Stated {
    /// What the comment of `line` states. Any other words in it must be set off by a comma or a bracket.
    ///
    /// # Errors
    /// If it states a rule or a board that there is not.
    pub fn in_line(line: &str) -> Result<Self, RecordError> {
        let mut stated = Self::default();
        let Some((_, comment)) = line.split_once(['#', '＃']) else {
            return Ok(stated);
        };
        for clause in comment.to_lowercase().split([',', ';', '#', '(', ')', '"', '，']) {
            let words: Vec<_> = clause
                .split([' ', '\t', '\r', '\n', ':', '='])
                .filter(|word| !word.is_empty())
                .collect();
            let (pairs, odd) = words.as_chunks();
            if !odd.is_empty() || !pairs.iter().all(|[key, _]| ["rule", "size"].contains(key)) {
                continue;
            }
            for &[key, value] in pairs {
                let value = value.trim_end_matches('.');
                if key == "rule" {
                    stated.rule = Some(rule_named(value).ok_or_else(|| Error::BadRule(excerpt(value)))?);
                } else if value.starts_with(|letter: char| letter.is_ascii_digit()) {
                    stated.size = Some(value.parse()?);
                }
            }
        }
        Ok(stated)
    }

    /// States whichever of these a typed line would not be taken to have.
    #[must_use]
    pub fn unusual(rule: Rule, size: Size) -> Self {
        Self {
            rule: (rule != Rule::default()).then_some(rule),
            size: (size != Size::default()).then_some(size),
        }
    }

    /// What this states, and the rest from `other`.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            rule: self.rule.or(other.rule),
            size: self.size.or(other.size),
        }
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (gap, is) = if f.alternate() { ("", '=') } else { (" ", ' ') };
        match (self.rule, self.size) {
            (Some(rule), Some(size)) => write!(f, "#{gap}rule{is}{rule},{gap}size{is}{size}"),
            (Some(rule), None) => write!(f, "#{gap}rule{is}{rule}"),
            (None, Some(size)) => write!(f, "#{gap}size{is}{size}"),
            (None, None) => Ok(()),
        }
    }
}
