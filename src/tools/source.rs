//! Where a command's position comes from: moves, a set-up, a file, or the lines of stdin.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::record_files::{self, Opened, RecordOptions};
use super::words::{color_name, names};
use crate::records::{GameTree, NodeId, Replay};
use crate::rules::{Diagram, Rows};
use crate::text::{LONGEST_LINE, excerpt, read_line, tidy};
use crate::{Color, Game, Outcome};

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
    #[arg(long, default_value = "bottom")]
    rows: Rows,
}

/// A position, and what its reader had to assume or leave out.
pub struct Subject {
    pub game: Game,
    pub notes: Vec<String>,
    /// The record, with the nodes of the game's start and of its moves.
    pub tree: GameTree,
    pub path: Vec<NodeId>,
    rows: Rows,
}

/// How an answer is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Page,
    OneLine,
    Json,
}

impl Source {
    pub fn is_stdin(&self) -> bool {
        self.words == ["-"]
    }

    /// The style that suits it, unless JSON is wanted.
    pub fn style(&self) -> Style {
        if self.is_stdin() { Style::OneLine } else { Style::Page }
    }

    /// Prints the answer for each position. From stdin, each line gets one line, good or bad.
    pub fn answer_each(&self, style: Style, mut answer: impl FnMut(Subject) -> Result<String>) -> Result<()> {
        if !self.is_stdin() {
            return Ok(writeln!(io::stdout(), "{}", answer(self.read()?)?)?);
        }
        let mut failures = 0;
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            let mut attempt = || {
                ensure!(
                    line.len() <= LONGEST_LINE,
                    "the line is longer than {LONGEST_LINE} bytes"
                );
                answer(self.subject(record_files::typed(
                    &tidy(&line),
                    self.record.hints(),
                    self.number as usize - 1,
                )?)?)
            };
            let text = attempt().unwrap_or_else(|error| {
                failures += 1;
                let error = format!("{error:#}");
                if style == Style::Json {
                    json!({ "version": JSON_VERSION, "error": error }).to_string()
                } else {
                    format!("error: {error}")
                }
            });
            writeln!(io::stdout(), "{text}")?;
        }
        ensure!(failures == 0, "{failures} of the lines could not be read");
        Ok(())
    }

    fn read(&self) -> Result<Subject> {
        let (text, hints) = (self.words.join(" "), self.record.hints());
        let open = |path| {
            let opened = record_files::open(path, hints, self.number as usize - 1)?;
            self.subject(opened).with_context(|| path.display().to_string())
        };
        match record_files::typed(&text, hints, self.number as usize - 1) {
            _ if Path::new(&text).exists() && !Path::new(&text).is_dir() => open(Path::new(&text)),
            Ok(opened) => self.subject(opened),
            Err(_) if text.contains(['.', '\\']) || text.contains('/') && text.matches('/').count() != 2 => {
                open(Path::new(&text))
            }
            Err(error) => Err(error.context(format!("'{}' is neither a file nor moves such as h8i9", excerpt(&text)))),
        }
    }

    fn subject(&self, opened: Opened) -> Result<Subject> {
        let Replay {
            game,
            remarks: notes,
            path,
        } = self
            .moves
            .map_or_else(|| opened.replay(), |moves| opened.replay_first(moves))?;
        Ok(Subject {
            game,
            notes,
            tree: opened.tree,
            path,
            rows: self.rows,
        })
    }
}

impl Subject {
    /// Who is to move, or who has won.
    pub fn state(&self) -> String {
        self.game.outcome().map_or_else(
            || format!("{} to move", self.game.mover()),
            |outcome| outcome.to_string(),
        )
    }

    /// A `diagram`, what the position is, and then `text`.
    pub fn page(&self, diagram: Diagram, text: &str) -> String {
        let (game, diagram) = (&self.game, diagram.rows(self.rows));
        let heading = format!(
            "{diagram}\n\n{}, {}, after {} moves: {}",
            game.rule(),
            game.size(),
            game.moves().len(),
            self.state()
        );
        [&[heading], &self.notes[..], &[String::new(), text.into()]]
            .concat()
            .join("\n")
            .trim_end()
            .to_owned()
    }

    /// The `fields` of an answer, with those that describe the position.
    pub fn json(&self, mut fields: Value) -> String {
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
        fields["mover"] = json!(color_name(game.mover()));
        fields["outcome"] = json!(game.outcome().map(|outcome| match outcome {
            Outcome::Win(color) => color_name(color),
            Outcome::Draw => "draw".into(),
        }));
        fields["notes"] = json!(self.notes);
        fields.to_string()
    }
}
