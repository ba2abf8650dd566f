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
    /// This text and `more`, with a `divider` between each two. It keeps the bytes of those that are from the same
    /// kind of file as the first that has any.
    pub(super) fn joined(&self, more: &[Self], divider: &str) -> Self {
        let all = || std::iter::once(self).chain(more);
        let shown = all().map(|text| &**text).collect::<Vec<_>>().join(divider);
        let Some(source) = all().find_map(|text| Some(text.spelling()?.source)) else {
            return shown.into();
        };
        let originals = all().map(|text| match text.spelling() {
            Some(spelling) if spelling.source == source => &spelling.original,
            _ => &**text,
        });
        let original = originals.collect::<Vec<_>>().join(divider);
        Self::Spelt(
            Spelling {
                shown,
                original,
                source,
            }
            .into(),
        )
    }

    /// This text without its last bytes, of which there are this `count`, all ASCII.
    pub(super) fn shortened(&self, count: usize) -> Self {
        let Some(mut spelling) = self.spelling().cloned() else {
            return self[..self.len() - count].into();
        };
        for text in [&mut spelling.shown, &mut spelling.original] {
            text.truncate(text.floor_char_boundary(text.len().saturating_sub(count)));
        }
        Self::Spelt(spelling.into())
    }

    fn spelling(&self) -> Option<&Spelling> {
        match self {
            Self::Plain(_) => None,
            Self::Spelt(spelling) => Some(spelling),
        }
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
