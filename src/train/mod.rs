//! The program `fivefold-train`: self-play, and training the network on it.

mod branch;
mod corpus;
mod fit;
mod game_pair;
mod game_record;
mod gate;
mod journal;
mod label;
mod leagues;
mod model;
mod optimiser;
mod rounds;
mod selfplay;
mod shard;
mod targets;
mod trainer;
mod tune;
mod validation;
mod window;

use anyhow::Result;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  fivefold-train run runs                               Play, train and gate until stopped
  fivefold-train selfplay --out a.games --games 1000    Play games with the built-in network
  fivefold-train train *.games --out new.weights        Train on them, starting from it
  fivefold-train gate new.weights                       Play the result against it
  fivefold-train tune --state tuning.json               Tune the constants of the search";

/// Self-play and training for Fivefold's network
#[derive(Parser)]
#[command(name = "fivefold-train", version, after_help = EXAMPLES)]
enum Command {
    /// Repeat self-play, training and a gate until stopped
    Run(rounds::Options),
    /// Play the engine against itself, and write the games to a shard
    Selfplay(selfplay::Options),
    /// Train a network on shards of games
    Train(fit::Options),
    /// Test whether a network is stronger than another, in freestyle 20 and renju
    Gate(gate::Options),
    /// Give a network's errors against deep searches
    Measure(validation::Options),
    /// Search positions of a shard deeply, to make a validation set for `measure`
    Label(label::Options),
    /// Tune the constants of the search by SPSA
    Tune(tune::Options),
}

/// Runs the program.
///
/// # Errors
/// If a file cannot be read or written.
pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Run(options) => rounds::run(&options),
        Command::Gate(options) => gate::run(&options),
        Command::Measure(options) => validation::run(&options),
        Command::Label(options) => label::run(&options),
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Train(options) => fit::run(&options),
        Command::Tune(options) => tune::run(&options),
    }
}
