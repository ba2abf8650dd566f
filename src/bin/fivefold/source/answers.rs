//! Answering each position of a source, one after another or several at once.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use anyhow::{Context, Error, Result, ensure};
use serde_json::json;

use super::lines::{self, Line, Search};
use super::{JSON_VERSION, Label, Source, Style, Subject};
use crate::messages::tell;
use crate::record_files::with_flags;
use fivefold::files::interrupt::Interrupted;
use fivefold::files::{FileError, records_in};
use fivefold::map_in_order;
use fivefold::text::{printable, printable_lines};

/// One of several positions, which is not yet read.
enum Input {
    Line(Line),
    File(Result<PathBuf, FileError>),
}

type Inputs<'a> = Box<dyn Iterator<Item = Result<Input>> + Send + 'a>;
type Answer = (Label, Result<String>);

impl Source {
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
        self.answer_in_turn(halt, style, |subject| {
            let is_plain = subject.search == Search::default();
            ensure!(is_plain, "only analyse takes a line's own moves and limits");
            answer(subject)
        })
    }

    /// Works on up to `concurrency` positions at once, each thread with a `state` of its own, and prints the answers
    /// in the order of their positions. It is up to `answer` to heed a subject's [`Search`].
    pub fn answer_at_once<S>(
        &self,
        halt: &AtomicBool,
        style: Style,
        concurrency: usize,
        state: impl Fn() -> S + Send + Sync,
        answer: impl Fn(&mut S, Subject) -> Result<String> + Send + Sync,
    ) -> Result<()> {
        if concurrency == 1 || !self.is_several() {
            let mut state = state();
            return self.answer_in_turn(halt, style, |subject| answer(&mut state, subject));
        }
        let has_ended = AtomicBool::new(false);
        let is_over = || halt.load(SeqCst) || has_ended.load(SeqCst);
        let work = |state: &mut S, input: Result<Input>| Ok(self.answer(input?, |subject| answer(state, subject)));
        map_in_order(concurrency, self.inputs(&is_over), state, work, |answers| {
            let printed = self.print_all(style, answers);
            has_ended.store(true, SeqCst);
            printed
        })
    }

    fn answer_in_turn(
        &self,
        halt: &AtomicBool,
        style: Style,
        mut answer: impl FnMut(Subject) -> Result<String>,
    ) -> Result<()> {
        if !self.is_several() {
            return print(style, &answer(self.read()?)?);
        }
        let is_over = || halt.load(SeqCst);
        let inputs = self.inputs(&is_over);
        self.print_all(style, inputs.map(|input| Ok(self.answer(input?, &mut answer))))
    }

    /// They end with the first error.
    fn inputs<'a>(&self, is_over: &'a (dyn Fn() -> bool + Sync)) -> Inputs<'a> {
        let inputs: Inputs = if self.is_stdin() {
            Box::new(lines::of_stdin(is_over).map(|line| line.map(Input::Line)))
        } else {
            Box::new(records_in(&self.paths()).into_iter().map(|path| {
                ensure!(!is_over(), Interrupted);
                Ok(Input::File(path))
            }))
        };
        Box::new(
            inputs
                .scan(false, |has_failed, input| {
                    (!std::mem::replace(has_failed, input.is_err())).then_some(input)
                })
                .fuse(),
        )
    }

    fn answer(&self, input: Input, answer: impl FnOnce(Subject) -> Result<String>) -> Answer {
        let mut label = Label::default();
        let subject = match input {
            Input::Line(line) => {
                let question;
                (label.id, question) = line.read();
                label.line = Some(line.number);
                question.and_then(|question| self.read_question(question))
            }
            Input::File(path) => path.map_err(Error::from).and_then(|path| {
                label.file = Some(path.display().to_string());
                self.read_argument(&path)
            }),
        };
        let text = subject.and_then(|subject| {
            let answer = answer(Subject {
                label: label.clone(),
                ..subject
            });
            match label.file.clone() {
                Some(file) => answer.context(file),
                None => answer,
            }
        });
        (label, text)
    }

    fn print_all(&self, style: Style, answers: impl Iterator<Item = Result<Answer>>) -> Result<()> {
        let (mut count, mut failures) = (0, 0);
        for answer in answers {
            let (label, text) = answer?;
            count += 1;
            match (text, label.id_text()) {
                (Ok(text), Some(id)) if style != Style::Json => print(style, &format!("{id}: {text}"))?,
                (Ok(text), _) if style == Style::Page && label.file.is_some() => print(style, &(text + "\n"))?,
                (Ok(text), _) => print(style, &text)?,
                (Err(error), _) if error.is::<Interrupted>() => return Err(error),
                (Err(error), _) => {
                    failures += 1;
                    print_error(style, &label, error)?;
                }
            }
        }
        let what = if self.is_stdin() { "lines" } else { "files" };
        ensure!(failures == 0, "{failures} of the {what} could not be read");
        ensure!(count > 0 || self.is_stdin(), "there are no games to read");
        Ok(())
    }
}

fn print_error(style: Style, label: &Label, error: Error) -> Result<()> {
    let error = format!("{:#}", with_flags(error));
    if style == Style::Json {
        let mut fields = json!({ "version": JSON_VERSION, "error": error });
        label.describe(&mut fields);
        if let Some(line) = label.line {
            fields["input_line"] = json!(line);
        }
        return print(style, &fields.to_string());
    }
    let Some(line) = label.line else {
        tell(&format!("error: {error}"));
        return Ok(());
    };
    let id = label.id_text().map(|id| format!(" ({id})")).unwrap_or_default();
    print(style, &format!("error: line {line}{id}: {}", printable(&error)))
}

/// Prints an answer, which may repeat a file's name or its text. JSON has its own escapes.
fn print(style: Style, answer: &str) -> Result<()> {
    let text = if style == Style::Json {
        answer
    } else {
        &printable_lines(answer)
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
