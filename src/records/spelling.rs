//! The texts of a record, which keep their bytes where decoding and encoding would change them.
//!
//! Such a byte is carried through as a stand-in, a character for private use. A [`Spelling`] has the text with
//! those beside the text to show, and a file of the same format and encoding gets the bytes back.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use encoding_rs::DecoderResult;

use super::encoding::Encoding;
use super::format::Format;

/// The stand-in of byte 0.
const STAND_INS: u32 = 0x10_ff00;

/// Clones share their memory, since a library repeats its board texts by the million.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Text {
    Plain(Arc<str>),
    Spelt(Arc<Spelling>),
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub shown: String,
    /// The text with stand-ins for the bytes that must be kept.
    pub original: String,
    /// The kind of file in which alone those bytes make sense.
    pub source: (Format, Encoding),
}

impl Text {
    pub(super) fn spelt(shown: String, original: String, source: (Format, Encoding)) -> Self {
        Self::Spelt(Arc::new(Spelling {
            shown,
            original,
            source,
        }))
    }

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
        Self::spelt(shown, original, source)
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

    /// This text after a `change` to some of its ASCII.
    pub(super) fn rewritten(&self, change: impl Fn(&str) -> String) -> Self {
        match self {
            Self::Plain(text) => change(text).into(),
            Self::Spelt(old) => Self::spelt(change(&old.shown), change(&old.original), old.source),
        }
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

/// The text, with a stand-in for each byte that does not decode.
pub(super) fn decode_with_stand_ins(bytes: &[u8], encoding: Encoding) -> String {
    let mut decoder = encoding.table.new_decoder_without_bom_handling();
    let mut text = String::new();
    let mut buffer = " ".repeat(256);
    let mut at = 0;
    loop {
        let (result, read, written) = decoder.decode_to_str_without_replacement(&bytes[at..], &mut buffer, true);
        at += read;
        text.push_str(&buffer[..written]);
        match result {
            DecoderResult::InputEmpty => return text,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(length, after) => {
                let end = at - usize::from(after);
                text.extend(bytes[end - usize::from(length)..end].iter().copied().map(stand_in));
            }
        }
    }
}

pub(super) fn stand_in(byte: u8) -> char {
    char::from_u32(STAND_INS + u32::from(byte)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The byte that a character stands in for.
pub(super) fn stood_for(letter: char) -> Option<u8> {
    u32::from(letter).checked_sub(STAND_INS).map(|byte| byte as u8)
}

/// The text with the replacement character for each stand-in.
pub(super) fn without_stand_ins(text: &str) -> String {
    text.replace(|letter| stood_for(letter).is_some(), "\u{fffd}")
}
