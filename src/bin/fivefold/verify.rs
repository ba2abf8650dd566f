//! `fivefold verify`: checking a proof, or the win that a database or a library claims.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use indicatif::HumanCount;
use serde_json::json;

use super::convert::is_database;
use super::long_job::{self, Resources, Ticker};
use super::messages::counted;
use super::notation::names;
use super::proof_file;
use super::record_files::{RecordOptions, warning_text};
use super::source::{self, JSON_VERSION};
use fivefold::database::{Database, Position};
use fivefold::deepen::{Audit, Hole, Status};
use fivefold::files::interrupt::Interrupted;
use fivefold::files::{DatabaseFile, Games};
use fivefold::records::{Format, ReadOptions, Warning};
use fivefold::study::DatabaseStudy;
use fivefold::text::printable;
use fivefold::{Color, Game};

const EXAMPLES: &str = "\
Examples:
  fivefold solve f8g8h6h7/a1o1a15o15/black --proof win.json && fivefold verify win.json
  fivefold verify proof.db --from h8i9i7
  fivefold verify solved.lib --from h8h9i9 --rule renju";

const SLICE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Proofs as `fivefold solve --proof` writes them, databases or libraries
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The position whose win a database or a library claims [default: the empty board]
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Whose win to check [default: the one that the file claims, or Black's]
    #[arg(long)]
    winner: Option<Side>,
    /// The solver's nodes for a position that has no stored move [default: 1000000]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Play out every reply, with none of the prover's relevance zones; much slower
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    resources: Resources,
    /// Print JSON, on one line for each database or library
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    Black,
    White,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.files {
        let is_record = Format::of_name(&path.to_string_lossy()).is_some() && !proof_file::is_proof(path);
        if options.from.is_some() || is_record || is_database(path) {
            options.audit(path)?;
        } else {
            proof_file::verify(path)?;
        }
    }
    Ok(())
}

impl Options {
    fn audit(&self, path: &Path) -> Result<()> {
        let database = self.read(path)?;
        let game = self.start(&database)?;
        let winner = match self.winner {
            Some(Side::Black) => Color::Black,
            Some(Side::White) => Color::White,
            None => Audit::claimant(&database, &game).unwrap_or(Color::Black),
        };
        let mut settings = long_job::interruptible(self.resources.settings()?)?;
        if let Some(nodes) = self.nodes {
            settings = settings.nodes(nodes);
        }
        let mut audit = Audit::new(&database, &game, winner, &settings)?.plain(self.plain);
        let start = Instant::now();
        let (status, told) = self.work(&mut audit);
        let name = printable(&path.to_string_lossy());
        let holes = audit.holes();
        let place = match game.stones() {
            [] => "from the empty board".into(),
            stones => format!("after {}", names(stones).concat()),
        };
        let claim = format!("{winner} wins {place} ({}, {})", game.rule(), game.size());
        let mut stdout = io::stdout().lock();
        let printed = if self.json {
            let holes = holes
                .iter()
                .map(|hole| json!({ "line": names(&hole.line).concat(), "cause": hole.kind.to_string() }));
            let fields = json!({
                "version": JSON_VERSION,
                "holds": audit.holds(),
                "winner": winner.name(),
                "rule": game.rule().to_string(),
                "holes": holes.collect::<Vec<_>>(),
                "positions": audit.positions(),
                "solved": audit.solved(),
                "nodes": audit.nodes(),
                "ms": start.elapsed().as_secs_f64() * 1000.0,
                "interrupted": status == Status::Stopped,
            });
            writeln!(stdout, "{fields}")
        } else if audit.holds() {
            writeln!(
                stdout,
                "{name}: {claim}\n{}, in {} s",
                progress(&audit),
                start.elapsed().as_secs()
            )
        } else {
            let mut untold = holes.iter().filter(|&hole| Some(hole) != told.as_ref());
            untold.try_for_each(|hole| writeln!(stdout, "{}", describe(hole)))
        };
        // A closed pipe must not hide the status.
        ensure!(status != Status::Stopped, Interrupted);
        let count = counted(holes.len(), "hole");
        ensure!(audit.holds(), "{name} does not show that {claim}: it has {count}");
        Ok(printed?)
    }

    /// Runs an audit to its end, and tells of its first hole at once. Returns that hole too.
    fn work(&self, audit: &mut Audit) -> (Status, Option<Hole>) {
        let mut ticker = Ticker::new();
        let mut status = Status::Working;
        let mut told = None;
        while status == Status::Working {
            status = audit.advance(SLICE);
            if told.is_none() && audit.has_failed() {
                told = audit.holes().into_iter().next();
                match &told {
                    Some(hole) if self.json => ticker.warn(&describe(hole)),
                    Some(hole) => ticker.print(&describe(hole)),
                    None => {}
                }
            }
            ticker.show(|| format!("{}, {} holes", progress(audit), audit.holes().len()));
        }
        (status, told)
    }

    fn read(&self, path: &Path) -> Result<Database> {
        let read_options = self.record.read_options();
        if is_database(path) {
            return Ok(DatabaseFile::open(path, &read_options)?.into_database());
        }
        let mut database = Database::new();
        let mut assumed = None;
        for tree in Games::open(path, read_options)? {
            let tree = tree?;
            let rule = tree.played_rule();
            if tree.warnings().contains(&Warning::CutShort) {
                writeln!(io::stderr(), "{}", Warning::CutShort)?;
            }
            if tree.rule.is_none() {
                assumed = Some(Warning::RuleAssumed(rule));
            }
            database
                .add_tree(&tree, rule)
                .with_context(|| path.display().to_string())?;
        }
        if let Some(warning) = assumed {
            writeln!(io::stderr(), "{}", warning_text(&warning))?;
        }
        Ok(database)
    }

    /// The position to audit, under the first rule and board that the options allow and the file has it for.
    fn start(&self, database: &Database) -> Result<Game> {
        let given = self.record.read_options();
        let mut boards = DatabaseStudy::boards(database);
        boards.retain(|&(rule, size)| given.rule.unwrap_or(rule) == rule && given.size.unwrap_or(size) == size);
        let mut failure = None;
        for (rule, size) in boards {
            let mut read_options = given;
            read_options.rule = Some(rule);
            read_options.size = Some(size);
            match self.position(read_options) {
                Ok(game) if Position::of(&game).is_some_and(|position| has(database, &position)) => return Ok(game),
                Ok(_) => {}
                Err(error) => failure = Some(error),
            }
        }
        if let Some(error) = failure {
            return Err(error);
        }
        let game = self.position(given)?;
        if self.from.is_none() {
            bail!("nothing is stored for the empty board: name a position with --from");
        }
        bail!("nothing is stored for this position ({}, {})", game.rule(), game.size())
    }

    fn position(&self, read_options: ReadOptions) -> Result<Game> {
        let Some(text) = self.from.as_ref().filter(|text| !text.trim().is_empty()) else {
            return Ok(Game::new(
                read_options.rule.unwrap_or_default(),
                read_options.size.unwrap_or_default(),
            ));
        };
        Ok(source::open(text, read_options, 0)?.1.replay_main_line()?.into_game())
    }
}

fn has(database: &Database, position: &Position) -> bool {
    database.value(position).is_some() || !database.children(position).is_empty()
}

fn describe(hole: &Hole) -> String {
    format!("{}: {}", names(&hole.line).concat(), hole.kind)
}

fn progress(audit: &Audit) -> String {
    format!(
        "{} positions against every defence, {} wins by the solver",
        HumanCount(audit.positions() as u64),
        HumanCount(audit.solved())
    )
}
