//! The lines of stdin: a position as it is typed, or a question in JSON.

use std::io;
use std::num::{NonZeroU16, NonZeroU32};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::messages::warn;
use fivefold::files::interrupt::Interrupted;
use fivefold::records::Stated;
use fivefold::text::{LONGEST_LINE, excerpt, read_line, tidy};
use fivefold::{Point, Size};

const FIELDS: &str = "position, id, rule, size, only, lines, depth, nodes and turn_ms";

/// A line that is due an answer.
pub struct Line {
    /// From 1, with blank lines and comments.
    pub number: usize,
    bytes: Vec<u8>,
    /// What the comments before it have stated.
    standing: Stated,
}

/// What a line asks.
pub struct Question {
    /// The position, as it is typed.
    pub text: String,
    /// What comes before the command's own options.
    pub overrides: Stated,
    pub search: Search,
}

/// The options of `analyse` that a line has set for itself.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Search {
    pub only: Option<Vec<Point>>,
    pub lines: Option<u16>,
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub turn_ms: Option<u64>,
}

impl Line {
    /// Its id, which even a bad question may have, and its question.
    pub fn read(&self) -> (Option<Value>, Result<Question>) {
        let text = tidy(&self.bytes);
        if self.bytes.len() > LONGEST_LINE {
            return (None, Err(anyhow::anyhow!("it is longer than {LONGEST_LINE} bytes")));
        }
        if !text.starts_with('{') {
            let (id, text) = without_id(&text);
            let question = self.question(&text, Stated::default(), Search::default());
            return (id.map(Value::from), Ok(question));
        }
        match serde_json::from_str::<Map<_, _>>(&text) {
            Ok(mut fields) => (fields.remove("id"), self.read_fields(fields)),
            Err(error) => (None, Err(anyhow::anyhow!("bad JSON at column {}", error.column()))),
        }
    }

    fn read_fields(&self, mut fields: Map<String, Value>) -> Result<Question> {
        let position: Option<String> = take(&mut fields, "position")?;
        let rule: Option<String> = take(&mut fields, "rule")?;
        let overrides = Stated {
            rule: rule.map(|rule| rule.parse()).transpose()?,
            size: take(&mut fields, "size")?.as_ref().map(size_of).transpose()?,
        };
        let only: Option<Vec<String>> = take(&mut fields, "only")?;
        ensure!(
            only.as_ref().is_none_or(|only| !only.is_empty()),
            "'only' names no move"
        );
        let search = Search {
            only: only
                .map(|names| names.iter().map(|name| name.parse()).collect())
                .transpose()?,
            lines: take(&mut fields, "lines")?.map(NonZeroU16::get),
            depth: take(&mut fields, "depth")?.map(NonZeroU32::get),
            nodes: take(&mut fields, "nodes")?,
            turn_ms: take(&mut fields, "turn_ms")?,
        };
        if let Some(name) = fields.keys().next() {
            bail!("'{}' is not a field: there are {FIELDS}", excerpt(name));
        }
        let position = position.context("it has no 'position'")?;
        let text = if position.trim().is_empty() {
            "//black"
        } else {
            &position
        };
        Ok(self.question(text, overrides, search))
    }

    fn question(&self, text: &str, overrides: Stated, search: Search) -> Question {
        let text = format!("{}\n{text}", overrides.or(self.standing));
        Question {
            text: text.trim_start().into(),
            overrides,
            search,
        }
    }
}

fn take<T: DeserializeOwned>(fields: &mut Map<String, Value>, name: &str) -> Result<Option<T>> {
    serde_json::from_value(fields.remove(name).unwrap_or_default()).with_context(|| format!("in '{name}'"))
}

/// A board as `15`, `"20x9"` or `[20, 9]`.
fn size_of(value: &Value) -> Result<Size> {
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Array(sides) if sides.len() == 2 => format!("{}x{}", sides[0], sides[1]),
        _ => value.to_string(),
    };
    Ok(text.parse()?)
}

/// Takes the id out of a line such as `h8i9 # id a7, rule renju`.
fn without_id(line: &str) -> (Option<String>, String) {
    let Some((position, comment)) = line.split_once('#') else {
        return (None, line.into());
    };
    let mut id = None;
    let mut clauses = Vec::new();
    for clause in comment.split([',', ';']) {
        let words: Vec<_> = clause.split([' ', '\t', '=']).filter(|word| !word.is_empty()).collect();
        let (pairs, odd) = words.as_chunks();
        let is = |word: &str, key| word.trim_end_matches(':').eq_ignore_ascii_case(key);
        let is_known = |[word, _]: &[&str; 2]| ["id", "rule", "size"].into_iter().any(|key| is(word, key));
        if !odd.is_empty() || !pairs.iter().all(is_known) {
            clauses.push(clause.to_owned());
            continue;
        }
        for &[key, value] in pairs {
            if is(key, "id") {
                id = Some(value.to_owned());
            } else {
                clauses.push(format!("{key} {value}"));
            }
        }
    }
    match id {
        Some(id) => (Some(id), format!("{position}# {}", clauses.join(","))),
        None => (None, line.into()),
    }
}

/// The lines that are neither blank nor comments. It gives [`Interrupted`] once it `is_over`.
pub fn of_stdin(is_over: impl Fn() -> bool + Send) -> impl Iterator<Item = Result<Line>> + Send {
    let mut has_skipped = false;
    let mut standing = Stated::default();
    let mut take = move |number, bytes: Vec<u8>| {
        let text = tidy(&bytes);
        if text.starts_with('#') {
            // All that follows would be answered under the wrong rule.
            let stated = Stated::in_line(&text).with_context(|| format!("line {number}: cannot read the comment"))?;
            standing = stated.or(standing);
            return Ok(None);
        }
        if text.is_empty() && !std::mem::replace(&mut has_skipped, true) {
            warn("blank lines get no answer: the empty board is //black");
        }
        Ok((!text.is_empty()).then_some(Line {
            number,
            bytes,
            standing,
        }))
    };
    let lines = (1..).zip(raw_lines(is_over));
    lines.filter_map(move |(number, bytes)| bytes.and_then(|bytes| take(number, bytes)).transpose())
}

/// They are read on a thread, so that an interruption ends the wait for one.
fn raw_lines(is_over: impl Fn() -> bool + Send) -> impl Iterator<Item = Result<Vec<u8>>> + Send {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            let mut lines = vec![&line[..]];
            // A carriage return alone ends a line too. An overlong line stays whole, to be refused.
            if line.len() <= LONGEST_LINE {
                lines = line.trim_ascii_end().split(|&byte| byte == b'\r').collect();
            }
            if lines.into_iter().any(|line| sender.send(line.to_vec()).is_err()) {
                break;
            }
        }
    });
    std::iter::from_fn(move || {
        while !is_over() {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => return Some(Ok(line)),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Some(Err(Interrupted.into()))
    })
}
