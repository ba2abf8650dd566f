//! The encoding of a database's texts, which are held as the file has them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

use super::error::DatabaseError;
use crate::records::Hints;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Charset {
    /// UTF-8, as the file's first record says.
    #[default]
    Declared,
    /// The file does not say. It was named, or all of the text is valid UTF-8.
    Undeclared(&'static Encoding),
    /// The file does not say, and it is not UTF-8. Only ASCII can be added safely.
    Unknown,
}

impl Charset {
    /// The one that the user has named, if any.
    pub fn named(hints: &Hints) -> Option<Self> {
        // A text has no zero bytes, so it cannot be UTF-16.
        let encoding = hints.encoding?.table.output_encoding();
        Some(if encoding == UTF_8 {
            Self::Declared
        } else {
            Self::Undeclared(encoding)
        })
    }

    /// For a file that does not say, where none is named.
    pub fn assumed<'a>(texts: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut charset = Self::Declared;
        for text in texts.filter(|text| !text.is_ascii()) {
            if str::from_utf8(text).is_err() {
                return Self::Unknown;
            }
            // Short GBK texts are often valid UTF-8, so the file must not begin to claim that it is.
            charset = Self::Undeclared(UTF_8);
        }
        charset
    }

    fn encoding(self) -> &'static Encoding {
        match self {
            Self::Undeclared(encoding) => encoding,
            Self::Declared | Self::Unknown => UTF_8,
        }
    }

    pub fn decode(self, text: &[u8]) -> Cow<'_, str> {
        self.encoding().decode_without_bom_handling(text).0
    }

    pub fn can_decode(self, text: &[u8]) -> bool {
        !self.encoding().decode_without_bom_handling(text).1
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>, DatabaseError> {
        if self == Self::Unknown && !text.is_ascii() {
            return Err(DatabaseError::UnknownEncoding);
        }
        let encoding = self.encoding();
        let (bytes, _, has_failed) = encoding.encode(text);
        if !has_failed {
            return Ok(bytes.into_owned());
        }
        let is_lacking = |character: &char| encoding.encode(character.encode_utf8(&mut [0; 4])).2;
        Err(DatabaseError::Unencodable {
            character: text.chars().find(is_lacking).unwrap_or_default(),
            encoding: encoding.name(),
        })
    }

    /// A text of this charset in the `other`.
    pub fn recode(self, text: &[u8], other: Self) -> Result<Cow<'_, [u8]>, DatabaseError> {
        if self == other || text.is_ascii() {
            Ok(text.into())
        } else if self == Self::Unknown {
            Err(DatabaseError::UnknownEncoding)
        } else {
            Ok(other.encode(&self.decode(text))?.into())
        }
    }
}
