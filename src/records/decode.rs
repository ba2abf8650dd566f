//! What the user has said about a record, and turning its bytes into text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use crate::rules::{Rule, Size};

#[derive(Clone, Copy, Default)]
pub(crate) struct Hints {
    /// Overrides the record's rule.
    pub rule: Option<Rule>,
    /// For a record without a size.
    pub size: Option<Size>,
    /// Overrides what the record declares.
    pub encoding: Option<&'static Encoding>,
}

impl Hints {
    /// The text, and whether some of it is damaged. A byte-order mark has the last word.
    pub fn decode<'a>(&self, bytes: &'a [u8], declared: Option<&'static Encoding>) -> (Cow<'a, str>, bool) {
        let (text, _, is_damaged) = self.encoding.or(declared).unwrap_or(UTF_8).decode(bytes);
        (text, is_damaged)
    }
}

/// The encoding that is named between `opening` and the next bracket or quote.
pub(super) fn declared(bytes: &[u8], opening: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(opening.len()).position(|window| window == opening)? + opening.len();
    let label = bytes[start..]
        .split(|byte| b"]\"'".contains(byte))
        .find(|label| !label.is_empty())?;
    // A label that could be read as ASCII cannot be that of UTF-16.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

/// The rule that a word such as `Renju` or `Soosyrv-8` suggests.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 7] = [
        "renju",
        "rif",
        "soosyrv",
        "yamaguchi",
        "taraguchi",
        "sakata",
        "tarannikov",
    ];
    let name = name.trim().to_lowercase();
    let within = || {
        Rule::ALL
            .into_iter()
            .filter(|rule| name.starts_with(&rule.to_string()))
            .max_by_key(|rule| rule.to_string().len())
    };
    name.parse()
        .ok()
        .or_else(within)
        .or_else(|| RENJU.iter().any(|word| name.starts_with(word)).then_some(Rule::Renju))
}
