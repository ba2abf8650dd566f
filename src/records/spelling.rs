//! A text of a record, which remembers its bytes where decoding and encoding would change them.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::encoding::Encoding;
use super::format::Format;

/// Clones share their memory, since a library repeats its board texts by the million.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Text {
    Plain(Arc<str>),
    Spelt(Arc<Spelling>),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub shown: String,
    /// The same with stand-ins for the bytes that must be kept.
    pub original: String,
    /// The kind of file in which alone those bytes make sense.
    pub source: (Format, Encoding),
}

impl Text {
    /// This text with more at its end.
    pub(super) fn followed_by(&self, more: &str) -> Self {
        let Self::Spelt(spelling) = self else {
            return format!("{}{more}", &**self).into();
        };
        let mut longer = Spelling::clone(spelling);
        longer.shown.push_str(more);
        longer.original.push_str(more);
        Self::Spelt(longer.into())
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::Spelt(spelling) => &spelling.shown,
        }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self::Plain(text.into())
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Self::Plain(text.into())
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
