//! `fivefold convert`: records, libraries and databases from one format to another.

mod inputs;
mod merge;
mod notes;

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::record_files::{RecordOptions, SaveOptions, extension, with_flags};
use super::source;
use fivefold::Point;
use fivefold::database::{Database, Export};
use fivefold::diagram::Diagram;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{self, DatabaseFile, Destination, Document, FileError, FileErrorKind, Games};
use fivefold::records::{Encoding, ErrorKind, Format, GameTree, ReadOptions, RecordError, Warning, Writer};
pub use inputs::is_database;
use inputs::{Inputs, Trees};
use notes::Notes;

const EXAMPLES: &str = "\
Examples:
  fivefold convert game.psq game.sgf
  fivefold convert openings.lib openings.db --encoding gbk
  fivefold convert notes.sgf notes.lib --output-encoding gbk
  fivefold convert mine.lib yours.lib notes.db games/ all.lib
  fivefold convert prep.db branch.lib --from h8h9h6i10
  fivefold convert renjunet.rif game.sgf --number 120
  fivefold convert h8i9g7 diagram.svg";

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
    /// Leave out a database's moves that lose at once far from the stones
    #[arg(long)]
    prune: bool,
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
    ensure!(
        !options.prune || files::format_of(output).ok() != Some(Format::Db),
        "--prune is for a record or a library: a .db needs those moves for its proofs"
    );
    let inputs = options.inputs(&[std::slice::from_ref(&options.first), more].concat(), output)?;
    let is_in_place = inputs.paths.iter().any(|input| files::is_same_file(input, output));
    let destination = match (options.force, is_in_place) {
        (true, true) => Destination::locked(output),
        (true, false) => Destination::replacing(output),
        (false, _) => Destination::new(output),
    };
    let mut conversion = Conversion {
        options,
        inputs: &inputs,
        destination: destination?,
        is_in_place,
        notes: Notes::default(),
    };
    conversion.run().map_err(with_flags)?;
    Ok(conversion.notes.print()?)
}

impl Options {
    fn inputs(&self, words: &[PathBuf], output: &Path) -> Result<Inputs> {
        let paths = inputs::list(words, output)?;
        ensure!(self.number.is_none() || paths.len() == 1, "--number takes one record");
        let mut read_options = self.record.read_options();
        read_options.is_for_several_files = paths.len() > 1;
        let mut export = Export::default();
        export.rule = read_options.rule;
        export.prunes = self.prune;
        if let Some(text) = &self.from {
            export.from = Some(moves_of(text, read_options).context("--from")?);
        }
        Ok(Inputs {
            paths,
            output: output.into(),
            read_options,
            export,
            index: self.number.map(|number| number as usize - 1),
            moves: self.moves,
        })
    }
}

fn moves_of(text: &str, read_options: ReadOptions) -> Result<Vec<Point>> {
    let game = source::open(text, read_options, 0)?.1.replay_main_line()?.into_game();
    ensure!(game.set_up_stones().is_empty(), "it takes moves in turn, such as h8i9");
    Ok(game.moves().to_vec())
}

struct Conversion<'a> {
    options: &'a Options,
    inputs: &'a Inputs,
    destination: Destination,
    /// Whether the output is one of the inputs.
    is_in_place: bool,
    notes: Notes,
}

impl Conversion<'_> {
    fn run(&mut self) -> Result<()> {
        let output = &self.inputs.output;
        if extension(output) == "svg" {
            return self.draw();
        }
        match files::format_of(output).map_err(|error| anyhow!("{error}, .svg"))? {
            Format::Db => self.write_database(),
            format => self.write_records(format),
        }
    }

    fn write_records(&mut self, format: Format) -> Result<()> {
        let inputs = self.inputs;
        if self.is_in_place
            && Document::open(&inputs.output, inputs.read_options, 0).is_ok_and(|own| own.0.holds_more())
        {
            return Err(FileError::new(&inputs.output, FileErrorKind::HoldsMore).into());
        }
        if self.is_in_place && inputs.read_options.rule.is_some() {
            for tree in Games::open(&inputs.output, inputs.read_options)? {
                self.spare_verdicts(tree?.warnings())?;
            }
        }
        let mut writer = Writer::new(format).encoding(self.output_encoding(format));
        let is_whole_database = is_database(&inputs.paths[0]) && inputs.index.is_none();
        let trees: Trees = match format {
            Format::Sgf if inputs.are_several() => {
                Box::new(merge::into_trees(inputs, &mut self.notes)?.into_iter().map(Ok))
            }
            Format::Lib if inputs.are_several() || is_whole_database => {
                let trees = merge::into_library(inputs, &mut writer, &mut self.notes)?;
                Box::new(trees.into_iter().map(Ok))
            }
            _ => inputs.games(format.holds_one_game(), &mut self.notes)?,
        };
        for tree in trees {
            let tree = tree?;
            self.notes.tell(tree.warnings());
            if let (None, Some(rule), Format::Sgf | Format::Psq) = (tree.rule, tree.known_rule(), format) {
                self.notes.tell(&[Warning::RuleAssumed(rule)]);
            }
            writer.add(&tree).map_err(|error| inputs.unwritable(error))?;
        }
        let written = writer.finish().map_err(|error| inputs.unwritable(error))?;
        self.notes.tell_of_output(&written.warnings);
        self.write(&written.bytes)
    }

    /// Refuses to replace an input whose verdicts, as its `warnings` tell, are left out under `--rule`.
    fn spare_verdicts(&self, warnings: &[Warning]) -> Result<()> {
        for warning in warnings.iter().filter(|_| self.is_in_place) {
            if let Warning::VerdictsOfAnotherRule(rule) = warning {
                let name = self.inputs.output.display();
                bail!("{name} would lose its verdicts of {rule}: save under another name");
            }
        }
        Ok(())
    }

    /// A file that is converted in place keeps its encoding, like any that is saved.
    fn output_encoding(&self, format: Format) -> Option<Encoding> {
        let own = || {
            let picked = Games::open(&self.inputs.output, self.inputs.read_options)
                .ok()?
                .pick(0)
                .ok()?;
            (picked.format == format).then_some(picked.encoding)
        };
        self.options.save.encoding.or_else(|| self.is_in_place.then(own)?)
    }

    fn write_database(&mut self) -> Result<()> {
        let inputs = self.inputs;
        let output = &inputs.output;
        let refused = |error| FileError::new(output, FileErrorKind::Database(error));
        let is_whole = inputs.index.is_none() && inputs.moves.is_none() && inputs.export.from.is_none();
        let mut database = Database::new();
        let trees = if is_whole {
            database = inputs.databases(&mut self.notes)?;
            // With one input, a rule is that to copy it under. With several, it is that of the records.
            if let Some(rule) = inputs.read_options.rule.filter(|_| !inputs.are_several()) {
                let warnings;
                (database, warnings) = database.copy_under(rule).map_err(refused)?;
                self.spare_verdicts(&warnings)?;
                self.notes.tell(&warnings);
            }
            inputs.records()
        } else {
            inputs.games(false, &mut self.notes)?
        };
        self.import(&mut database, trees)?;
        let mut read_options = inputs.read_options;
        read_options.encoding = self.options.save.encoding;
        let keeps_encoding = read_options.encoding.is_none() && self.is_in_place;
        if !(keeps_encoding && is_whole && !inputs.are_several()) {
            if keeps_encoding && is_database(output) {
                read_options.encoding = DatabaseFile::open(output, &inputs.read_options)?
                    .database()
                    .undeclared_encoding();
            }
            database.set_encoding(&read_options).map_err(refused)?;
        }
        database.set_compressed(!self.options.plain);
        without_interruption(|| Ok(self.destination.write_with(|file| database.write(file))?))
    }

    fn import(&mut self, database: &mut Database, trees: Trees) -> Result<()> {
        let inputs = self.inputs;
        let refused = |error| FileError::new(&inputs.output, FileErrorKind::Database(error));
        let mut omissions = Vec::new();
        for tree in trees {
            let tree = tree?;
            Format::Db.check(&tree).map_err(|error| inputs.unwritable(error))?;
            let rule = tree.played_rule();
            self.notes.tell(tree.warnings());
            if tree.rule.is_none() {
                self.notes.tell(&[Warning::RuleAssumed(rule)]);
            }
            self.notes.note(database.add_tree(&tree, rule).map_err(refused)?);
            for omission in Format::Db.omissions(&tree) {
                if !omissions.contains(&omission) {
                    omissions.push(omission);
                }
            }
        }
        if !omissions.is_empty() {
            self.notes.tell_of_output(&[Warning::LeftOut(Format::Db, omissions)]);
        }
        Ok(())
    }

    /// The end of the main line, with the players and the last comment.
    fn draw(&mut self) -> Result<()> {
        let inputs = self.inputs;
        let tree = inputs.games(true, &mut self.notes)?.next();
        let tree = tree.ok_or(RecordError::from(ErrorKind::Empty))??;
        Format::Sgf.check(&tree).map_err(|error| inputs.unwritable(error))?;
        let replay = tree.replay_main_line()?;
        let last = tree.main_line().last().unwrap_or(GameTree::ROOT);
        let mut diagram = Diagram::of_node(&tree, last)?.numbered_from(1);
        if let (Some(black), Some(white)) = (tree.detail("PB"), tree.detail("PW")) {
            diagram = diagram.caption(&format!("{black} (Black) - {white} (White)"));
        }
        self.notes.tell(replay.warnings());
        self.write(diagram.caption(tree.node(last).comment()).svg().as_bytes())
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        without_interruption(|| Ok(self.destination.write(bytes)?))
    }
}

/// Lets a `write` finish before a signal ends the program, so that it leaves no draft.
fn without_interruption(write: impl FnOnce() -> Result<()>) -> Result<()> {
    let halt = interrupt::watch()?;
    write()?;
    ensure!(!halt.load(SeqCst), Interrupted);
    Ok(())
}
