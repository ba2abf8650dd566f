//! One whole generation: self-play, training, and a match against the last network.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;

use super::{fit, selfplay, threads};
use crate::tools::arena;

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
    let program = std::env::current_exe()?.with_file_name(format!("pbrain-fivefold{}", std::env::consts::EXE_SUFFIX));
    ensure!(program.exists(), "the match needs {}", program.display());
    fs::create_dir_all(&options.folder).with_context(|| format!("cannot create {}", options.folder.display()))?;
    let file = |number: u32, extension: &str| options.folder.join(format!("{number:03}.{extension}"));
    // A generation that was interrupted has no result yet, and is taken up again.
    let number = (1..u32::MAX)
        .find(|&number| !file(number, "result").exists())
        .context("the folder is full")?;
    let (best, new) = (options.folder.join("best.weights"), file(number, "weights"));
    let weights = best.exists().then(|| best.clone());

    let (games, nodes) = (options.games, options.nodes);
    let out = file(number, "games");
    selfplay::run(&selfplay::Options {
        out,
        games,
        minutes: None,
        nodes,
        branches: selfplay::BRANCHES,
        weights: weights.clone(),
        seed: None,
        threads: None,
    })?;

    let shards = (number.saturating_sub(SHARDS_KEPT) + 1..=number)
        .map(|n| file(n, "games"))
        .filter(|path| path.exists())
        .collect();
    let (epochs, rate, foresight) = (fit::EPOCHS, fit::RATE, fit::FORESIGHT);
    fit::run(&fit::Options {
        shards,
        out: new.clone(),
        weights,
        epochs,
        rate,
        foresight,
        seed: number.into(),
        threads: None,
    })?;

    let engine = |path: &Path| {
        let weights = path.exists().then(|| format!("--weights={}", path.display()));
        let words: Vec<String> = [
            program.display().to_string(),
            "--level=max".into(),
            "--threads=1".into(),
        ]
        .into_iter()
        .chain(weights)
        .collect();
        shlex::try_join(words.iter().map(String::as_str))
    };
    let limits = [
        format!("--games={}", options.match_games),
        format!("--nodes={}", options.match_nodes),
        format!("--concurrency={}", threads::count(None)),
    ];
    let contest = ["match".into(), engine(&new)?, engine(&best)?, "--size=20".into()];
    let score = arena::run(&Parser::try_parse_from(contest.into_iter().chain(limits))?)?;

    let verdict = if score > 0.5 {
        crate::files::replace(&best, &fs::read(&new)?)?;
        "it is the new best.weights"
    } else {
        "the last network stays"
    };
    let result = format!("generation {number} scored {:.1}%: {verdict}\n", 100.0 * score);
    print!("{result}");
    crate::files::replace(&file(number, "result"), result.as_bytes())
}
