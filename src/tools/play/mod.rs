//! `fivefold play`: one game model, with a full-screen face and a plain one.

mod action;
mod model;
mod plain;
mod player;
mod screen;
mod thinker;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::records::{self, Hints, Reading, Record};
use crate::engine::Level;
use crate::rules::{Game, Rule, Size};
use model::{Model, Setup};
use player::Player;

const EXAMPLES: &str = "\
Examples:
  fivefold play                                    Play Black against the club level
  fivefold play --black expert --rule renju        Play White at renju
  fivefold play --white human --match-ms 300000    Two people, five minutes each
  fivefold play --black max --white expert         Watch two engines
  fivefold play --load game.sgf --save game.sgf    Go on with a saved game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// human, or a level: beginner, five-tuple, club, expert or max [default: human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// The same for White [default: club, or human if Black is an engine]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// freestyle, standard, renju, caro or caro-overline [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x9 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// The limit for each move; running out loses
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    turn_ms: Option<u32>,
    /// Each side's limit for the game; running out loses
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    match_ms: Option<u32>,
    /// How long the engine thinks at most
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think_ms: u32,
    /// Play line by line, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Keep the game in this .sgf or .psq file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from the game in this file
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Makes the engine's random choices repeatable
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<()> {
    let black = options.black.unwrap_or(Player::Human);
    let white =
        options.white.unwrap_or(if black == Player::Human { Player::Engine(Level::Club) } else { Player::Human });
    let Reading { record, notes } = if let Some(path) = &options.load {
        records::open(path, Hints { rule: options.rule, size: options.size, index: 0 })?
    } else {
        let game = Game::new(options.rule.unwrap_or_default(), options.size.unwrap_or_default());
        Reading { record: Record::new(game), notes: Vec::new() }
    };
    if let Some(path) = options.save.as_ref().filter(|path| path.metadata().is_ok_and(|data| data.len() > 0)) {
        let is_loaded = options.load.as_ref().is_some_and(|load| load.canonicalize().ok() == path.canonicalize().ok());
        ensure!(is_loaded, "{} exists: go on from it with --load, or save under another name", path.display());
        ensure!(records::is_ours(path), "{} may hold more than this game: save under another name", path.display());
    }
    let time = |ms: u32| Duration::from_millis(ms.into());
    let setup = Setup {
        players: [black, white],
        turn_limit: options.turn_ms.map(time),
        game_limit: options.match_ms.map(time),
        think: time(options.think_ms),
        asks: io::stdin().is_terminal(),
        save: options.save.clone(),
        seed: options.seed.unwrap_or_else(rand::random),
    };
    let is_capable = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let is_full_screen = setup.asks && is_capable && !options.plain;
    let model = Model::new(setup, record, notes)?;
    if is_full_screen { screen::run(model) } else { plain::run(model) }
}
