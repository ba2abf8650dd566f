//! The encodings of text, by their names and their marks.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::support::text::excerpt;

/// How a file stores its text.
///
/// It reads from a label of the web, such as `gbk`, `big5` or `shift-jis`, or from the number of a
/// code page of Windows, as in `cp936`, `windows-950` or `1251`. `utf-8-bom` has a byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub(crate) table: &'static encoding_rs::Encoding,
    has_mark: bool,
}

/// The text names no [`Encoding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is not an encoding such as gbk, cp932 or windows-1252")]
pub struct UnknownEncoding(String);

impl Encoding {
    /// UTF-8, without a byte-order mark.
    pub const UTF_8: Self = Self {
        table: &encoding_rs::UTF_8_INIT,
        has_mark: false,
    };

    /// The one that a byte-order mark at the start stands for.
    pub(super) fn marked(bytes: &[u8]) -> Option<Self> {
        let (table, _) = encoding_rs::Encoding::for_bom(bytes)?;
        Some(Self { table, has_mark: true })
    }

    /// The one that is named between `opening` and the next bracket or quote.
    pub(super) fn declared(bytes: &[u8], opening: &[u8]) -> Option<Self> {
        let start = bytes.windows(opening.len()).position(|window| window == opening)? + opening.len();
        let mut labels = bytes[start..].split(|byte| b"]\"'".contains(byte));
        let label = labels.find(|label| !label.is_empty())?;
        let encoding: Self = str::from_utf8(label).ok()?.parse().ok()?;
        // A label that could be read as ASCII cannot be that of UTF-16.
        Some(if encoding.has_mark { Self::UTF_8 } else { encoding })
    }

    pub(super) fn is_utf_16(self) -> bool {
        self.table == UTF_16LE || self.table == UTF_16BE
    }

    /// The text, unless some of the bytes do not decode.
    pub(crate) fn decode(self, bytes: &[u8]) -> Option<Cow<'_, str>> {
        self.table.decode_without_bom_handling_and_without_replacement(bytes)
    }

    /// The bytes of a text, or the first character that would not read back. UTF-16 gives UTF-8
    /// here, and becomes itself in [`Self::finish`].
    pub(crate) fn encode(self, text: &str) -> Result<Cow<'_, [u8]>, char> {
        if self.table.output_encoding() == UTF_8 || self.table.is_ascii_compatible() && text.is_ascii() {
            return Ok(text.as_bytes().into());
        }
        // The encoder puts look-alikes for some characters, such as a backslash for the yen sign.
        let is_exact = |text: &str| self.decode(&self.table.encode(text).0).is_some_and(|back| back == text);
        if is_exact(text) {
            return Ok(self.table.encode(text).0);
        }
        let lacking = text.chars().find(|letter| !is_exact(letter.encode_utf8(&mut [0; 4])));
        Err(lacking.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// A whole file of encoded text, with the byte-order mark that it needs.
    pub(super) fn finish(self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.has_mark {
            bytes.splice(..0, "\u{feff}".bytes());
        }
        if !self.is_utf_16() {
            return bytes;
        }
        let order = if self.table == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        String::from_utf8_lossy(&bytes).encode_utf16().flat_map(order).collect()
    }
}

impl Default for Encoding {
    fn default() -> Self {
        Self::UTF_8
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.table.name())
    }
}

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(text: &str) -> Result<Self, UnknownEncoding> {
        let label = text.trim().to_ascii_lowercase();
        if ["utf-8-bom", "utf-8-sig"].contains(&label.as_str()) {
            return Ok(Self {
                table: UTF_8,
                has_mark: true,
            });
        }
        let code_page = || {
            let mut prefixes = ["cp", "windows", "win", "ms", "ibm"].into_iter();
            let number = prefixes.find_map(|prefix| label.strip_prefix(prefix)).unwrap_or(&label);
            codepage::to_encoding_no_replacement(number.trim_start_matches(['-', '_', ' ']).parse().ok()?)
        };
        let table = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .or_else(code_page)
            .ok_or_else(|| UnknownEncoding(excerpt(text)))?;
        Ok(Self {
            table,
            has_mark: table == UTF_16LE || table == UTF_16BE,
        })
    }
}
