//! Games of the engine against itself.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::RngExt;

use super::game_record::{GameRecord, Stretch, Turn, Version};
use super::shard::Writer;
use super::{branch, leagues};
use crate::rules::random_opening;
use crate::support::parallel;
use crate::support::random::{self, Random};
use crate::{Engine, Game, Level, Limits, Outcome, Point, Report, Request, Score, Weights, files};

/// An opening is kept if the mover's chance is within this of a half.
const OPENING_IMBALANCE: f64 = 0.25;
/// How often a side plays its second thought. The search meets mostly bad moves, so the network
/// must learn what follows them.
const EXPLORATION: f64 = 0.04;
/// A game is drawn after this number of scores in a row that stay this close to a half.
const DRAWN_TURNS: usize = 24;
const DRAWN_IMBALANCE: f64 = 0.03;
/// A game ends once the search sees a five within this number of plies.
const DECIDED_PLIES: i32 = 7;
/// How many positions of a branch are searched.
const BRANCH_TURNS: usize = 3;

pub const BRANCHES: u8 = 50;

#[derive(clap::Args)]
pub struct Options {
    /// The shard to write; an existing one is continued
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Stop when the shard holds this many games
    #[arg(long, default_value_t = 10_000)]
    pub games: u64,
    /// Stop after this many minutes, even with fewer games
    #[arg(long)]
    pub minutes: Option<u32>,
    /// Nodes to search for each move
    #[arg(long, default_value_t = 3_000)]
    pub nodes: u64,
    /// The percentage of positions from which a branch into the search's tree is tried
    #[arg(long, default_value_t = BRANCHES, value_parser = clap::value_parser!(u8).range(..=100))]
    pub branches: u8,
    /// The network that plays, or `none` for the hand-set scores [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Different seeds give independent shards [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Games to play at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    let positions = extend(options)?.positions;
    println!("{}: {positions} new positions", options.out.display());
    Ok(())
}

pub struct Extended {
    /// All that the shard now holds.
    pub games: u64,
    /// Those that were added.
    pub positions: u64,
}

/// Adds games to the shard until it is full or the time is up.
pub fn extend(options: &Options) -> Result<Extended> {
    let weights = files::load_weights(options.weights.as_deref())?;
    let writer = Writer::open(&options.out)?;
    let start = Instant::now();
    let seed = options.seed.unwrap_or_else(rand::random);
    let resumed = writer.games;
    let branching = if writer.version == Version::One {
        0.0
    } else {
        f64::from(options.branches) / 100.0
    };
    let next = AtomicU64::new(resumed);
    let positions = AtomicU64::new(0);
    let writer = Mutex::new(writer);
    let time = options
        .minutes
        .map_or(Duration::MAX, |minutes| Duration::from_mins(minutes.into()));
    let work = || {
        let mut engine = Engine::new(Level::Max).weights(weights.clone());
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= options.games || start.elapsed() >= time {
                return anyhow::Ok(());
            }
            // Games finish out of order, so a continued run must not reuse the same numbers.
            let mut rng = random::stream([seed, resumed, number]);
            engine.clear_hash();
            let mut record = play(&mut engine, options.nodes, &mut rng)?;
            add_branches(&mut record, &mut engine, &weights, options.nodes, branching, &mut rng)?;
            let total = positions.fetch_add(record.positions() as u64, Ordering::Relaxed);
            let mut writer = writer.lock().expect("no holder of the lock panics");
            writer.append(&record)?;
            if writer.games.is_multiple_of(1000) {
                eprintln!(
                    "{} games, {:.0} positions a second",
                    writer.games,
                    total as f64 / start.elapsed().as_secs_f64()
                );
            }
        }
    };
    parallel::pool(parallel::threads(options.threads))
        .broadcast(|_| work())
        .into_iter()
        .collect::<Result<()>>()?;
    let writer = writer.into_inner().expect("no holder of the lock panics");
    Ok(Extended {
        games: writer.games,
        positions: positions.into_inner(),
    })
}

fn search(engine: &mut Engine, game: &Game, nodes: u64, excluded: &[Point]) -> Option<Report> {
    engine
        .analyse(
            &Request::new(game, &Limits::default().nodes(nodes)).excluding(excluded),
            |_| (),
        )
        .ok()
}

fn imbalance(score: Score) -> f64 {
    (score.win_chance() - 0.5).abs()
}

fn opening(engine: &mut Engine, nodes: u64, rng: &mut Random) -> Result<Game> {
    let (rule, size) = leagues::choose(None, rng)?;
    // The standard slips, so that even weights that call nothing balanced get their games.
    let mut tolerance = OPENING_IMBALANCE;
    loop {
        let game = random_opening(rule, size, rng.random_range(1..=8), rng);
        if search(engine, &game, nodes / 4, &[]).is_some_and(|report| imbalance(report.score()) <= tolerance) {
            return Ok(game);
        }
        tolerance += 0.002;
    }
}

fn play(engine: &mut Engine, nodes: u64, rng: &mut Random) -> Result<GameRecord> {
    let mut game = opening(engine, nodes, rng)?;
    let opening = game.moves().to_vec();
    let mut turns: Vec<Turn> = Vec::new();
    let outcome = loop {
        let Some(report) = game
            .outcome()
            .is_none()
            .then(|| search(engine, &game, nodes, &[]))
            .flatten()
        else {
            break game.outcome().unwrap_or(Outcome::Draw);
        };
        let best = report.best();
        let score = report.score();
        let mover = game.mover();
        let second_thought = (rng.random_bool(EXPLORATION) && !score.is_forced())
            .then(|| search(engine, &game, nodes / 8, &[best]))
            .flatten()
            .filter(|other| !other.score().is_loss());
        let played = second_thought.map_or(best, |other| other.best());
        turns.push(Turn {
            played,
            ..Turn::of(&report)
        });
        game.play(played)?;
        let calm = turns
            .iter()
            .rev()
            .take_while(|turn| imbalance(turn.score) < DRAWN_IMBALANCE)
            .count();
        if score.forced_in().is_some_and(|plies| plies.abs() <= DECIDED_PLIES) {
            break Outcome::Win(if score.is_win() { mover } else { !mover });
        } else if calm >= DRAWN_TURNS {
            break Outcome::Draw;
        }
    };
    Ok(GameRecord {
        rule: game.rule(),
        size: game.size(),
        outcome,
        main: Stretch { stones: opening, turns },
        branches: Vec::new(),
    })
}

fn add_branches(
    record: &mut GameRecord,
    engine: &mut Engine,
    weights: &Weights,
    nodes: u64,
    chance: f64,
    rng: &mut Random,
) -> Result<()> {
    let mut trunk = Game::from_moves(record.rule, record.size, &record.main.stones)?;
    for (after, turn) in record.main.turns.iter().enumerate() {
        if let Some(stones) = rng
            .random_bool(chance)
            .then(|| branch::walk(&trunk, weights, rng))
            .flatten()
        {
            let mut game = trunk.clone();
            let mut turns = Vec::<Turn>::new();
            stones.iter().try_for_each(|&point| game.play(point))?;
            while turns.len() < BRANCH_TURNS && turns.last().is_none_or(|turn| !turn.score.is_forced()) {
                let Some(report) = search(engine, &game, nodes, &[]) else {
                    break;
                };
                game.play(report.best())?;
                turns.push(Turn::of(&report));
            }
            record.branches.push((after, Stretch { stones, turns }));
        }
        trunk.play(turn.played)?;
    }
    Ok(())
}
