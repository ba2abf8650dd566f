//! `fivefold solve`: is there a forced win, and how does it go against every defence?

mod answer;
mod saver;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};

use super::source::Source;
use super::{limits, proof_file};
use answer::Findings;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::{Answer, Engine, Game, Job, Level, Method, Progress, files};
use saver::ProofSaver;

const EXAMPLES: &str = "\
Examples:
  fivefold solve f8g8h6h7/a1o1a15o15/black                  Is there a forced win?
  fivefold solve game.sgf --move 20 --by fours --shortest   The quickest win by fours
  fivefold solve game.sgf --defences                        The moves that stop the opponent's win
  fivefold solve game.sgf --proof win.json                  Keep the proof, for fivefold verify
  fivefold solve game.sgf --save win.sgf --database my.db   Keep it as variations, and in a database";

/// The time for a position if no limit is given.
const USUAL_MS: u64 = 10_000;
/// Progress is shown at this interval.
const GLANCE: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// What the winner's moves may be [default: any, or threats with --all or --defences]
    #[arg(long)]
    by: Option<By>,
    /// Find the win that takes the fewest moves
    #[arg(long, group = "question")]
    shortest: bool,
    /// Find every first move that wins
    #[arg(long, group = "question")]
    all: bool,
    /// Find every move after which the opponent has no such win
    #[arg(long, group = "question", alias = "defenses", conflicts_with = "proof")]
    defences: bool,
    /// Write the proof of a win to this file
    #[arg(long, value_name = "FILE")]
    proof: Option<PathBuf>,
    /// Let --proof replace a file that is no proof of this position
    #[arg(long, requires = "proof")]
    force: bool,
    /// Write the proof of a win to this new record, as variations
    #[arg(long, value_name = "FILE", conflicts_with = "defences")]
    save: Option<PathBuf>,
    /// Store the proofs in this .db
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// Time for a position [default: 10000]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Nodes for a position, which on one thread makes the result repeatable
    #[arg(long)]
    nodes: Option<u64>,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// The most memory for the search's tables
    #[arg(long, value_name = "MIB", default_value_t = 256, value_parser = clap::value_parser!(u32).range(1..))]
    memory_mb: u32,
    /// Another network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Print JSON, on one line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    /// Continuous fours (VCF)
    Fours,
    /// Continuous threats (VCT)
    Threats,
    /// Quiet moves too
    Any,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.proof.is_none() || !options.source.is_several(),
        "--proof takes one position, so it cannot go with - or several files"
    );
    ensure!(
        options.save.is_none() || !options.source.is_several(),
        "--save takes one position, so it cannot go with - or several files"
    );
    let read_options = options.source.record.read_options();
    let mut saver = ProofSaver::new(options.save.as_deref(), options.database.as_deref(), &read_options)?;
    let mut engine = Engine::new(Level::Max)
        .threads(options.threads.into())
        .weights(files::load_weights(options.weights.as_deref())?);
    engine.set_hash_size(Some(u64::from(options.memory_mb) << 20));
    // While it waits for a line of stdin, Ctrl-C has to end it as usual, unless there is something to save.
    let halt = if options.source.is_stdin() && options.database.is_none() {
        Arc::default()
    } else {
        interrupt::watch()?
    };
    let style = options.source.style(options.json);
    let answered = options.source.answer_until(&halt, style, |mut subject| {
        saver.check(&subject)?;
        let destination = |path| proof_file::destination(path, &subject.game, options.force);
        let destination = options.proof.as_deref().map(destination).transpose()?;
        let findings = options.solve(&mut engine, &subject.game, &halt)?;
        saver.add(&mut subject, &findings.answer)?;
        if let (Some(mut destination), Some(proof)) = (destination, findings.answer.proof()) {
            destination.write((proof.to_json()? + "\n").as_bytes())?;
        }
        Ok(findings.to_text(&subject, style))
    });
    // Lost work is worse news than a bad line of input or a closed pipe.
    saver.finish()?;
    answered?;
    ensure!(!halt.load(Relaxed), Interrupted);
    Ok(())
}

impl Options {
    fn method(&self) -> Method {
        match self.by {
            Some(By::Fours) => Method::Fours,
            Some(By::Threats) => Method::Threats,
            None if self.all || self.defences => Method::Threats,
            Some(By::Any) | None => Method::Any,
        }
    }

    fn job(&self, game: Game) -> Job<Answer> {
        let turn_ms = match (self.turn_ms, self.nodes) {
            (None, None) => Some(USUAL_MS),
            _ => self.turn_ms,
        };
        let limits = limits::of(turn_ms, self.nodes);
        if self.all {
            Job::first_moves(game, self.method(), limits)
        } else if self.defences {
            Job::replies(game, self.method(), limits)
        } else if self.shortest {
            Job::shortest_win(game, self.method(), limits)
        } else {
            Job::solve(game, self.method(), limits)
        }
    }

    /// Shows on a terminal how far it has got, if it takes a while.
    fn solve(&self, engine: &mut Engine, game: &Game, halt: &AtomicBool) -> Result<Findings> {
        engine.prepare(game.rule());
        let spinner = ProgressBar::new_spinner();
        let mut next_glance = GLANCE;
        let mut last = Progress::default();
        let answer = engine.run(&self.job(game.clone()), |progress| {
            if progress.elapsed >= next_glance {
                next_glance = progress.elapsed + GLANCE;
                spinner.set_message(format!(
                    "{} nodes, {} s",
                    HumanCount(progress.nodes),
                    progress.elapsed.as_secs()
                ));
                spinner.tick();
            }
            last = progress;
            if halt.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        spinner.finish_and_clear();
        Ok(Findings {
            method: self.method(),
            answer: answer?,
            nodes: last.nodes,
            elapsed: last.elapsed,
        })
    }
}
