//! What the user has said about a record.

use super::encoding::Encoding;
use crate::rules::{Rule, Size};

/// What a record may not say of itself. Start from the default, which says nothing, and set fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// It overrides the record's rule.
    pub rule: Option<Rule>,
    /// The board of a record that states none.
    pub size: Option<Size>,
    /// It overrides what the record declares, but not a byte-order mark. With it, a text that does
    /// not decode costs only itself; without it, such a record cannot be written.
    pub encoding: Option<Encoding>,
}
