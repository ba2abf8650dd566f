//! The input, read in the pieces that commands are made of, in bounded memory.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::rules::{Point, Size};
use crate::support::text::{LONGEST_LINE, excerpt, tidy};

/// More than a database can hold, so that a longer text is refused there.
const LONGEST_QUOTE: usize = 1 << 17;

/// `END` came where a block was expected to go on.
#[derive(Debug, thiserror::Error)]
#[error("END came before DONE")]
pub struct Ended;

/// A line of input, or its start if it is too long.
pub struct InputLine {
    text: String,
    /// The first word, in lower case.
    pub word: String,
    is_too_long: bool,
}

impl InputLine {
    pub fn text(&self) -> Result<&str> {
        ensure!(!self.is_too_long, "a line is longer than {LONGEST_LINE} bytes");
        Ok(&self.text)
    }

    /// What follows the first word.
    pub fn rest(&self) -> Result<&str> {
        Ok(split_word(self.text()?).1)
    }
}

/// The first word in lower case, and the rest.
pub fn split_word(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

pub struct Lines {
    input: Box<dyn BufRead + Send>,
    /// The latest line as it came. Of one that is too long, the rest is still in `input`.
    latest: Vec<u8>,
    /// What was read too early, and comes before `input`.
    unread: VecDeque<u8>,
    silence: Duration,
    pub bytes_read: usize,
}

impl Lines {
    pub fn new(input: impl BufRead + Send + 'static) -> Self {
        Self {
            input: Box::new(input),
            latest: Vec::new(),
            unread: VecDeque::new(),
            silence: Duration::ZERO,
            bytes_read: 0,
        }
    }

    /// How long it has waited for input since this was last asked.
    pub fn take_silence(&mut self) -> Duration {
        std::mem::take(&mut self.silence)
    }

    /// The next line, even if it is blank.
    pub fn line(&mut self) -> Option<InputLine> {
        let asked = Instant::now();
        let is_new = self.unread.is_empty();
        let was_cut = self.is_cut();
        let mut input = (&mut self.unread).chain(&mut self.input);
        if was_cut {
            input.skip_until(b'\n').ok()?;
        }
        self.latest.clear();
        let read = input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut self.latest);
        self.silence += asked.elapsed();
        if read.ok()? == 0 {
            return None;
        }
        self.bytes_read += self.latest.len();
        let text = tidy(&self.latest);
        if is_new {
            log::info!("> {text}");
        }
        Some(InputLine {
            word: split_word(&text).0,
            text,
            is_too_long: self.is_cut(),
        })
    }

    /// The next line that is not blank.
    pub fn filled_line(&mut self) -> Option<InputLine> {
        std::iter::from_fn(|| self.line()).find(|line| !line.text.is_empty() || line.is_too_long)
    }

    /// The lines up to `DONE`, each read by `parse`. A bad one is reported only after `DONE`.
    pub fn block<T>(&mut self, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Ok(Vec::new());
        let mut count = 0;
        loop {
            let line = self.filled_line().context("the input ended before DONE")?;
            ensure!(!line.text.eq_ignore_ascii_case("end"), Ended);
            if line.word == "done" {
                return items;
            }
            count += 1;
            if count > Size::MAX_AREA {
                items = Err(anyhow!("a block has over {} lines", Size::MAX_AREA));
            } else if let Ok(list) = &mut items {
                match line.text().and_then(&parse) {
                    Ok(item) => list.push(item),
                    Err(error) => items = Err(error),
                }
            }
        }
    }

    /// Passes over a block, if one follows.
    pub fn skip_block(&mut self) {
        while let Some(line) = self.filled_line().filter(|line| line.word != "done") {
            if line.text.starts_with(char::is_alphabetic) {
                return self.put_back(0);
            }
        }
    }

    /// The quoted text that opens in the latest line, however many lines it takes, or its start if it
    /// is too long. A backslash in it escapes the next character. What follows the closing quote is
    /// the next line.
    pub fn quoted(&mut self) -> String {
        let Some(opening) = self.latest.iter().position(|&byte| byte == b'"') else {
            return String::new();
        };
        self.put_back(opening + 1);
        let input = (&mut self.unread).chain(&mut self.input);
        let mut bytes = input.bytes().map_while(Result::ok).inspect(|_| self.bytes_read += 1);
        let mut text = Vec::new();
        while let Some(byte) = bytes.next().filter(|&byte| byte != b'"') {
            let byte = if byte == b'\\' { bytes.next() } else { Some(byte) };
            if let Some(byte) = byte
                && text.len() < LONGEST_QUOTE
            {
                text.push(byte);
            }
        }
        String::from_utf8_lossy(&text).into()
    }

    /// The next line, as a path.
    pub fn path(&mut self) -> Result<PathBuf> {
        Ok(self.line().context("the input ended before the path")?.text()?.into())
    }

    fn is_cut(&self) -> bool {
        self.latest.len() > LONGEST_LINE && !self.latest.ends_with(b"\n")
    }

    /// Has the latest line read again, from the byte at `start` on.
    fn put_back(&mut self, start: usize) {
        let line = std::mem::take(&mut self.latest);
        for &byte in line[start..].iter().rev() {
            self.unread.push_front(byte);
        }
    }
}

/// Reads a point such as `7,7`.
pub fn point(text: &str) -> Result<Point> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    match text.split_once(',') {
        Some((x, y)) if is_number(x) && is_number(y) => text
            .parse()
            .ok()
            .with_context(|| format!("{} is off the board", excerpt(text))),
        _ => bail!("'{}' is not a point such as 7,7", excerpt(text)),
    }
}
