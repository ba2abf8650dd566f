//! The bytes of a file as it is being written.

use super::encoding::Encoding;
use super::error::{ErrorKind, Result};
use super::format::Format;
use super::input::LARGEST_FILE;
use super::spelling::{Text, stood_for};
use crate::support::text::excerpt;

#[derive(Debug)]
pub(super) struct Output {
    pub bytes: Vec<u8>,
    pub format: Format,
    pub encoding: Encoding,
    /// Whether it is for a file, which keeps bad bytes and must be small enough to be read again.
    pub is_a_file: bool,
    /// Whether some text has lost its bad bytes.
    pub has_replaced: bool,
}

impl Output {
    pub fn new(format: Format, encoding: Encoding) -> Self {
        Self {
            bytes: Vec::new(),
            format,
            encoding,
            is_a_file: true,
            has_replaced: false,
        }
    }

    pub fn push(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        let bytes = bytes.as_ref();
        let length = self.bytes.len() + bytes.len();
        if self.is_a_file && length as u64 > LARGEST_FILE {
            return Err(ErrorKind::TooLarge(LARGEST_FILE).into());
        }
        if length > self.bytes.capacity() {
            let more = bytes.len() + length / 4;
            self.bytes.try_reserve_exact(more).map_err(|_| ErrorKind::OutOfMemory)?;
        }
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    /// The bytes of a text once the format has put it in its own `form`, as by escaping it.
    pub fn encode(&mut self, text: &Text, form: impl Fn(&str) -> String) -> Result<Vec<u8>> {
        let Text::Spelt(spelling) = text else {
            return self.encode_plain(&form(text));
        };
        if !self.is_a_file || spelling.source != (self.format, self.encoding) || self.encoding.is_utf_16() {
            self.has_replaced |= text.contains(char::REPLACEMENT_CHARACTER);
            return self.encode_plain(&form(text));
        }
        let mut bytes = Vec::new();
        let mut run = String::new();
        for letter in form(&spelling.original).chars() {
            if let Some(byte) = stood_for(letter) {
                bytes.append(&mut self.encode_plain(&run)?);
                bytes.push(byte);
                run.clear();
            } else {
                run.push(letter);
            }
        }
        bytes.append(&mut self.encode_plain(&run)?);
        Ok(bytes)
    }

    fn encode_plain(&mut self, text: &str) -> Result<Vec<u8>> {
        match self.encoding.encode(text) {
            Ok(bytes) => Ok(bytes.into_owned()),
            // It only marks where something was lost before.
            Err(char::REPLACEMENT_CHARACTER) if text.contains(char::REPLACEMENT_CHARACTER) => {
                self.has_replaced = true;
                self.encode_plain(&text.replace(char::REPLACEMENT_CHARACTER, "?"))
            }
            Err(letter) => Err(ErrorKind::Unencodable(self.encoding, letter, excerpt(text)).into()),
        }
    }
}
