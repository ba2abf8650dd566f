//! `fivefold study`: a board at the terminal for working on a game, a library or a database.

mod analysis;
mod command;
mod explorer;
mod games;
mod record;
mod recovery;
mod screen;
mod session;
mod view;
mod work;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::collection::{self, Filters};
use super::messages::{counted, tell};
use super::parsers::rows_parser;
use super::record_files::{RecordOptions, SaveOptions};
use super::source;
use analysis::{Analysis, MOST_LINES};
use explorer::Explorer;
use fivefold::diagram::Rows;
use fivefold::files::DatabaseFile;
use fivefold::{Engine, Level, Runner};
use record::FileOptions;
use session::Session;
use work::Work;

const EXAMPLES: &str = "\
Examples:
  fivefold study game.sgf
  fivefold study openings.lib --database notes.db
  fivefold study h8h9h6 --games renjunet.rif.gz";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_group("Filters", |filters| filters.requires("games")))]
pub struct Options {
    /// A record, a library or a database, the name of a new one, moves such as h8i9g7, or a set-up such as h8i8/g7/white
    #[arg(value_name = "FILE|POSITION")]
    words: Vec<PathBuf>,
    /// Begin after this many moves
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    #[command(flatten)]
    record: RecordOptions,
    #[command(flatten)]
    output: SaveOptions,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// Show what this .db knows of each position
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// Store the analysis and the proofs in the database, which may be a new one
    #[arg(long)]
    store: bool,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=MOST_LINES as i64))]
    lines: u16,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
    /// Show what the games in these files and folders played in each position
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    games: Vec<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "study needs a terminal: for scripts, use analyse or solve"
    );
    let files = FileOptions {
        read_options: options.record.read_options(),
        output_encoding: options.output.encoding,
    };
    let mut database = None;
    if let Some(path) = &options.database {
        ensure!(
            options.store || path.exists(),
            "there is no database {}",
            path.display()
        );
        database = Some(DatabaseFile::open(path, &files.read_options)?);
    }
    let runner = Runner::new(Engine::new(Level::Max).threads(options.threads.into()))?;
    let analysis = Analysis::new(runner, options.lines.into());
    let mut explorer = None;
    let mut skipped = 0;
    if !options.games.is_empty() {
        let (games, warnings) = collection::open(&options.games, files.read_options)?;
        explorer = Some(Explorer::new(games, options.filters.query(files.read_options)));
        skipped = warnings.len();
    }
    let work = options.work(files, explorer.as_ref())?;
    let mut session = Session::new(work, files, database, analysis);
    session.explorer = explorer;
    if skipped > 0 {
        session.notice = format!("Games were skipped in {}. {}", counted(skipped, "file"), session.notice);
    }
    if options.store {
        session.toggle_storing()?;
    }
    let ending = screen::run(&mut session, options.rows)?;
    if let Some(news) = session.close(ending)? {
        tell(&news);
    }
    Ok(())
}

impl Options {
    /// What to begin with. An empty board and typed moves take the rule and the size of the `explorer`'s games.
    fn work(&self, files: FileOptions, explorer: Option<&Explorer>) -> Result<Work> {
        let index = self.number as usize - 1;
        let words: Vec<_> = self.words.iter().map(|word| word.as_os_str()).collect();
        let argument = PathBuf::from(words.join(" ".as_ref()));
        if source::is_file(&argument, files.read_options) {
            let mut work = Work::open(&argument, index, files)?;
            if self.moves.is_some() {
                work.go_to_move(self.moves)?;
            }
            return Ok(work);
        }
        let mut read_options = files.read_options;
        if let Some((rule, size)) = explorer.and_then(Explorer::usual_board) {
            read_options.rule = read_options.rule.or(Some(rule));
            read_options.size = read_options.size.or(Some(size));
        }
        let mut work = Work::unnamed(source::open(&argument, read_options, index)?.1, files)?;
        work.go_to_move(self.moves)?;
        Ok(work)
    }
}
