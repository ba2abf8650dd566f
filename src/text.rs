//! Reading lines from outside in bounded memory.

use std::io::{BufRead, Read};

/// The longest line that is read whole, in bytes.
pub const LONGEST_LINE: usize = 8192;

/// The next line without its line feed, or `None` at the end. Of a line that is too long it keeps
/// [`LONGEST_LINE`] bytes and one more, to show that.
pub fn read_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line).ok().filter(|&bytes| bytes > 0)?;
    if line.pop_if(|last| *last == b'\n').is_none() && line.len() > LONGEST_LINE {
        input.skip_until(b'\n').ok()?;
    }
    Some(line)
}

/// A line as text, without a byte-order mark or the white space around it.
pub fn tidy(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned()
}
