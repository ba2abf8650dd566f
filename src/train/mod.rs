//! The program `fivefold-train`: self-play, and training the network on it.

mod fit;
mod model;
mod optimiser;
mod sample;
mod selfplay;
mod shard;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    Selfplay(selfplay::Options),
    Train(fit::Options),
}

/// Runs the program.
pub fn main() -> Result<()> {
    match Command::parse() {
        Command::Selfplay(options) => selfplay::run(&options),
        Command::Train(options) => fit::run(&options),
    }
}

fn threads(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}
fn knob(name: &str, default: f32) -> f32 {
    static K: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| std::env::vars().filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_string(), v.parse().ok()?))).collect());
    K.iter().find(|k| k.0 == name).map_or(default, |k| k.1)
}
