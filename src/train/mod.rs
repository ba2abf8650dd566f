//! The program `fivefold-train`: self-play, and training the network on it.

mod branch;
mod corpus;
mod episode;
mod fit;
mod generation;
mod leagues;
mod model;
mod optimiser;
mod selfplay;
mod shard;
mod targets;
mod threads;
mod tune;

use anyhow::Result;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  fivefold-train selfplay --out a.games --games 1000    Play games with the built-in network
  fivefold-train train *.games --out new.weights        Train on them, starting from it
  fivefold-train generation runs                        Do both, then match new against old
  fivefold-train tune --state tuning.json               Tune the constants of the search";

/// Self-play and training for Fivefold's network
#[derive(Parser)]
#[command(name = "fivefold-train", version, after_help = EXAMPLES)]
enum Command {
    /// Play the engine against itself, and write the games to a shard
    Selfplay(selfplay::Options),
    /// Train a network on shards of games
    Train(fit::Options),
    /// Play, train, and keep the new network if it beats the last
    Generation(generation::Options),
    /// Tune the constants of the search by SPSA
    Tune(tune::Options),
}

/// Runs the program.
///
/// # Errors
/// If a file cannot be read or written.
pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Train(options) => fit::run(&options),
        Command::Tune(options) => tune::run(&options),
        Command::Generation(options) => generation::run(&options),
    }
}
