//! `fivefold drill`: learning the lines of a library or a database.

mod plain;
mod progress_file;
mod screen;
mod session;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::messages::{tell, warn};
use crate::parsers::rows_parser;
use crate::record_files::{RecordOptions, warning_text};
use fivefold::book::Book;
use fivefold::diagram::Rows;
use fivefold::drill::{Drill, MOST_POSITIONS, Scope};
use fivefold::files::open_book;
use fivefold::{Color, Game, parse_moves};
use progress_file::ProgressFile;
use session::{Session, now};

const EXAMPLES: &str = "\
Examples:
  fivefold drill mine.lib --as black                         Learn Black's moves, and repeat those that are due
  fivefold drill prep.db --as white --from h8h9h6 --depth 12  One opening, up to move 12
  fivefold drill mine.lib --as black --all                   Every line, before a tournament";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// A library, a database or any other record. It is only read
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// The side whose moves you learn
    #[arg(long = "as", value_name = "SIDE", default_value = "black", ignore_case = true, value_parser = side_parser())]
    side: Color,
    /// Only the lines after these moves
    #[arg(long, value_name = "MOVES")]
    from: Option<String>,
    /// Only up to the move of this number
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// Ask every position, also those that are not due
    #[arg(long)]
    all: bool,
    /// Where the progress is kept [default: FILE.drill]
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Drill line by line instead of on a full screen
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    record: RecordOptions,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
}

fn side_parser() -> impl TypedValueParser<Value = Color> {
    PossibleValuesParser::new(["black", "white"])
        .map(|name| Color::BOTH[usize::from(name.eq_ignore_ascii_case("white"))])
}

pub fn run(options: &Options) -> Result<()> {
    let (book, warnings) = open_book(&options.path, options.record.read_options())?;
    for warning in &warnings {
        tell(&warning_text(warning));
    }
    let from = options.from.as_deref().map(|moves| position_in(&book, moves));
    let scope = Scope {
        side: options.side,
        from: from.transpose().context("cannot begin at --from")?,
        depth: options.depth,
    };
    let path = options.progress.clone();
    let (file, progress) = ProgressFile::open(path.unwrap_or_else(|| options.path.with_added_extension("drill")))?;
    let mut drill = Drill::new(book, &scope, &progress, now())
        .with_context(|| format!("cannot drill {}", options.path.display()))?;
    if drill.is_cut() {
        warn(&format!(
            "only the first {MOST_POSITIONS} positions are drilled: --from chooses a branch"
        ));
    }
    if options.all {
        drill.practise(now());
    }
    let mut session = Session::new(drill, file, options.side);
    let ended = if options.plain || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        plain::run(&mut session, options.rows)
    } else {
        screen::run(&mut session, options.rows)
    };
    session.save()?;
    ended?;
    Ok(writeln!(io::stdout(), "{}", session.summary())?)
}

/// The game of these moves, under the first rule and board that the book has it of.
fn position_in(book: &Book, moves: &str) -> Result<Game> {
    let moves = parse_moves(moves)?;
    let boards = book.boards().iter();
    let mut games = boards.filter_map(|&(rule, size)| Game::from_moves(rule, size, &moves).ok());
    games
        .find(|game| book.value(game).is_some())
        .context("the file does not have that position")
}
