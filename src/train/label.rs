//! Making a validation set: deep searches of a few positions from each game of a shard.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rand::seq::IndexedRandom;

use super::game_record::{GameRecord, Stretch, Turn};
use super::leagues::MEASURED;
use super::shard::{Reader, Writer};
use crate::engine::threats::{Position, StaticResult};
use crate::support::parallel;
use crate::support::random;
use crate::{Engine, Game, Level, Limits, Request, files};

/// Positions of one game share their errors, so only a few are taken.
const POSITIONS_A_GAME: usize = 12;

#[derive(clap::Args)]
pub struct Options {
    /// Games written by `selfplay`, which must never be trained on
    #[arg(value_name = "SHARD")]
    shard: PathBuf,
    /// The validation set to write; an existing one is continued
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The most positions to label
    #[arg(long, default_value_t = 15_000)]
    positions: usize,
    /// Nodes to search for each position
    #[arg(long, default_value_t = 30_000)]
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
    let positions = choose(&options.shard, options.positions)?;
    let mut writer = Writer::open(&options.out)?;
    let left = positions.get(writer.games as usize..).unwrap_or_default();
    let bar = ProgressBar::new(left.len() as u64);
    // They are written in their order, so that the count alone says where to go on.
    let work = |(): &mut (), game| label(game, options.nodes);
    parallel::map_in_order(
        parallel::threads(options.threads),
        left.iter(),
        || (),
        work,
        |labelled| {
            for record in labelled {
                writer.append(&record?)?;
                bar.inc(1);
            }
            anyhow::Ok(())
        },
    )?;
    bar.finish_and_clear();
    println!("{}: {} positions", options.out.display(), writer.games);
    Ok(())
}

/// Up to `count` positions of a shard, from each league in turn. A smaller count gives the first of the same.
fn choose(shard: &Path, count: usize) -> Result<Vec<Game>> {
    let mut of_leagues = MEASURED.map(|_| VecDeque::new());
    for (number, record) in (0..).zip(Reader::open(shard)?) {
        let record = record?;
        if let Some(league) = MEASURED.iter().position(|league| league.holds(&record))
            && of_leagues[league].len() < count
        {
            let mut rng = random::stream([number, 0, 0]);
            of_leagues[league].extend(undecided(&record)?.sample(&mut rng, POSITIONS_A_GAME).cloned());
        }
    }
    let mut positions = Vec::new();
    while positions.len() < count && of_leagues.iter().any(|left| !left.is_empty()) {
        positions.extend(of_leagues.iter_mut().filter_map(VecDeque::pop_front));
    }
    positions.truncate(count);
    Ok(positions)
}

/// The positions that neither the threats nor the game's own search decided: those of the main line, and the first
/// of each branch, which are like a search's leaves.
fn undecided(record: &GameRecord) -> Result<Vec<Game>> {
    let mut positions = Vec::new();
    let mut consider = |game: Game, turn: &Turn| {
        if !turn.score.is_forced() && Position::new(&game).static_result() == StaticResult::Open {
            positions.push(game);
        }
    };
    let mut game = Game::from_moves(record.rule, record.size, &record.main.stones)?;
    for (number, turn) in record.main.turns.iter().enumerate() {
        consider(game.clone(), turn);
        for (_, branch) in record.branches.iter().filter(|(after, _)| *after == number) {
            let mut leaf = game.clone();
            branch.stones.iter().try_for_each(|&point| leaf.play(point))?;
            if let Some(first) = branch.turns.first() {
                consider(leaf, first);
            }
        }
        game.play(turn.played)?;
    }
    Ok(positions)
}

fn label(game: &Game, nodes: u64) -> Result<GameRecord> {
    let request = Request::new(game, &Limits::default().nodes(nodes));
    let report = Engine::new(Level::Max).analyse(&request, |_| ())?;
    Ok(GameRecord {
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
