//! Cutting SGF into its brackets, nodes and values.

use anyhow::{Context, Result, bail, ensure};

use crate::text::excerpt;

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    /// A property's name as it is spelt, and one of its values with its escapes.
    Value(&'a str, &'a str),
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    rest: &'a str,
    pub line: u32,
    depth: usize,
    name: &'a str,
    is_damaged: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, is_damaged: bool) -> Self {
        Self {
            rest: text,
            line: 1,
            depth: 0,
            name: "",
            is_damaged,
        }
    }

    /// Moves into the next game, past any text around it. False if there is none.
    pub fn enter_game(&mut self) -> bool {
        let start = self
            .rest
            .match_indices('(')
            .find(|&(at, _)| self.rest[at + 1..].trim_start().starts_with(';'));
        if let Some((at, _)) = start {
            self.take(at + 1);
            self.depth = 1;
        }
        start.is_some()
    }

    /// The next token of this game, or `None` at its closing bracket.
    pub fn next(&mut self) -> Result<Option<Token<'a>>> {
        self.take(self.rest.len() - self.rest.trim_start().len());
        let length = self.rest.bytes().take_while(u8::is_ascii_alphanumeric).count();
        if length > 0 {
            self.name = self.take(length);
            self.take(self.rest.len() - self.rest.trim_start().len());
            ensure!(
                self.rest.starts_with('[') && length <= 40,
                "line {}: the property {} has no value",
                self.line,
                excerpt(self.name)
            );
        }
        let first = self
            .rest
            .chars()
            .next()
            .with_context(|| format!("line {}: the file ends inside a game", self.line))?;
        self.take(first.len_utf8());
        let token = match first {
            '[' => return self.value().map(Some),
            '(' => Token::Open,
            ')' => Token::Close,
            ';' => Token::Node,
            _ => bail!("line {}: '{}' does not belong here", self.line, first.escape_default()),
        };
        (self.name, self.depth) = ("", self.depth + usize::from(first == '(') - usize::from(first == ')'));
        Ok((self.depth > 0).then_some(token))
    }

    fn value(&mut self) -> Result<Token<'a>> {
        ensure!(!self.name.is_empty(), "line {}: a value has no property", self.line);
        let (bytes, mut at) = (self.rest.as_bytes(), 0);
        loop {
            // In text of an unknown encoding, a `\` or `]` may be the second half of a character.
            let is_doubtful = self.is_damaged && at > 0 && bytes.get(at - 1).is_some_and(|byte| !byte.is_ascii());
            at += match bytes.get(at..).unwrap_or_default() {
                [] => bail!("line {}: a value has no closing ]", self.line),
                [b']', rest @ ..] if !is_doubtful || may_follow_a_value(rest) => break,
                [b'\\', b']', rest @ ..] if is_doubtful && may_follow_a_value(rest) => 1,
                [b'\\', ..] => 2,
                _ => 1,
            };
        }
        Ok(Token::Value(self.name, &self.take(at + 1)[..at]))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        (self.rest, self.line) = (rest, self.line + taken.matches('\n').count() as u32);
        taken
    }
}

fn may_follow_a_value(text: &[u8]) -> bool {
    matches!(
        text.trim_ascii_start(),
        [b';' | b'(' | b')' | b'[', ..] | [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]
    )
}
