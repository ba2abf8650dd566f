//! Training the network on shards of games.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::corpus::{Block, Corpus};
use super::episode::Episode;
use super::model::{Learner, Loss, Mode};
use super::optimiser::{Adam, random_parameters, to_floats, to_weights};
use super::targets::Targets;
use super::threads::{self, in_parallel};
use crate::random::Random;
use crate::{Rule, weights_option};

/// The games that a thread takes for each step.
const BATCH: usize = 32;
/// The blocks of games that are shuffled together. This bounds the memory.
const BLOCKS_AT_ONCE: usize = 200;

pub const EPOCHS: u32 = 2;
pub const RATE: f32 = 0.002;
pub const FORESIGHT: f32 = 0.6;

#[derive(clap::Args)]
pub struct Options {
    /// Shards written by `selfplay`
    #[arg(required = true, value_name = "SHARD")]
    pub shards: Vec<PathBuf>,
    /// Where to write the weights, after each epoch
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// The network to start from, or `none` for a random one [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = EPOCHS, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The highest learning rate; it falls to zero by the end
    #[arg(long, default_value_t = RATE, value_parser = fraction)]
    pub rate: f32,
    /// The value's target, from 0 (the position's own search) to 1 (the game's result)
    #[arg(long, default_value_t = FORESIGHT, value_parser = fraction)]
    pub foresight: f32,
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

type Batch = (Rule, Vec<Episode>);

pub fn run(options: &Options) -> Result<()> {
    let out = &options.out;
    ensure!(
        !out.exists() || weights_option::load(Some(&Path::new(".").join(out))).is_ok(),
        "{} exists and is not weights, so it is not replaced",
        out.display()
    );
    let mut rng = Random::seed_from_u64(options.seed);
    let mut parameters = match weights_option::load(options.weights.as_deref())?.network {
        None => random_parameters(&mut rng),
        Some(weights) => to_floats(&weights),
    };
    let Corpus {
        mut blocks,
        held_out,
        games,
    } = Corpus::survey(&options.shards)?;
    let targets = Targets {
        foresight: options.foresight,
    };
    // Writing the start finds a bad path before any work is done.
    let save = |parameters: &[f32]| crate::files::replace(out, &to_weights(parameters).encode());
    if !out.exists() {
        save(&parameters)?;
    }
    let mut models: Vec<Learner> = (0..threads::count(options.threads)).map(|_| Learner::new()).collect();
    let held_out = batches(held_out, &mut rng);
    let measure =
        |models: &mut [Learner], parameters: &[f32]| step(models, parameters, &held_out, targets, Mode::Measure);
    eprintln!("{games} games; held out: {}", measure(&mut models, &parameters));

    let (mut adam, start) = (Adam::new(), Instant::now());
    let (mut games_done, all_games) = (0, games as f32 * options.epochs as f32);
    for epoch in 1..=options.epochs {
        let mut loss = Loss::default();
        blocks.shuffle(&mut rng);
        for some in blocks.chunks(BLOCKS_AT_ONCE) {
            let some = some.iter().map(Block::read).collect::<Result<Vec<_>>>()?;
            let some: Vec<_> = some.into_iter().flatten().collect();
            let (count, batches) = (some.len(), batches(some, &mut rng));
            let steps = batches.chunks(models.len());
            let games_a_step = count as f32 / steps.len() as f32;
            for (index, batches) in steps.enumerate() {
                loss += step(&mut models, &parameters, batches, targets, Mode::Learn);
                let done = (games_done as f32 + (index as f32 + 0.5) * games_a_step) / all_games;
                adam.step(
                    &mut parameters,
                    &mut models[0].gradient,
                    options.rate * (done * 30.0).min(1.0 - done),
                );
            }
            games_done += count;
            eprintln!(
                "{:3.0}% after {:.0?}: {loss}",
                100.0 * games_done as f32 / all_games,
                start.elapsed()
            );
        }
        println!(
            "epoch {epoch}: {} samples, {loss}; held out: {}",
            loss.positions,
            measure(&mut models, &parameters)
        );
        save(&parameters)?;
    }
    Ok(())
}

/// The games, shuffled into batches of one rule each.
fn batches(mut games: Vec<Episode>, rng: &mut Random) -> Vec<Batch> {
    games.shuffle(rng);
    let (mut batches, mut open) = (Vec::new(), Rule::ALL.map(|rule| (rule, Vec::new())));
    for game in games {
        let (rule, batch) = &mut open[game.rule as usize];
        batch.push(game);
        if batch.len() == BATCH {
            batches.push((*rule, std::mem::take(batch)));
        }
    }
    batches.extend(open.into_iter().filter(|(_, batch)| !batch.is_empty()));
    batches.shuffle(rng);
    batches
}

/// Shares the batches among the models. If they learn, the first ends up with all the gradient.
fn step(models: &mut [Learner], parameters: &[f32], batches: &[Batch], targets: Targets, mode: Mode) -> Loss {
    let each = batches.len().div_ceil(models.len()).max(1);
    let shares = models.iter_mut().zip(batches.chunks(each));
    let losses = in_parallel(shares, |(model, batches)| {
        batches
            .iter()
            .map(|(rule, games)| model.run(parameters, *rule, games, targets, mode))
            .collect::<Vec<_>>()
    });
    if let ([first, others @ ..], Mode::Learn) = (models, mode) {
        for other in others {
            first
                .gradient
                .iter_mut()
                .zip(&mut other.gradient)
                .for_each(|(sum, part)| *sum += std::mem::take(part));
        }
    }
    let mut total = Loss::default();
    losses.into_iter().flatten().for_each(|loss| total += loss);
    total
}
