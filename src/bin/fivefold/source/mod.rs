//! Where a command's position comes from: moves, a set-up, files, or the lines of stdin.

mod answers;
mod lines;

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use serde_json::{Value, json};

use super::messages::state;
use super::notation::names;
use super::parsers::rows_parser;
use super::record_files::{RecordOptions, warning_text};
use fivefold::diagram::{Diagram, Rows};
use fivefold::files::Document;
use fivefold::records::{ErrorKind, GameTree, NodeId, ReadOptions, Reader, Replay};
use fivefold::text::{excerpt, printable};
use fivefold::{Color, Game, Outcome, Size};
use lines::Question;
pub use lines::Search;

pub const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
pub struct Source {
    /// Moves such as h8i9g7, a set-up such as h8i8/g7/white, files, a folder, or - for one position a line from stdin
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
    pub rows: Rows,
}

/// A position, and what its reader had to assume or leave out.
pub struct Subject {
    pub game: Game,
    pub notes: Vec<String>,
    /// The record, with the nodes of the game's start and of its moves.
    pub tree: GameTree,
    pub path: Vec<NodeId>,
    pub rows: Rows,
    pub search: Search,
    label: Label,
    /// Its text, unless it is from a file.
    typed: Option<String>,
}

/// What tells one of several positions from the others.
#[derive(Clone, Default)]
struct Label {
    line: Option<usize>,
    id: Option<Value>,
    file: Option<String>,
}

/// How an answer is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Page,
    OneLine,
    Json,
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

    /// Whether it is stdin, a folder or several files.
    pub fn is_several(&self) -> bool {
        let text = self.words.join(" ");
        let read_options = self.record.read_options();
        let is_one_file = Path::new(&text).exists() && !Path::new(&text).is_dir();
        let paths = self.paths();
        let are_files = paths.iter().any(|path| path.exists())
            || paths.len() > 1 && paths.iter().all(|path| is_file(path, read_options));
        self.is_stdin() || are_files && !is_one_file && !are_moves(&text, read_options)
    }

    /// Its words, as the names of files and folders.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.words.iter().map(PathBuf::from).collect()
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

    /// What was typed for `subject`, read for a board of another `size`. `None` if it is from a file,
    /// names its own board, or does not fit.
    pub fn on_board(&self, subject: &Subject, size: Size) -> Option<Subject> {
        let mut read_options = self.record.read_options();
        read_options.size = Some(size);
        let other = self.read_text(subject.typed.clone()?, read_options).ok()?;
        let label = subject.label.clone();
        (other.game.size() == size).then_some(Subject { label, ..other })
    }

    /// Its one position.
    pub fn read(&self) -> Result<Subject> {
        self.read_argument(self.words.join(" ").as_ref())
    }

    fn read_argument(&self, argument: &Path) -> Result<Subject> {
        let mut read_options = self.record.read_options();
        read_options.is_for_several_files = self.is_several();
        let (document, tree) = open(argument, read_options, self.number as usize - 1)?;
        let text = argument.display().to_string();
        if document.is_some() {
            self.subject(tree, None).context(text)
        } else {
            self.subject(tree, Some(text))
        }
    }

    fn read_question(&self, question: Question) -> Result<Subject> {
        let mut read_options = self.record.read_options();
        read_options.rule = question.overrides.rule.or(read_options.rule);
        read_options.size = question.overrides.size.or(read_options.size);
        let mut subject = self.read_text(question.text, read_options)?;
        subject.search = question.search;
        Ok(subject)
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
            search: Search::default(),
            label: Label::default(),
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
    looks_like_a_path && !are_moves(text, read_options)
}

fn are_moves(text: &str, read_options: ReadOptions) -> bool {
    Reader::typed(text, read_options)
        .and_then(|reader| reader.pick(0))
        .is_ok()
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

impl Subject {
    /// A `diagram`, what the position is, and then `text`.
    pub fn page(&self, diagram: Diagram, text: &str) -> String {
        let game = &self.game;
        let diagram = diagram.rows(self.rows);
        let file = self.label.file.as_ref().map(|file| printable(file) + "\n\n");
        let heading = format!(
            "{}{diagram}\n\n{}, {}, after {} moves: {}",
            file.unwrap_or_default(),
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
        self.label.describe(fields);
    }
}

impl Label {
    fn describe(&self, fields: &mut Value) {
        if let Some(id) = &self.id {
            fields["id"] = id.clone();
        }
        if let Some(file) = &self.file {
            fields["file"] = json!(file);
        }
    }

    fn id_text(&self) -> Option<String> {
        let id = self.id.as_ref()?;
        Some(printable(&id.as_str().map_or_else(|| id.to_string(), String::from)))
    }
}
