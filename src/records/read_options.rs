//! What the user has said about a record.

use super::encoding::Encoding;
use super::spelling::{decode_with_stand_ins, stood_for};
use crate::rules::{Rule, Size};

/// How many bytes tell whether an encoding fits.
const SAMPLE: usize = 1 << 20;

/// What a record may not say of itself. Start from the default, which says nothing, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// It overrides the record's rule, and [the verdicts of that](super::GameTree::set_rule) go.
    pub rule: Option<Rule>,
    /// The board of a record that states none.
    pub size: Option<Size>,
    /// It overrides what the record declares, but not a byte-order mark, or UTF-8 that the text bears out. With it,
    /// a text that does not decode costs only itself; without it, such a record cannot be written.
    pub encoding: Option<Encoding>,
    /// Whether the encoding was named for several files at once. It then overrides no declaration that the text
    /// bears out.
    pub is_for_several_files: bool,
}

impl ReadOptions {
    /// The options that say nothing but this.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn of_encoding(encoding: Option<Encoding>) -> Self {
        Self {
            encoding,
            ..Self::default()
        }
    }

    /// The encoding to read these `bytes` in, unless neither they nor the user say.
    pub(super) fn encoding_of(&self, bytes: &[u8], declared: Option<Encoding>) -> Option<Encoding> {
        let is_believed = |own: &Encoding| (*own == Encoding::UTF_8 || self.is_for_several_files) && fits(*own, bytes);
        let named = self.encoding.map(|named| declared.filter(is_believed).unwrap_or(named));
        Encoding::marked(bytes).or(named)
    }
}

/// Whether a text is in this encoding, by a sample: at most a quarter of the bytes beyond ASCII do not decode.
pub(super) fn fits(encoding: Encoding, bytes: &[u8]) -> bool {
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE)];
    let bad = decode_with_stand_ins(sample, encoding)
        .chars()
        .filter_map(stood_for)
        .count();
    4 * bad <= sample.iter().filter(|byte| !byte.is_ascii()).count()
}
