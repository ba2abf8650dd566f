//! Where a command's position comes from: moves, a set-up, a file, or the lines of stdin.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use serde_json::{Value, json};

use super::messages::{state, warn};
use super::notation::names;
use super::parsers::rows_parser;
use super::record_files::{RecordOptions, warning_text, with_flags};
use fivefold::diagram::{Diagram, Rows};
use fivefold::files::Document;
use fivefold::files::interrupt::Interrupted;
use fivefold::records::{ErrorKind, GameTree, NodeId, ReadOptions, Reader, Replay, Stated};
use fivefold::text::{LONGEST_LINE, excerpt, printable, printable_lines, read_line, tidy};
use fivefold::{Color, Game, Outcome, Size};

pub const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Source {
    /// Moves such as h8i9g7, a set-up such as h8i8/g7/white, a file, or - for one position a line from stdin
    #[arg(required = true, value_name = "POSITION|FILE")]
    words: Vec<String>,
    /// Take the position after this many moves
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    #[command(flatten)]
    pub record: RecordOptions,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
}

/// A position, and what its reader had to assume or leave out.
pub struct Subject {
    pub game: Game,
    pub notes: Vec<String>,
    /// The record, with the nodes of the game's start and of its moves.
    pub tree: GameTree,
    pub path: Vec<NodeId>,
    pub rows: Rows,
    /// Its text, unless it is from a file.
    typed: Option<String>,
}

/// How an answer is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Page,
    OneLine,
    Json,
}

impl Style {
    /// Prints an answer, which may repeat a file's name or its text. JSON has its own escapes.
    fn print(self, answer: &str) -> Result<()> {
        let text = if self == Self::Json {
            answer
        } else {
            &printable_lines(answer)
        };
        Ok(writeln!(io::stdout(), "{text}")?)
    }
}

impl Source {
    /// For a command whose position is the value of an option.
    pub fn of(text: &str, moves: Option<usize>, number: u32, record: RecordOptions, rows: Rows) -> Self {
        Self {
            words: vec![text.into()],
            moves,
            number,
            record,
            rows,
        }
    }

    pub fn is_stdin(&self) -> bool {
        self.words == ["-"]
    }

    /// The style that suits it, unless JSON is wanted.
    pub fn style(&self, wants_json: bool) -> Style {
        if wants_json {
            Style::Json
        } else if self.is_stdin() {
            Style::OneLine
        } else {
            Style::Page
        }
    }

    /// Prints the answer for each position. From stdin, each line gets one line, good or bad, unless it is blank or a comment.
    pub fn answer_each(&self, style: Style, answer: impl FnMut(Subject) -> Result<String>) -> Result<()> {
        self.answer_until(&AtomicBool::new(false), style, answer)
    }

    /// Prints the answer for each position, and ends as [`Interrupted`] once `halt` is set or `answer` fails so.
    pub fn answer_until(
        &self,
        halt: &AtomicBool,
        style: Style,
        mut answer: impl FnMut(Subject) -> Result<String>,
    ) -> Result<()> {
        if !self.is_stdin() {
            return style.print(&answer(self.read()?)?);
        }
        let mut failures = 0;
        let mut has_skipped = false;
        let mut standing = Stated::default();
        for line in stdin_lines(halt) {
            let line = line?;
            let comment = tidy(&line);
            if comment.is_empty() {
                if !std::mem::replace(&mut has_skipped, true) {
                    warn("blank lines get no answer: the empty board is //black");
                }
                continue;
            }
            if comment.starts_with('#') {
                // All that follows would be answered under the wrong rule.
                let stated = Stated::in_line(&comment).context("cannot read a comment of stdin")?;
                standing = stated.or(standing);
                continue;
            }
            let text = match self.read_line(&line, standing).and_then(&mut answer) {
                Ok(text) => text,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => {
                    failures += 1;
                    let error = format!("{:#}", with_flags(error));
                    if style == Style::Json {
                        json!({ "version": JSON_VERSION, "error": error }).to_string()
                    } else {
                        format!("error: {}", printable(&error))
                    }
                }
            };
            style.print(&text)?;
        }
        ensure!(failures == 0, "{failures} of the lines could not be read");
        Ok(())
    }

    /// What was typed for `subject`, read for a board of another `size`. `None` if it is from a file,
    /// names its own board, or does not fit.
    pub fn on_board(&self, subject: &Subject, size: Size) -> Option<Subject> {
        let mut read_options = self.record.read_options();
        read_options.size = Some(size);
        let other = self.read_text(subject.typed.clone()?, read_options).ok()?;
        (other.game.size() == size).then_some(other)
    }

    pub fn read(&self) -> Result<Subject> {
        let text = self.words.join(" ");
        let (document, tree) = open(&text, self.record.read_options(), self.number as usize - 1)?;
        if document.is_some() {
            self.subject(tree, None).context(text)
        } else {
            self.subject(tree, Some(text))
        }
    }

    /// `standing` is what the comments before it have stated.
    fn read_line(&self, line: &[u8], standing: Stated) -> Result<Subject> {
        ensure!(
            line.len() <= LONGEST_LINE,
            "the line is longer than {LONGEST_LINE} bytes"
        );
        let text = format!("{standing}\n{}", tidy(line)).trim_start().to_owned();
        self.read_text(text, self.record.read_options())
    }

    fn read_text(&self, text: String, read_options: ReadOptions) -> Result<Subject> {
        let picked = Reader::typed(&text, read_options)?.pick(self.number as usize - 1)?;
        self.subject(picked.tree, Some(text))
    }

    fn subject(&self, tree: GameTree, typed: Option<String>) -> Result<Subject> {
        let replay = replay(&tree, self.moves)?;
        Ok(Subject {
            notes: replay.warnings().iter().map(warning_text).collect(),
            path: replay.path().to_vec(),
            game: replay.into_game(),
            tree,
            rows: self.rows,
            typed,
        })
    }
}

/// The main line, or only as many `moves` of it as `--move` asks for.
pub fn replay(tree: &GameTree, moves: Option<usize>) -> Result<Replay> {
    let Some(moves) = moves else {
        return Ok(tree.replay_main_line()?);
    };
    tree.replay_moves(moves).map_err(|error| match error.kind() {
        ErrorKind::NoSuchMove(_) => Error::new(error).context("--move is too large"),
        _ => error.into(),
    })
}

/// Whether an argument is meant as a file, and not as moves or a set-up.
pub fn is_file(argument: &Path, read_options: ReadOptions) -> bool {
    let Some(text) = argument.to_str() else { return true };
    if argument.exists() && !argument.is_dir() {
        return true;
    }
    let looks_like_a_path = text.contains(['.', '\\']) || text.contains('/') && text.matches('/').count() != 2;
    looks_like_a_path
        && Reader::typed(text, read_options)
            .and_then(|reader| reader.pick(0))
            .is_err()
}

/// The game of this `index` in a file, in moves, in a set-up or in a pasted record. Only a file has a document.
pub fn open(
    argument: impl AsRef<Path>,
    read_options: ReadOptions,
    index: usize,
) -> Result<(Option<Document>, GameTree)> {
    let argument = argument.as_ref();
    if is_file(argument, read_options) {
        let (document, tree) = Document::open(argument, read_options, index)?;
        return Ok((Some(document), tree));
    }
    let text = argument.to_string_lossy();
    let picked = Reader::typed(&text, read_options).and_then(|reader| reader.pick(index));
    Ok((None, picked.with_context(|| neither(&text))?.tree))
}

/// The refusal of an argument that cannot be read.
pub fn neither(text: &str) -> String {
    format!("'{}' is neither a file nor moves such as h8i9", excerpt(text))
}

/// The lines of stdin. They are read on a thread, so that an interruption ends the wait for one.
fn stdin_lines(halt: &AtomicBool) -> impl Iterator<Item = Result<Vec<u8>>> {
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
        while !halt.load(SeqCst) {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Ok(line) => return Some(Ok(line)),
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Some(Err(Interrupted.into()))
    })
}

impl Subject {
    /// A `diagram`, what the position is, and then `text`.
    pub fn page(&self, diagram: Diagram, text: &str) -> String {
        let game = &self.game;
        let diagram = diagram.rows(self.rows);
        let heading = format!(
            "{diagram}\n\n{}, {}, after {} moves: {}",
            game.rule(),
            game.size(),
            game.moves().len(),
            state(game)
        );
        [&[heading], &self.notes[..], &[String::new(), text.into()]]
            .concat()
            .join("\n")
            .trim_end()
            .to_owned()
    }

    /// The `fields` of an answer, with those that describe the position.
    pub fn json(&self, mut fields: Value) -> String {
        self.describe(&mut fields);
        fields.to_string()
    }

    pub fn describe(&self, fields: &mut Value) {
        let game = &self.game;
        let set_up = |color| {
            names(
                game.set_up_stones()
                    .iter()
                    .filter(|&&point| game.stone(point) == Some(color)),
            )
        };
        fields["version"] = json!(JSON_VERSION);
        fields["rule"] = json!(game.rule().to_string());
        fields["size"] = json!([game.size().width(), game.size().height()]);
        fields["position"] = json!(names(game.moves()).concat());
        fields["set_up"] = json!({ "black": set_up(Color::Black), "white": set_up(Color::White) });
        fields["mover"] = json!(game.mover().name());
        fields["outcome"] = json!(game.outcome().map(Outcome::name));
        fields["notes"] = json!(self.notes);
    }
}
