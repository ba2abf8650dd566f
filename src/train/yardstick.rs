//! Positions with deep labels that are never trained on, and a network's errors against them.
//!
//! A yardstick is a shard in which each game has a single searched position.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;

use super::episode::Episode;
use super::leagues::{self, League};
use super::model::Loss;
use super::optimiser::to_floats;
use super::shard::{self, Reader};
use super::targets::Targets;
use super::trainer::{Trainer, batches};
use crate::files;
use crate::random::Random;

#[derive(clap::Args)]
pub struct Options {
    /// The network to measure [default: the built-in one]
    #[arg(value_name = "WEIGHTS")]
    weights: Option<PathBuf>,
    /// Positions written by `label` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    yardstick: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let weights = files::load_weights(options.weights.as_deref())?;
    let network = weights
        .network
        .context("only a network can be measured, not the hand-set scores")?;
    let positions = match &options.yardstick {
        Some(path) => Reader::open(path)?.collect::<Result<_>>()?,
        None => built_in()?,
    };
    for reading in measure(&mut Trainer::new(to_floats(&network), 1), positions) {
        println!("{reading}");
    }
    Ok(())
}

pub fn built_in() -> Result<Vec<Episode>> {
    shard::decode(include_bytes!("../../nets/yardstick.games"))
}

/// A network's errors in one league.
pub struct Reading {
    league: League,
    loss: Loss,
}

pub fn measure(trainer: &mut Trainer, mut positions: Vec<Episode>) -> Vec<Reading> {
    let mut readings = Vec::new();
    for league in leagues::JUDGED {
        let own = positions.extract_if(.., |episode| league.holds(episode)).collect();
        let batches = batches(own, &mut Random::seed_from_u64(0));
        let loss = trainer.measure(&batches, Targets { foresight: 0.0 });
        readings.push(Reading { league, loss });
    }
    readings
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { league, loss } = self;
        write!(
            f,
            "{league}: {} positions, value error {:.2} points, policy hits {:.1}%, {loss}",
            loss.positions,
            100.0 * loss.value_error(),
            100.0 * loss.hit_rate()
        )
    }
}
