//! `fivefold study`: a board at the terminal for working on a game or a library.

mod desk;
mod edit;
mod helper;
mod screen;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::record_files::{self, RecordOptions};
use crate::database::Database;
use crate::rules::Rows;
use crate::{Engine, GameTree, Level};
use desk::Desk;
use helper::Helper;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  fivefold study game.sgf\n  fivefold study openings.lib --database notes.db")]
pub struct Options {
    /// A record or a library, or the name of a new one
    file: Option<PathBuf>,
    #[command(flatten)]
    record: RecordOptions,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// Show what this .db knows of each position
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom")]
    rows: Rows,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "study needs a terminal: for scripts, use analyse or solve"
    );
    let hints = options.record.hints();
    let opened = options
        .file
        .as_deref()
        .filter(|path| path.exists())
        .map(|path| record_files::open(path, hints, options.number as usize - 1))
        .transpose()?;
    // Saving over a file is safe only if the tree is all that it holds.
    let file = options.file.clone().filter(|path| {
        opened
            .as_ref()
            .is_none_or(|opened| opened.count == 1 && record_files::is_read_whole(path))
    });
    let tree = opened.map_or_else(
        || GameTree::new(hints.rule, hints.size.unwrap_or_default()),
        |opened| opened.tree,
    );
    if let Some(path) = &options.database {
        ensure!(path.exists(), "there is no database {}", path.display());
    }
    let database = options
        .database
        .as_deref()
        .map(|path| Database::open(path, hints))
        .transpose()?;
    let helper = Helper::new(Engine::new(Level::Max).threads(options.threads.into()));
    screen::run(Desk::new(tree, file, helper), database, options.rows)
}
