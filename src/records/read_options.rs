//! What the user has said about a record.

use super::encoding::Encoding;
use crate::rules::{Rule, Size};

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
    /// The encoding to read these `bytes` in, unless neither they nor the user say.
    pub(super) fn encoding_of(&self, bytes: &[u8], declared: Option<Encoding>) -> Option<Encoding> {
        let is_believed = |own: &Encoding| (*own == Encoding::UTF_8 || self.is_for_several_files) && own.fits(bytes);
        let named = self.encoding.map(|named| declared.filter(is_believed).unwrap_or(named));
        Encoding::marked(bytes).or(named)
    }
}
