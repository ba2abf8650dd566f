//! Telling the formats apart. The content decides, and the name only for those that have no header.

use super::encoding::Encoding;
use super::format::Format;
use super::{championship, psq, renlib, sav};

/// How much of a file's start is enough to tell any format but those of text apart.
pub(super) const HEAD: usize = 1024;
const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

impl Format {
    /// The format of a file that has this `name`, which may be empty, and starts with these `bytes`.
    /// Four bytes tell a database. Gzip counts as RIF here, though a [`Reader`](super::Reader) unpacks
    /// any format.
    #[must_use]
    #[doc(hidden)]
    pub fn detect(bytes: &[u8], name: &str) -> Self {
        let named = Self::of_name(name);
        by_head(&bytes[..bytes.len().min(HEAD)], named)
            .unwrap_or_else(|| by_text(&encoding_rs::UTF_8.decode(bytes).0, named))
    }
}

/// Whether bytes begin as a compressed database does. A plain one has no such sign.
pub(super) fn is_compressed(head: &[u8]) -> bool {
    head.starts_with(&LZ4_MAGIC)
}

pub(super) fn is_gzip(head: &[u8], named: Option<Format>) -> bool {
    head.starts_with(&GZIP_MAGIC) && !(named == Some(Format::Pos) && is_counted(head))
}

/// `None` for a format of text.
pub(super) fn by_head(head: &[u8], named: Option<Format>) -> Option<Format> {
    let is_pos = named == Some(Format::Pos) && !is_typed(head);
    if renlib::has_header(head) {
        Some(Format::Lib)
    } else if is_gzip(head, named) {
        Some(Format::Rif)
    } else if is_pos {
        Some(Format::Pos)
    } else if named == Some(Format::Db) || is_compressed(head) {
        Some(Format::Db)
    } else if encoding_rs::UTF_8.decode(head).0.trim_start().starts_with('<') {
        Some(Format::Rif)
    } else {
        named.filter(|&format| format == Format::Lib)
    }
}

pub(super) fn by_text(text: &str, named: Option<Format>) -> Format {
    // The bracket of a move's number, as in `(1) h8`, opens no game.
    let opens_a_game = |rest: &str| !rest.starts_with(|letter: char| letter.is_ascii_digit());
    let has_a_bracket = |line: &str| {
        let code = line.split('#').next().unwrap_or(line);
        !line.starts_with('[') && code.split('(').skip(1).any(opens_a_game)
    };
    if psq::is_psq(text) {
        Format::Psq
    } else if named == Some(Format::Rec) && !text.starts_with("(;") {
        Format::Rec
    } else if championship::is_championship(text.as_bytes()) {
        Format::Txt
    } else if text.lines().any(has_a_bracket) {
        Format::Sgf
    } else if sav::is_sav(text) {
        Format::Sav
    } else {
        Format::Txt
    }
}

/// Whether the first byte is the number of those that follow, as in a `.pos`.
fn is_counted(bytes: &[u8]) -> bool {
    bytes
        .first()
        .is_some_and(|&count| usize::from(count) + 1 == bytes.len())
}

/// Whether a file that is called `.pos` holds pos notation instead.
fn is_typed(head: &[u8]) -> bool {
    // The count of a real one may look like a blank.
    if is_counted(head) && head[0] <= b' ' {
        return false;
    }
    let is_plain = head
        .iter()
        .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace());
    (is_plain || Encoding::marked(head).is_some()) && head.iter().any(u8::is_ascii_digit)
}
