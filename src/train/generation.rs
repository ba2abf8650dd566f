//! One whole generation: self-play, training, and a match against the last network.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::gate::{self, Gate};
use super::{fit, leagues, selfplay, threads};
use crate::files;

/// How many of the newest shards a generation trains on.
const SHARDS_KEPT: u32 = 4;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for shards and networks; `best.weights` in it is the network to beat
    folder: PathBuf,
    /// Games of self-play
    #[arg(long, default_value_t = 50_000)]
    games: u64,
    /// Nodes to search for each move of self-play
    #[arg(long, default_value_t = 3_000)]
    nodes: u64,
    /// Games in the match
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    match_games: u32,
    /// Nodes to search for each move of the match
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(1..))]
    match_nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    fs::create_dir_all(&options.folder).with_context(|| format!("cannot create {}", options.folder.display()))?;
    let file = |number: u32, extension: &str| options.folder.join(format!("{number:03}.{extension}"));
    // A generation that was interrupted has no result yet, and is taken up again.
    let number = (1..u32::MAX)
        .find(|&number| !file(number, "result").exists())
        .context("the folder is full")?;
    let (best, new) = (options.folder.join("best.weights"), file(number, "weights"));
    let weights = best.exists().then(|| best.clone());
    let holder = files::load_weights(weights.as_deref())?;

    selfplay::run(&selfplay::Options {
        out: file(number, "games"),
        games: options.games,
        minutes: None,
        nodes: options.nodes,
        branches: selfplay::BRANCHES,
        weights: weights.clone(),
        seed: None,
        threads: None,
    })?;

    let shards = (number.saturating_sub(SHARDS_KEPT) + 1..=number)
        .map(|n| file(n, "games"))
        .filter(|path| path.exists())
        .collect();
    fit::run(&fit::Options {
        shards,
        out: new.clone(),
        weights,
        epochs: fit::EPOCHS,
        rate: fit::RATE,
        foresight: fit::FORESIGHT,
        seed: number.into(),
        threads: None,
    })?;

    let gate = Gate {
        match_games: options.match_games,
        match_nodes: options.match_nodes,
    };
    let challenger = files::load_weights(Some(&new))?;
    let pairs = gate.play(leagues::FREESTYLE_20, &challenger, &holder, threads::count(None))?;
    println!("{}: {}", leagues::FREESTYLE_20, gate::summary(pairs));
    let score = pairs.score().unwrap_or_default();

    let verdict = if score > 0.5 {
        files::write(&best, &fs::read(&new)?)?;
        "it is the new best.weights"
    } else {
        "the last network stays"
    };
    let result = format!("generation {number} scored {:.1}%: {verdict}\n", 100.0 * score);
    print!("{result}");
    Ok(files::write(&file(number, "result"), result.as_bytes())?)
}
