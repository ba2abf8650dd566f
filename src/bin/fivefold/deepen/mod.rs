//! `fivefold deepen`: preparing or proving an opening, unattended.

mod answer;
mod opening;
mod options;
mod saver;
mod starts;

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::json;

use self::answer::{Answer, LONGEST_LINE};
pub use self::options::Options;
use self::saver::Saver;
use super::long_job::{self, Ticker};
use super::notation::names;
use fivefold::database::{Database, Position};
use fivefold::deepen::{DeepenError, Deepener, Status};
use fivefold::files::DatabaseFile;
use fivefold::files::interrupt::Interrupted;
use fivefold::records::Stated;
use fivefold::{Game, Point, Rule, Size};

const SLICE: Duration = Duration::from_millis(100);

pub fn run(options: &Options) -> Result<()> {
    if let Some(rule) = options.stage.opening {
        return opening::run(options, rule);
    }
    deepen(options).map_err(|error| match error.downcast_ref() {
        Some(DeepenError::OutOfMemory { .. }) => {
            error.context(format!("--memory-mb {} is too small", options.memory_mb))
        }
        _ => error,
    })
}

fn deepen(options: &Options) -> Result<()> {
    let mut settings = options.resources.settings()?.memory(u64::from(options.memory_mb) << 20);
    if let Some(nodes) = options.search_nodes {
        settings = settings.nodes(nodes);
    }
    if let Some(nodes) = options.nodes {
        settings = settings.total_nodes(nodes);
    }
    settings.check_memory(stored_count(&options.database).unwrap_or(0), 0)?;
    let read_options = options.record.read_options();
    let mut file = DatabaseFile::open(&options.database, &read_options)?;
    let starts = starts::read(
        &options.words.join(" "),
        options.moves,
        read_options,
        file.edit()?,
        &settings,
    )?;
    let board = (starts[0].rule(), starts[0].size());
    let starts = starts.into_iter().map(|position| position.game());
    let settings = long_job::interruptible(settings)?;
    let mut deepener = if options.prove {
        Deepener::prove(starts, &settings)?
    } else {
        Deepener::prepare(starts, &settings)?
    };
    let start = Instant::now();
    let status = options.work(&mut deepener, &mut file)?;
    let mut open_lines = Vec::new();
    if let Some(count) = options.open.filter(|_| status != Status::Stopped) {
        let lines = deepener.open_lines(file.edit()?, count as usize);
        open_lines.extend(lines.iter().map(|line| typed(board, line)));
    }
    let saved = file.save();
    let answer = Answer {
        summary: deepener.summary(file.database()),
        board,
        positions: file.database().len(),
        nodes: deepener.nodes(),
        elapsed: start.elapsed(),
    };
    let printed = if options.json {
        let mut fields = answer.to_json();
        fields["interrupted"] = json!(status == Status::Stopped);
        if options.open.is_some() {
            fields["open_lines"] = json!(open_lines);
        }
        writeln!(io::stdout(), "{fields}")
    } else if options.open.is_some() {
        let stated = Stated::unusual(board.0, board.1);
        open_lines
            .iter()
            .try_for_each(|line| writeln!(io::stdout(), "{line}{stated:#}"))
    } else {
        writeln!(io::stdout(), "{}", answer.to_text())
    };
    // Lost work is worse news than a closed pipe.
    saved?;
    printed?;
    ensure!(status != Status::Stopped, Interrupted);
    ensure!(
        status != Status::Full,
        "the work is saved, but going on takes more than {} MiB: raise --memory-mb, or hand out lines with --open",
        options.memory_mb
    );
    Ok(())
}

/// A line as a command takes it: its moves, or a set-up if they cannot be played.
fn typed((rule, size): (Rule, Size), moves: &[Point]) -> String {
    match Position::after(rule, size, moves) {
        Some(position) if Game::from_moves(rule, size, moves).is_err() => position.to_string(),
        _ => names(moves).concat(),
    }
}

/// The number of positions in a database, without reading them. Opening it tells what is wrong if there is none.
fn stored_count(path: &Path) -> Option<usize> {
    let file = File::open(path).ok()?;
    let length = file.metadata().ok()?.len();
    Database::count(BufReader::new(file), length)
}

impl Options {
    /// Works until a limit, saving as it goes.
    fn work(&self, deepener: &mut Deepener, file: &mut DatabaseFile) -> Result<Status> {
        let mut most_time = self.minutes.unwrap_or(Duration::MAX);
        if self.open.is_some() && self.minutes.is_none() && self.nodes.is_none() {
            most_time = Duration::ZERO;
        }
        let start = Instant::now();
        let mut ticker = Ticker::new();
        let mut saver = None;
        let mut status = Status::Working;
        while status == Status::Working && start.elapsed() < most_time {
            status = deepener.advance(file.edit()?, SLICE);
            ticker.show(|| progress(deepener, file.database()));
            match &mut saver {
                _ if !file.has_changes() => {}
                // A file that cannot be written at all is better known now than in the morning.
                None => saver = Some(file.save().map(|()| Saver::new())?),
                Some(saver) => saver.now_and_then(&ticker, || Ok(file.save()?)),
            }
        }
        Ok(status)
    }
}

fn progress(deepener: &Deepener, database: &Database) -> String {
    let summary = deepener.summary(database);
    let mut text = format!(
        "{} positions, {} nodes",
        HumanCount(database.len() as u64),
        HumanCount(deepener.nodes())
    );
    if summary.starts > 1 {
        let _ = write!(text, ", {} of {} lines decided", summary.decided_starts, summary.starts);
    }
    if let Some(best) = summary.moves.first() {
        let line = names(best.line.iter().take(LONGEST_LINE / 2)).join(" ");
        let _ = write!(text, ", {} moves open, {}: {line}", summary.open.len(), best.score);
    }
    text
}
