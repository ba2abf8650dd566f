//! The training loop: round after round of self-play, training and a gate.
//!
//! The best network plays. The newest one goes on learning even if it failed its gate, so that
//! gains too small for one match to show can add up.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cpu_time::ProcessTime;

use super::gate::Gate;
use super::journal::{GateResult, Journal, Round};
use super::window::Window;
use super::{fit, leagues, selfplay};
use crate::files::{self, Lock};
use crate::support::parallel;

/// The learning rate for a window of [`FULL_RATE_GAMES`] or more. A smaller window gets less, or
/// the network would forget what earlier games have taught it.
const FULL_RATE: f32 = 0.001;
const FULL_RATE_GAMES: f32 = 200_000.0;
/// A clean sweep of a short gate is worth infinite Elo, which JSON cannot hold.
const GREATEST_GAIN: f64 = 800.0;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for shards, networks and the journal; `best.weights` in it is the network to beat
    folder: PathBuf,
    /// Games of self-play in each round
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Nodes to search for each move of self-play
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
    /// Train on the newest shards that hold this many games
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u64).range(1..))]
    window: u64,
    #[command(flatten)]
    gate: Gate,
    /// Stop when the journal has this many rounds [default: never]
    #[arg(long)]
    rounds: Option<usize>,
    /// Threads to use [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut run = Run::open(options)?;
    for number in 1..=run.journal.rounds.len() {
        run.print(number);
    }
    while options.rounds.is_none_or(|rounds| run.journal.rounds.len() < rounds) {
        let number = run.journal.rounds.len() + 1;
        run.play(number)?;
        let window = run.train(number)?;
        run.gate(number, window)?;
        run.print(number);
    }
    Ok(())
}

struct Run<'a> {
    options: &'a Options,
    journal: Journal,
    /// When the journal was last saved.
    saved: ProcessTime,
    _lock: Lock,
}

impl<'a> Run<'a> {
    fn open(options: &'a Options) -> Result<Self> {
        let folder = &options.folder;
        fs::create_dir_all(folder).with_context(|| format!("cannot write in {}", folder.display()))?;
        let lock = Lock::try_take(&folder.join("run"))?
            .with_context(|| format!("another loop is running in {}", folder.display()))?;
        let journal = Journal::open(&folder.join("journal.json"))?;
        Ok(Self {
            options,
            journal,
            saved: ProcessTime::try_now()?,
            _lock: lock,
        })
    }

    fn file(&self, number: usize, extension: &str) -> PathBuf {
        self.options.folder.join(format!("round-{number:04}.{extension}"))
    }

    fn best_file(&self) -> PathBuf {
        self.options.folder.join("best.weights")
    }

    /// `None` stands for the built-in network.
    fn best(&self) -> Option<PathBuf> {
        Some(self.best_file()).filter(|path| path.exists())
    }

    fn save(&mut self) -> Result<()> {
        let now = ProcessTime::try_now()?;
        self.journal.cpu_seconds += now.duration_since(self.saved).as_secs_f64();
        self.saved = now;
        self.journal.save(&self.options.folder.join("journal.json"))
    }

    /// Fills the round's shard, and books the CPU time every minute.
    fn play(&mut self, number: usize) -> Result<()> {
        let options = selfplay::Options {
            out: self.file(number, "games"),
            games: self.options.games,
            minutes: Some(1),
            nodes: self.options.nodes,
            branches: selfplay::BRANCHES,
            weights: self.best(),
            seed: None,
            threads: self.options.threads,
        };
        loop {
            let games = selfplay::extend(&options)?.games;
            self.save()?;
            eprintln!("round {number}: {games} of {} games", options.games);
            if games >= options.games {
                return Ok(());
            }
        }
    }

    /// Trains the round's network from the last round's, and returns the games in the window.
    fn train(&mut self, number: usize) -> Result<u64> {
        let Window { shards, games } = Window::of(&self.options.folder, self.options.window)?;
        let last = self.file(number - 1, "weights");
        fit::run(&fit::Options {
            shards,
            out: self.file(number, "weights"),
            weights: if last.exists() { Some(last) } else { self.best() },
            force: true,
            epochs: 1,
            rate: FULL_RATE * (games as f32 / FULL_RATE_GAMES).sqrt().min(1.0),
            td_lambda: fit::TD_LAMBDA,
            seed: number as u64,
            threads: self.options.threads,
        })?;
        self.save()?;
        Ok(games)
    }

    /// Plays the round's network against the best, and ends the round.
    fn gate(&mut self, number: usize, window: u64) -> Result<()> {
        let path = self.file(number, "weights");
        let new = files::load_weights(Some(&path))?;
        let best = files::load_weights(self.best().as_deref())?;
        let threads = parallel::threads(self.options.threads);
        let results = self.options.gate.play(&new, &best, number as u64, threads)?;
        eprintln!("round {number}, the gate:\n{results}");
        self.save()?;
        let gate = leagues::GATED.iter().zip(results.0).map(|(league, pairs)| GateResult {
            league: league.to_string(),
            pairs: pairs.0,
        });
        let promoted = results.is_passed();
        let mut elo = self.journal.elo();
        if promoted && let Some(gain) = results.together().elo() {
            files::write(&self.best_file(), &fs::read(&path)?)?;
            elo += gain.estimate.min(GREATEST_GAIN);
        }
        let cpu_seconds = self.journal.cpu_seconds;
        self.journal.rounds.push(Round {
            cpu_seconds,
            window,
            gate: gate.collect(),
            promoted,
            elo,
        });
        self.save()
    }

    fn print(&self, number: usize) {
        let Round {
            cpu_seconds,
            promoted,
            elo,
            ..
        } = self.journal.rounds[number - 1];
        let verdict = if promoted {
            "a new best network"
        } else {
            "the best network stays"
        };
        println!(
            "round {number}: {elo:+.0} Elo after {:.2} CPU hours, {verdict}",
            cpu_seconds / 3600.0
        );
    }
}
