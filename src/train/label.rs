//! Making a yardstick: deep searches of a few positions from each game of a shard.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rand::seq::IndexedRandom;

use super::episode::{Episode, Stretch, Turn};
use super::shard::{Reader, Writer};
use super::{leagues, threads};
use crate::threats::{Position, StaticResult};
use crate::{Engine, Game, Level, Limits, Request, files, random};

/// Positions of one game share their errors, so only a few are taken.
const POSITIONS_A_GAME: usize = 6;

#[derive(clap::Args)]
pub struct Options {
    /// Games written by `selfplay`, which must never be trained on
    #[arg(value_name = "SHARD")]
    shard: PathBuf,
    /// The yardstick to write; an existing one is continued
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most positions to label
    #[arg(long, default_value_t = 3_000)]
    positions: usize,
    /// Nodes to search for each position
    #[arg(long, default_value_t = 100_000)]
    nodes: u64,
    /// Positions to search at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        !files::is_same_file(&options.shard, &options.out),
        "--out must be another file than the games"
    );
    let mut positions = Vec::new();
    for (number, episode) in (0..).zip(Reader::open(&options.shard)?) {
        if positions.len() >= options.positions {
            break;
        }
        let episode = episode?;
        if leagues::JUDGED.iter().any(|league| league.holds(&episode)) {
            let mut rng = random::stream([number, 0, 0]);
            positions.extend(undecided(&episode)?.sample(&mut rng, POSITIONS_A_GAME).cloned());
        }
    }
    positions.truncate(options.positions);

    let mut writer = Writer::open(&options.out)?;
    let left = positions.get(writer.games as usize..).unwrap_or_default();
    let bar = ProgressBar::new(left.len() as u64);
    // They are written in their order, so that the count alone says where to go on.
    for some in left.chunks(threads::count(options.threads)) {
        for labelled in threads::in_parallel(some.iter(), |game| label(game, options.nodes)) {
            writer.append(&labelled?)?;
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    println!("{}: {} positions", options.out.display(), writer.games);
    Ok(())
}

/// The positions of the main line that neither the threats nor the game's own search decided.
fn undecided(episode: &Episode) -> Result<Vec<Game>> {
    let mut game = Game::from_moves(episode.rule, episode.size, &episode.main.stones)?;
    let mut positions = Vec::new();
    for turn in &episode.main.turns {
        if !turn.score.is_forced() && Position::new(&game).static_result() == StaticResult::Open {
            positions.push(game.clone());
        }
        game.play(turn.played)?;
    }
    Ok(positions)
}

fn label(game: &Game, nodes: u64) -> Result<Episode> {
    let request = Request::new(game, &Limits::default().nodes(nodes));
    let report = Engine::new(Level::Max).analyse(&request, |_| ())?;
    Ok(Episode {
        rule: game.rule(),
        size: game.size(),
        // The result is not known, and measuring does not read it.
        outcome: crate::Outcome::Draw,
        main: Stretch {
            stones: game.moves().to_vec(),
            turns: vec![Turn::of(&report)],
        },
        branches: Vec::new(),
    })
}
