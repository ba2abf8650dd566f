//! `fivefold convert`: records, libraries and databases from one format to another.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result, anyhow, ensure};

use super::record_files::{RecordOptions, SaveOptions, extension, with_flags, word};
use super::source;
use fivefold::database::Database;
use fivefold::diagram::Diagram;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{self, DatabaseFile, FileError, FileErrorKind, Games};
use fivefold::records::{Cause, Encoding, Format, GameTree, Hints, Reader, RecordError, Remark, Writer};
use fivefold::text::printable;

const EXAMPLES: &str = "\
Examples:
  fivefold convert game.psq game.sgf
  fivefold convert openings.lib openings.db --encoding gbk
  fivefold convert notes.sgf notes.lib --output-encoding gbk
  fivefold convert renjunet.rif game.sgf --number 120
  fivefold convert h8i9g7 diagram.svg";

/// The most notes that are shown.
const MOST_NOTES: usize = 30;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "fivefold convert [OPTIONS] <IN> <OUT>")]
pub struct Options {
    /// A record, a library or a database in any format, moves such as h8i9g7, a set-up such as h8i8/g7/white, or - for stdin
    #[arg(value_name = "IN")]
    first: PathBuf,
    /// Its extension is the format: .sgf, .psq, .lib, .pos, .sav, .txt (pos notation), .db, or .svg for a diagram
    #[arg(required = true, value_name = "OUT")]
    // Moves may be several words, so only the last of these is the output.
    rest: Vec<PathBuf>,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    save: SaveOptions,
    /// Only this game of a file that holds several [default: all, or the first if the format holds one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Only the first N moves of the main line
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Write a .db without compression, as Yixin itself needs it
    #[arg(long)]
    plain: bool,
    /// Replace OUT if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let (output, more) = options.rest.split_last().context("name the file to write")?;
    ensure!(
        options.force || output.symlink_metadata().is_err(),
        "{} exists: choose another name, or replace it with --force",
        output.display()
    );
    let mut input = options.first.clone().into_os_string();
    for word in more {
        input.push(" ");
        input.push(word);
    }
    let mut conversion = Conversion {
        options,
        input: input.into(),
        output,
        hints: options.record.hints(),
        notes: Vec::new(),
        has_more_notes: false,
    };
    conversion.run().map_err(with_flags)?;
    for note in &conversion.notes {
        writeln!(io::stderr(), "{}", printable(note))?;
    }
    if conversion.has_more_notes {
        writeln!(io::stderr(), "There are more such notes.")?;
    }
    Ok(())
}

type Trees = Box<dyn Iterator<Item = Result<GameTree>>>;

struct Conversion<'a> {
    options: &'a Options,
    input: PathBuf,
    output: &'a Path,
    hints: Hints,
    notes: Vec<String>,
    has_more_notes: bool,
}

impl Conversion<'_> {
    fn run(&mut self) -> Result<()> {
        let output = self.output;
        if extension(output) == "svg" {
            return self.draw();
        }
        match files::format_of(output).map_err(|error| anyhow!("{error}, .svg"))? {
            Format::Db => self.write_database(),
            format => self.write_records(format),
        }
    }

    fn write_records(&mut self, format: Format) -> Result<()> {
        let mut writer = Writer::new(format).encoding(self.output_encoding(format));
        for tree in self.games(format.holds_one_game())? {
            let tree = tree?;
            writer.add(&tree).map_err(|error| self.unwritable(error))?;
            self.tell(tree.remarks());
            if let (None, Some(rule), Format::Sgf | Format::Psq) = (tree.rule, tree.known_rule(), format) {
                self.tell(&[Remark::RuleAssumed(rule)]);
            }
        }
        let written = writer.finish().map_err(|error| self.unwritable(error))?;
        self.tell_of_output(written.remarks.iter().map(word));
        self.write(&written.bytes)
    }

    /// A file that is converted in place keeps its encoding, like any that is saved.
    fn output_encoding(&self, format: Format) -> Option<Encoding> {
        let own = || {
            let picked = Games::open(&self.input, self.hints).ok()?.pick(0).ok()?;
            (picked.format == format).then_some(picked.encoding)
        };
        let is_in_place = files::is_same_file(&self.input, self.output);
        self.options.save.encoding.or_else(|| is_in_place.then(own)?)
    }

    fn write_database(&mut self) -> Result<()> {
        let Options { number, moves, .. } = self.options;
        let output = self.output;
        let refused = |error| FileError::new(output, FileErrorKind::Database(error));
        let is_copy = number.is_none() && moves.is_none() && self.hints.rule.is_none() && is_database(&self.input);
        let mut database = if is_copy {
            let database = DatabaseFile::open(&self.input, &self.hints)?.into_database();
            self.note(database.notes().iter().map(ToString::to_string));
            database
        } else {
            self.import()?
        };
        let encoding = self.options.save.encoding;
        if encoding.is_some() || !files::is_same_file(&self.input, output) {
            let mut hints = self.hints;
            hints.encoding = encoding;
            database.set_encoding(&hints).map_err(refused)?;
        }
        database.set_compressed(!self.options.plain);
        without_interruption(|| Ok(DatabaseFile::replace(output, &database)?))
    }

    fn import(&mut self) -> Result<Database> {
        let output = self.output;
        let refused = |error| FileError::new(output, FileErrorKind::Database(error));
        let mut database = Database::new();
        let mut omissions = Vec::new();
        for tree in self.games(false)? {
            let tree = tree?;
            Format::Db.check(&tree).map_err(|error| self.unwritable(error))?;
            let rule = tree.played_rule();
            self.tell(tree.remarks());
            if tree.rule.is_none() {
                self.tell(&[Remark::RuleAssumed(rule)]);
            }
            let notes = database.add_tree(&tree, rule).map_err(refused)?;
            self.note(notes.iter().map(ToString::to_string));
            for omission in Format::Db.omissions(&tree) {
                if !omissions.contains(&omission) {
                    omissions.push(omission);
                }
            }
        }
        if !omissions.is_empty() {
            self.tell_of_output([word(&Remark::LeftOut(Format::Db, omissions))]);
        }
        Ok(database)
    }

    /// The end of the main line, with the players and the last comment.
    fn draw(&mut self) -> Result<()> {
        let tree = self.games(true)?.next().ok_or(RecordError::from(Cause::Empty))??;
        Format::Sgf.check(&tree).map_err(|error| self.unwritable(error))?;
        let replay = tree.replay_main_line()?;
        let last = tree.main_line().last().unwrap_or(GameTree::ROOT);
        let mut diagram = Diagram::of_node(&tree, last)?.numbered_from(1);
        if let (Some(black), Some(white)) = (tree.detail("PB"), tree.detail("PW")) {
            diagram = diagram.caption(&format!("{black} (Black) - {white} (White)"));
        }
        self.tell(replay.remarks());
        self.write(diagram.caption(tree.node(last).comment()).svg().as_bytes())
    }

    /// The games that are asked for. An output that `holds_one` gets the first, unless another is named.
    fn games(&mut self, holds_one: bool) -> Result<Trees> {
        let index = self
            .options
            .number
            .map(|number| number as usize - 1)
            .or(holds_one.then_some(0));
        let trees: Trees = if self.input == Path::new("-") {
            let reader = Reader::new(io::stdin(), "", self.hints)?;
            match index {
                Some(index) => Box::new([Ok(reader.pick(index)?.tree)].into_iter()),
                None => Box::new(reader.map(|tree| Ok(tree?))),
            }
        } else if source::is_file(&self.input, self.hints) {
            let games = Games::open(&self.input, self.hints)?;
            self.note(games.database_notes().iter().map(ToString::to_string));
            match index {
                Some(index) => Box::new([Ok(games.pick(index)?.tree)].into_iter()),
                None => Box::new(games.map(|tree| Ok(tree?))),
            }
        } else {
            let (_, tree) = source::open(&self.input, self.hints, index.unwrap_or(0))?;
            // A record is converted as it is, but a slip in typing is pointed out.
            tree.replay_main_line()?;
            Box::new([Ok(tree)].into_iter())
        };
        let Some(moves) = self.options.moves else {
            return Ok(trees);
        };
        Ok(Box::new(trees.map(move |tree| first_moves(tree?, moves))))
    }

    fn write(&self, bytes: &[u8]) -> Result<()> {
        let write = if self.options.force {
            files::write
        } else {
            files::create
        };
        without_interruption(|| Ok(write(self.output, bytes)?))
    }

    fn unwritable(&self, error: RecordError) -> FileError {
        // It is the input that has no games.
        if matches!(error.cause(), Cause::NoSuchGame { .. }) {
            return FileError::new(&self.input, FileErrorKind::Record(error));
        }
        FileError::new(self.output, FileErrorKind::Unwritable(error))
    }

    fn tell(&mut self, remarks: &[Remark]) {
        self.note(remarks.iter().map(word));
    }

    fn note(&mut self, notes: impl IntoIterator<Item = String>) {
        for note in notes {
            if self.notes.contains(&note) {
                continue;
            }
            if self.notes.len() < MOST_NOTES {
                self.notes.push(note);
            } else {
                self.has_more_notes = true;
            }
        }
    }

    /// What the output has lost is told however many notes there are.
    fn tell_of_output(&mut self, notes: impl IntoIterator<Item = String>) {
        self.notes.extend(notes);
    }
}

fn is_database(path: &Path) -> bool {
    let mut start = [0; 4];
    let has_start = path.is_file()
        && File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok();
    has_start && Format::detect(&start, &path.to_string_lossy()) == Format::Db
}

/// The tree without what follows this many `moves` of its main line.
fn first_moves(mut tree: GameTree, moves: usize) -> Result<GameTree> {
    let replay = source::replay(&tree, Some(moves))?;
    let end = replay.path().last().copied().unwrap_or(GameTree::ROOT);
    let later: Vec<_> = tree.children(end).collect();
    if !later.is_empty() {
        tree.set_detail("RE", "")?;
    }
    for id in later {
        tree.remove(id);
    }
    Ok(tree)
}

/// Lets a `write` finish before a signal ends the program, so that it leaves no draft.
fn without_interruption(write: impl FnOnce() -> Result<()>) -> Result<()> {
    let halt = interrupt::watch()?;
    write()?;
    ensure!(!halt.load(SeqCst), Interrupted);
    Ok(())
}
