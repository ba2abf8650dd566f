//! `fivefold study`: a board at the terminal for working on a game, a library or a database.

mod analysis;
mod commands;
mod games;
mod record;
mod recovery;
mod screen;
mod view;
mod work;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::record_files::{RecordOptions, SaveOptions};
use super::words::rows_parser;
use analysis::{Analysis, MOST_LINES};
use commands::Session;
use fivefold::diagram::Rows;
use fivefold::files::DatabaseFile;
use fivefold::text::printable;
use fivefold::{Engine, Level, Runner};
use record::FileOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivefold study game.sgf\n  fivefold study openings.lib --database notes.db")]
pub struct Options {
    /// A record, a library or a database, or the name of a new one
    file: Option<PathBuf>,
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
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "study needs a terminal: for scripts, use analyse or solve"
    );
    let files = FileOptions {
        hints: options.record.hints(),
        output_encoding: options.output.encoding,
    };
    let mut database = None;
    if let Some(path) = &options.database {
        ensure!(
            options.store || path.exists(),
            "there is no database {}",
            path.display()
        );
        database = Some(DatabaseFile::open(path, &files.hints)?);
    }
    let runner = Runner::new(Engine::new(Level::Max).threads(options.threads.into()))?;
    let analysis = Analysis::new(runner, options.lines.into());
    let index = options.number as usize - 1;
    let mut session = Session::open(options.file.as_deref(), index, files, database, analysis)?;
    if options.store {
        session.toggle_storing()?;
    }
    let ending = screen::run(&mut session, options.rows)?;
    if let Some(news) = session.close(ending)? {
        // The terminal may be gone.
        let _ = writeln!(io::stderr(), "{}", printable(&news));
    }
    Ok(())
}
