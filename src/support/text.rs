//! Text from outside: reading its lines in bounded memory, and repeating it safely.

use std::io::{BufRead, Read};

/// The longest line that is read whole, in bytes.
pub const LONGEST_LINE: usize = 8192;

/// The next line without its line feed, or `None` at the end or on an error. Of a line that is too
/// long it keeps [`LONGEST_LINE`] bytes and one more, to show that.
pub fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    let mut start = input.by_ref().take(LONGEST_LINE as u64 + 1);
    if start.read_until(b'\n', &mut line).ok()? == 0 {
        return None;
    }
    if line.last() == Some(&b'\n') {
        line.pop();
    } else if line.len() > LONGEST_LINE {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}

/// A line as text, without a byte-order mark or the white space around it.
#[must_use]
pub fn tidy(line: &[u8]) -> String {
    String::from_utf8_lossy(line)
        .trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
        .to_owned()
}

/// The text with a space for each control character, so that it cannot steer a terminal.
#[must_use]
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text of several lines, each of them [`printable`].
#[must_use]
pub fn printable_lines(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// The start of some outside text, printable and short enough to repeat in a message.
#[must_use]
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => printable(&text[..end]) + "...",
        None => printable(text),
    }
}

/// The text with a line feed for each line end.
pub(crate) fn with_line_feeds(text: &str) -> String {
    if text.contains('\n') {
        text.replace('\r', "")
    } else {
        text.replace('\r', "\n")
    }
}
