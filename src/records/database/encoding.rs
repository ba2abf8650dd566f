//! The encoding of a database's texts, which are held as the file has them.

use std::borrow::Cow;

use super::error::DatabaseError;
use crate::records::{Encoding, ReadOptions};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Charset {
    /// UTF-8, as the file's first record says.
    #[default]
    Declared,
    /// The file does not say. It was named, or all of the text is valid UTF-8.
    Undeclared(Encoding),
    /// The file does not say, and it is not UTF-8. Only ASCII can be added safely.
    Unknown,
}

impl Charset {
    /// The one that the user has named, if any.
    pub fn named(options: &ReadOptions) -> Option<Self> {
        let encoding = options.encoding?;
        // A text has no zero bytes, so UTF-8 stands in for UTF-16.
        let is_unicode = encoding.table.output_encoding() == encoding_rs::UTF_8;
        Some(if is_unicode {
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
            charset = Self::Undeclared(Encoding::UTF_8);
        }
        charset
    }

    fn encoding(self) -> Encoding {
        match self {
            Self::Undeclared(encoding) => encoding,
            Self::Declared | Self::Unknown => Encoding::UTF_8,
        }
    }

    pub fn decode(self, text: &[u8]) -> Cow<'_, str> {
        self.encoding().table.decode_without_bom_handling(text).0
    }

    pub fn can_decode(self, text: &[u8]) -> bool {
        self.encoding().decode(text).is_some()
    }

    pub fn encode(self, text: &str) -> Result<Vec<u8>, DatabaseError> {
        if self == Self::Unknown && !text.is_ascii() {
            return Err(DatabaseError::UnknownEncoding);
        }
        let encoding = self.encoding();
        let bytes = encoding
            .encode(text)
            .map_err(|character| DatabaseError::Unencodable { character, encoding })?;
        Ok(bytes.into_owned())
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
