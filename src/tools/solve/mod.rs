//! `fivefold solve`: is there a forced win, and how does it go against every defence?

mod answer;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use indicatif::{HumanCount, ProgressBar};

use super::interrupt::{self, Interrupted};
use super::source::{Source, Style, Subject};
use super::{limits, proof_file};
use crate::{Engine, Level, Method, Request, Solution, Solver, weights_option};
use answer::{Answer, Findings};

const EXAMPLES: &str = "\
Examples:
  fivefold solve f8g8h6h7/a1o1a15o15/black                  Is there a forced win?
  fivefold solve game.sgf --move 20 --by fours --shortest   The quickest win by fours
  fivefold solve game.sgf --defences                        The moves that stop the opponent's win
  fivefold solve game.sgf --proof win.json                  Keep the proof, for fivefold verify";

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
    if let Some(path) = &options.proof {
        ensure!(
            !options.source.is_stdin(),
            "--proof takes one position, so it cannot go with -"
        );
        ensure!(
            proof_file::may_replace(path),
            "{} exists and is not a proof, so it is not replaced",
            path.display()
        );
    }
    let mut engine = Engine::new(Level::Max)
        .threads(options.threads.into())
        .weights(weights_option::load(options.weights.as_deref())?);
    engine.set_hash_size(Some(u64::from(options.memory_mb) << 20));
    // While it waits for a line of stdin, Ctrl-C has to end it as usual.
    let halt = if options.source.is_stdin() {
        None
    } else {
        Some(interrupt::watch()?)
    }
    .unwrap_or_default();
    let style = if options.json {
        Style::Json
    } else {
        options.source.style()
    };
    options.source.answer_each(style, |subject| {
        Ok(options.solve(&engine, &subject, &halt)?.to_text(&subject, style))
    })?;
    ensure!(!halt.load(Relaxed), Interrupted);
    Ok(())
}

impl Options {
    fn solve(&self, engine: &Engine, subject: &Subject, halt: &AtomicBool) -> Result<Answer> {
        let method = match self.by {
            Some(By::Fours) => Method::Fours,
            Some(By::Threats) => Method::Threats,
            None if self.all || self.defences => Method::Threats,
            Some(By::Any) | None => Method::Any,
        };
        let turn_ms = self.turn_ms.or(self.nodes.is_none().then_some(USUAL_MS));
        let limits = limits::of(turn_ms, self.nodes);
        engine.prepare(subject.game.rule());
        let start = Instant::now();
        let solver = engine.solver(&Request::new(&subject.game, &limits).stop_on(halt), method)?;
        let findings = with_progress(&solver, || self.find(&solver));
        if let Some((path, proof)) = self.proof.as_ref().zip(findings.proof()) {
            proof_file::write(path, proof)?;
        }
        Ok(Answer {
            method,
            findings,
            nodes: solver.nodes(),
            elapsed: start.elapsed(),
        })
    }

    fn find(&self, solver: &Solver) -> Findings {
        if self.all {
            return Findings::FirstMoves(solver.first_moves());
        } else if self.defences {
            return Findings::Replies(solver.replies());
        }
        let mut best = match solver.win() {
            Solution::Win(proof) if self.shortest => proof,
            solution => return Findings::Win(solution),
        };
        loop {
            match solver.shorter_win(&best) {
                Solution::Win(proof) => best = proof,
                last => {
                    return Findings::Shortest {
                        proof: best,
                        is_certain: last == Solution::None,
                    };
                }
            }
        }
    }
}

/// Shows on a terminal how far the solver has got, if `job` takes a while.
fn with_progress<T>(solver: &Solver, job: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (working, is_done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while is_done.recv_timeout(GLANCE) == Err(mpsc::RecvTimeoutError::Timeout) {
                spinner.set_message(format!(
                    "{} nodes, {} s",
                    HumanCount(solver.nodes()),
                    spinner.elapsed().as_secs()
                ));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let result = job();
        drop(working);
        result
    })
}
