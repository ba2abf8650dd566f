//! The validation set: positions with deep labels that are never trained on, and a network's errors against them.
//!
//! It is a shard in which each game has a single searched position.

use std::fmt;
use std::path::{Path, PathBuf};
use std::slice::from_ref;

use anyhow::{Context, Result};

use super::game_record::GameRecord;
use super::leagues::{League, MEASURED};
use super::model::Loss;
use super::optimiser::to_floats;
use super::shard::{self, Reader};
use super::targets::Targets;
use super::trainer::{Batch, Trainer};
use crate::arena::rating::Z_95;
use crate::files;

/// Positions of one game share their errors, so an interval comes from groups of this many neighbours.
const GROUP: usize = 32;

#[derive(clap::Args)]
pub struct Options {
    /// The network to measure [default: the built-in one]
    #[arg(value_name = "WEIGHTS")]
    weights: Option<PathBuf>,
    /// Also say by how much the value's loss differs from this network's
    #[arg(long, value_name = "WEIGHTS")]
    against: Option<PathBuf>,
    /// A validation set written by `label` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    yardstick: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let positions = match &options.yardstick {
        Some(path) => Reader::open(path)?.collect::<Result<_>>()?,
        None => built_in()?,
    };
    let measure_file = |path: Option<&Path>| -> Result<_> {
        let network = files::load_weights(path)?.network;
        let network = network.context("only a network can be measured, not the hand-set scores")?;
        Ok(measure(&mut Trainer::new(to_floats(&network), 1), &positions))
    };
    let readings = measure_file(options.weights.as_deref())?;
    let others = options.against.as_deref().map(|path| measure_file(Some(path)));
    let mut others = others.transpose()?.into_iter().flatten();
    for reading in readings {
        println!("{reading}");
        if let Some((change, margin)) = others.next().and_then(|other| reading.change_from(&other)) {
            println!("  the value loss differs by {change:+.4}, give or take {margin:.4}");
        }
    }
    Ok(())
}

pub fn built_in() -> Result<Vec<GameRecord>> {
    shard::decode(include_bytes!("../../nets/validation.games"))
}

/// A network's errors in one league.
pub struct Reading {
    league: League,
    /// For each [`GROUP`] of positions.
    losses: Vec<Loss>,
}

/// A reading for each league of which there are `positions`.
pub fn measure(trainer: &mut Trainer, positions: &[GameRecord]) -> Vec<Reading> {
    let mut readings = Vec::new();
    for league in MEASURED {
        let own: Vec<_> = positions.iter().filter(|&game| league.holds(game)).cloned().collect();
        let mut losses = Vec::new();
        for games in own.chunks(GROUP) {
            let batch = Batch {
                rule: league.rule,
                games: games.to_vec(),
            };
            losses.push(trainer.measure(from_ref(&batch), Targets { td_lambda: 0.0 }));
        }
        if !losses.is_empty() {
            readings.push(Reading { league, losses });
        }
    }
    readings
}

impl Reading {
    fn total(&self) -> Loss {
        self.losses.iter().copied().sum()
    }

    /// How much higher the value's loss is than that of `other` on the same positions, and the margin of the 95%
    /// interval. `None` if they are too few to tell.
    fn change_from(&self, other: &Self) -> Option<(f64, f64)> {
        let groups = self.losses.len() as f64;
        let positions = self.total().positions as f64;
        let change = (self.total().value - other.total().value) / positions;
        let mut squares = 0.0;
        for (own, other) in self.losses.iter().zip(&other.losses) {
            squares += (own.value - other.value - change * own.positions as f64).powi(2);
        }
        let margin = Z_95 * (squares * groups / (groups - 1.0)).sqrt() / positions;
        margin.is_finite().then_some((change, margin))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loss = self.total();
        write!(
            f,
            "{}: {} positions, value error {:.2} points, policy hits {:.1}%, {loss}",
            self.league,
            loss.positions,
            100.0 * loss.value_error(),
            100.0 * loss.hit_rate()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Groups of one position each, all won, to which a network gave these logits.
    fn reading(logits: &[f32]) -> Reading {
        let loss = |&logit| {
            let mut loss = Loss::default();
            loss.of_value(logit, 1.0);
            loss
        };
        Reading {
            league: MEASURED[0],
            losses: logits.iter().map(loss).collect(),
        }
    }

    #[test]
    fn a_change_is_paired_position_by_position() {
        // Far below zero, the loss is minus the logit. The changes are 1, 2 and 3.
        let old = reading(&[-20.0, -90.0, -40.0]);
        let (change, margin) = reading(&[-21.0, -92.0, -43.0]).change_from(&old).unwrap();
        assert!((change - 2.0).abs() < 1e-6 && (margin - Z_95 / 3f64.sqrt()).abs() < 1e-6);
        assert_eq!(reading(&[1.0]).change_from(&reading(&[2.0])), None);
    }
}
