//! `fivefold convert`: records, libraries and databases from one format to another.

mod inputs;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result, anyhow, ensure};

use super::record_files::{RecordOptions, SaveOptions, extension, with_flags, word};
use super::source;
use super::words::names;
use fivefold::Point;
use fivefold::database::{Conflicts, Database, show_verdicts};
use fivefold::diagram::Diagram;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{self, DatabaseFile, Destination, Document, FileError, FileErrorKind, Games};
use fivefold::records::{Cause, Encoding, Format, GameTree, Hints, RecordError, Remark, Writer};
use fivefold::text::printable;
use inputs::Trees;
pub use inputs::is_database;

const EXAMPLES: &str = "\
Examples:
  fivefold convert game.psq game.sgf
  fivefold convert openings.lib openings.db --encoding gbk
  fivefold convert notes.sgf notes.lib --output-encoding gbk
  fivefold convert mine.lib yours.lib notes.db games/ all.lib
  fivefold convert prep.db branch.lib --from h8h9h6i10
  fivefold convert renjunet.rif game.sgf --number 120
  fivefold convert h8i9g7 diagram.svg";

/// The most notes that are shown.
const MOST_NOTES: usize = 30;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "fivefold convert [OPTIONS] <IN>... <OUT>")]
pub struct Options {
    /// A record, a library or a database in any format, moves such as h8i9g7, a set-up such as h8i8/g7/white, or - for stdin. Several files and folders are merged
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
    /// Only the branch after these moves, in their orientation and order
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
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
    let words = [std::slice::from_ref(&options.first), more].concat();
    let mut from = None;
    if let Some(text) = &options.from {
        from = Some(moves_of(text, options.record.hints()).context("--from")?);
    }
    let inputs = inputs::list(&words, output)?;
    let is_in_place = inputs.iter().any(|input| files::is_same_file(input, output));
    let destination = match (options.force, is_in_place) {
        (true, true) => Destination::locked(output),
        (true, false) => Destination::replacing(output),
        (false, _) => Destination::new(output),
    };
    let mut conversion = Conversion {
        options,
        inputs,
        destination: destination?,
        is_in_place,
        from,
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

fn moves_of(text: &str, hints: Hints) -> Result<Vec<Point>> {
    let game = source::open(text, hints, 0)?.1.replay_main_line()?.into_game();
    ensure!(game.set_up_stones().is_empty(), "it takes moves in turn, such as h8i9");
    Ok(game.moves().to_vec())
}

struct Conversion<'a> {
    options: &'a Options,
    /// At least one.
    inputs: Vec<PathBuf>,
    from: Option<Vec<Point>>,
    output: &'a Path,
    destination: Destination,
    /// Whether the output is one of the inputs.
    is_in_place: bool,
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
        if self.is_in_place && Document::open(self.output, self.hints, 0).is_ok_and(|own| own.0.holds_more()) {
            return Err(FileError::new(self.output, FileErrorKind::HoldsMore).into());
        }
        let mut writer = Writer::new(format).encoding(self.output_encoding(format));
        let is_merge = self.inputs.len() > 1;
        let mut conflicts = Conflicts::default();
        let mut to_unite = Vec::new();
        for tree in self.games(format.holds_one_game())? {
            let mut tree = tree?;
            self.tell(tree.remarks());
            if let (None, Some(rule), Format::Sgf | Format::Psq) = (tree.rule, tree.known_rule(), format) {
                self.tell(&[Remark::RuleAssumed(rule)]);
            }
            if is_merge {
                // A library holds all its lines under one rule.
                let rule = if format == Format::Lib {
                    format.usual_rule()
                } else {
                    tree.played_rule()
                };
                self.note(conflicts.add_tree(&tree, rule).iter().map(ToString::to_string));
            }
            if format == Format::Lib {
                show_verdicts(&mut tree);
            }
            if is_merge && format == Format::Sgf {
                to_unite.push(tree);
            } else {
                writer.add(&tree).map_err(|error| self.unwritable(error))?;
            }
        }
        for tree in inputs::united(to_unite) {
            writer.add(&tree).map_err(|error| self.unwritable(error))?;
        }
        let written = writer.finish().map_err(|error| self.unwritable(error))?;
        self.tell_of_output(written.remarks.iter().map(word));
        self.write(&written.bytes)
    }

    /// A file that is converted in place keeps its encoding, like any that is saved.
    fn output_encoding(&self, format: Format) -> Option<Encoding> {
        let own = || {
            let picked = Games::open(self.output, self.hints).ok()?.pick(0).ok()?;
            (picked.format == format).then_some(picked.encoding)
        };
        self.options.save.encoding.or_else(|| self.is_in_place.then(own)?)
    }

    fn write_database(&mut self) -> Result<()> {
        let Options { number, moves, .. } = self.options;
        let output = self.output;
        let refused = |error| FileError::new(output, FileErrorKind::Database(error));
        // With one input, a rule is that to copy it under. With several, it is that of the records.
        let keeps_rule = self.hints.rule.is_none() || self.inputs.len() > 1;
        let is_whole = number.is_none() && moves.is_none() && self.from.is_none() && keeps_rule;
        let mut database = if is_whole {
            let database = self.databases()?;
            self.import(database, self.records())?
        } else {
            let trees = self.games(false)?;
            self.import(Database::new(), trees)?
        };
        let mut hints = self.hints;
        hints.encoding = self.options.save.encoding;
        let keeps_encoding = hints.encoding.is_none() && self.is_in_place;
        if !(keeps_encoding && is_whole && self.inputs.len() == 1) {
            if keeps_encoding && is_database(output) {
                hints.encoding = DatabaseFile::open(output, &self.hints)?
                    .database()
                    .undeclared_encoding();
            }
            database.set_encoding(&hints).map_err(refused)?;
        }
        database.set_compressed(!self.options.plain);
        without_interruption(|| Ok(self.destination.write_with(|file| database.write(file))?))
    }

    fn import(&mut self, mut database: Database, trees: Trees) -> Result<Database> {
        let output = self.output;
        let refused = |error| FileError::new(output, FileErrorKind::Database(error));
        let mut omissions = Vec::new();
        for tree in trees {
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
        let number = self.options.number.map(|number| number as usize - 1);
        ensure!(
            self.inputs.len() == 1 || !holds_one,
            "{} holds one game, so it cannot take several files",
            self.output.display()
        );
        let mut trees = if self.inputs.len() == 1 && (self.from.is_none() || !is_database(&self.inputs[0])) {
            let first = (holds_one && self.from.is_none()).then_some(0);
            let (trees, notes) = inputs::games(&self.inputs[0], number.or(first), self.hints)?;
            self.note(notes);
            self.branches(trees)
        } else {
            ensure!(number.is_none(), "--number takes one record");
            let database = self.databases()?;
            let trees = inputs::trees_of(&database, self.from.as_deref(), self.hints);
            Box::new(trees.into_iter().map(Ok).chain(self.branches(self.records())))
        };
        if let Some(moves) = &self.from {
            let mut found = trees.take(if holds_one { 1 } else { usize::MAX }).peekable();
            ensure!(
                found.peek().is_some(),
                "no input has the position after {}",
                names(moves).concat()
            );
            trees = Box::new(found);
        }
        let Some(moves) = self.options.moves else {
            return Ok(trees);
        };
        Ok(Box::new(trees.map(move |tree| first_moves(tree?, moves))))
    }

    /// The inputs that are databases, as one.
    fn databases(&mut self) -> Result<Database> {
        let paths: Vec<_> = self.inputs.iter().filter(|input| is_database(input)).collect();
        let (database, notes) = inputs::merged(&paths, &self.hints)?;
        self.note(notes);
        Ok(database)
    }

    /// The games of the other inputs.
    fn records(&self) -> Trees {
        let paths = self.inputs.iter().filter(|input| !is_database(input));
        inputs::games_of_all(paths.cloned().collect(), self.hints)
    }

    fn branches(&self, trees: Trees) -> Trees {
        match &self.from {
            Some(moves) => inputs::branches(trees, moves.clone()),
            None => trees,
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        without_interruption(|| Ok(self.destination.write(bytes)?))
    }

    fn unwritable(&self, error: RecordError) -> FileError {
        // It is the input that has no games.
        if matches!(error.cause(), Cause::NoSuchGame { .. }) {
            return FileError::new(&self.inputs[0], FileErrorKind::Record(error));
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
