//! Cutting one game of SGF into its brackets, nodes and values.

use crate::records::error::{ErrorKind, Expected, RecordError, Result};

const LONGEST_NAME: usize = 40;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name as it is spelt, and one of its values with its escapes.
    Value(&'a str, &'a str),
}

pub(super) struct Lexer<'a> {
    pub rest: &'a str,
    pub line: u32,
    depth: usize,
    name: &'a str,
    is_damaged: bool,
}

impl<'a> Lexer<'a> {
    /// Starts just after a game's opening bracket, which is on this `line`.
    pub fn new(rest: &'a str, line: u32, is_damaged: bool) -> Self {
        Self {
            rest,
            line,
            depth: 1,
            name: "",
            is_damaged,
        }
    }

    /// The next token of the game, or `None` at its closing bracket.
    pub fn next(&mut self) -> Result<Option<Token<'a>>> {
        self.token().map_err(|error| error.at_line(self.line))
    }

    fn token(&mut self) -> Result<Option<Token<'a>>> {
        self.skip_blanks();
        let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        if length > 0 {
            self.name = self.take(length);
            self.skip_blanks();
            if !self.rest.starts_with('[') || length > LONGEST_NAME {
                return Err(RecordError::unexpected(self.name, Expected::Property));
            }
        }
        let token = match self.rest.as_bytes().first().ok_or(ErrorKind::CutShort)? {
            b'[' if !self.name.is_empty() => return self.value().map(Some),
            b';' => Token::Node,
            b'(' => {
                self.depth += 1;
                Token::Open
            }
            b')' => {
                self.depth -= 1;
                Token::Close
            }
            _ => return Err(RecordError::unexpected(self.rest, Expected::Property)),
        };
        self.take(1);
        self.name = "";
        Ok((self.depth > 0).then_some(token))
    }

    fn value(&mut self) -> Result<Token<'a>> {
        let bytes = self.rest.as_bytes();
        let mut at = 1;
        loop {
            // In text of an unknown encoding, a `\` or `]` may be the second half of a character.
            let is_doubtful = self.is_damaged && bytes.get(at - 1).is_some_and(|byte| !byte.is_ascii());
            at += match bytes.get(at..).unwrap_or_default() {
                [] => return Err(ErrorKind::UnclosedValue.into()),
                [b']', rest @ ..] if !is_doubtful || may_follow_a_value(rest) => break,
                [b'\\', b']', rest @ ..] if is_doubtful && may_follow_a_value(rest) => 1,
                [b'\\', ..] => 2,
                _ => 1,
            };
        }
        // If the value lacks its `]`, this one is the next game's first. A quoted game would have its own escaped.
        let last_line = self.rest[..at].rsplit_once('\n').map(|(_, line)| line);
        if last_line.is_some_and(|line| begins_a_game(line) && !line.contains('\\')) {
            return Err(ErrorKind::UnclosedValue.into());
        }
        Ok(Token::Value(self.name, &self.take(at + 1)[1..at]))
    }

    fn skip_blanks(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        taken
    }
}

/// Whether the text begins with a node and a property that only a game's first node may have.
pub(super) fn begins_a_game(text: &str) -> bool {
    let names = ["AP[", "CA[", "FF[", "GM[", "ST[", "SZ["];
    text.strip_prefix("(;")
        .is_some_and(|node| names.iter().any(|name| node.starts_with(name)))
}

fn may_follow_a_value(text: &[u8]) -> bool {
    matches!(
        text.trim_ascii_start(),
        [b';' | b'(' | b')' | b'[', ..] | [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]
    )
}
