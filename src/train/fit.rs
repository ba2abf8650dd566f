//! Training the network on shards of games.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::corpus::Corpus;
use super::model::Loss;
use super::optimiser::{random_parameters, to_floats, to_weights};
use super::targets::Targets;
use super::trainer::{Trainer, batches};
use super::validation;
use crate::files::{self, Destination};
use crate::support::parallel;
use crate::support::random::Random;

/// The blocks of games that are shuffled together. This bounds the memory.
const BLOCKS_AT_ONCE: usize = 200;

const EPOCHS: u32 = 2;
const RATE: f32 = 0.002;
pub const TD_LAMBDA: f32 = 0.6;

#[derive(clap::Args)]
pub struct Options {
    /// Shards written by `selfplay`
    #[arg(required = true, value_name = "SHARD")]
    pub shards: Vec<PathBuf>,
    /// Where to write the weights, after each epoch
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Replace the weights at --out, if there are any
    #[arg(long)]
    pub force: bool,
    /// The network to start from, or `none` for a random one [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = EPOCHS, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The highest learning rate; it falls to zero by the end
    #[arg(long, default_value_t = RATE, value_parser = fraction)]
    pub rate: f32,
    /// TD(lambda): the value's target, from 0 (the position's own search) to 1 (the game's result)
    #[arg(long = "foresight", value_name = "LAMBDA", default_value_t = TD_LAMBDA, value_parser = fraction)]
    pub td_lambda: f32,
    /// Decides the order of the samples, and a random start
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Threads to use [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

fn fraction(text: &str) -> Result<f32> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=1.0).contains(number))
        .context("it must be a number from 0 to 1")
}

pub fn run(options: &Options) -> Result<()> {
    let out = &options.out;
    ensure!(
        !out.exists() || files::load_weights(Some(&Path::new(".").join(out))).is_ok(),
        "{} exists and is not weights, so it is not replaced",
        out.display()
    );
    ensure!(
        options.force || !out.exists(),
        "{} exists; give --force to replace it",
        out.display()
    );
    let mut destination = Destination::replacing(out)?;
    let mut rng = Random::seed_from_u64(options.seed);
    let parameters = match files::load_weights(options.weights.as_deref())?.network {
        None => random_parameters(&mut rng),
        Some(weights) => to_floats(&weights),
    };
    let Corpus {
        mut blocks,
        held_out,
        games,
    } = Corpus::survey(&options.shards)?;
    let targets = Targets {
        td_lambda: options.td_lambda,
    };
    let mut trainer = Trainer::new(parameters, parallel::threads(options.threads));
    let held_out = batches(held_out, &mut rng);
    eprintln!("{games} games; held out: {}", trainer.measure(&held_out, targets));

    let start = Instant::now();
    let all_games = games as f32 * options.epochs as f32;
    let mut games_done = 0;
    for epoch in 1..=options.epochs {
        let mut loss = Loss::default();
        blocks.shuffle(&mut rng);
        for some in blocks.chunks(BLOCKS_AT_ONCE) {
            let mut games = Vec::new();
            for block in some {
                games.extend(block.read()?);
            }
            let count = games.len();
            let batches = batches(games, &mut rng);
            let steps = batches.chunks(trainer.threads());
            let games_a_step = count as f32 / steps.len() as f32;
            for (index, batches) in steps.enumerate() {
                let done = (games_done as f32 + (index as f32 + 0.5) * games_a_step) / all_games;
                loss += trainer.learn(batches, targets, options.rate * schedule(done));
            }
            games_done += count;
            let percent = 100.0 * games_done as f32 / all_games;
            eprintln!("{percent:3.0}% after {:.0?}: {loss}", start.elapsed());
        }
        let held_out = trainer.measure(&held_out, targets);
        println!(
            "epoch {epoch}: {} samples, {loss}; held out: {held_out}",
            loss.positions
        );
        destination.write(&to_weights(&trainer.parameters).encode())?;
    }
    for reading in validation::measure(&mut trainer, &validation::built_in()?) {
        eprintln!("validation, {reading}");
    }
    Ok(())
}

/// The share of the highest learning rate once this share of the work is `done`: a short rise, and
/// then a straight fall.
fn schedule(done: f32) -> f32 {
    (done * 30.0).min(1.0 - done)
}
