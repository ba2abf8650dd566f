//! `fivefold play`: one game model, with a full-screen face and a plain one.

mod action;
mod model;
mod plain;
mod player;
mod record;
mod screen;
mod thinker;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::record_files::{self, RecordOptions};
use crate::engine::Level;
use crate::rules::{Game, OpeningRule, Rows, Rule, Size};
use model::{Model, Setup};
use player::Player;
use record::Record;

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
    #[command(flatten)]
    record: RecordOptions,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = super::words::rows_parser())]
    rows: Rows,
    /// Open by this rule; --black is then whoever begins
    #[arg(long, value_name = "RULE", conflicts_with = "load", value_parser = super::words::opening_rule_parser())]
    opening: Option<OpeningRule>,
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
    /// Keep the game in this file, such as an .sgf or a .psq, after every move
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
    let white = options.white.unwrap_or(if black == Player::Human {
        Player::Engine(Level::Club)
    } else {
        Player::Human
    });
    let (record, notes) = options.record()?;
    let time = |ms: u32| Duration::from_millis(ms.into());
    let setup = Setup {
        players: [black, white],
        turn_limit: options.turn_ms.map(time),
        game_limit: options.match_ms.map(time),
        think: time(options.think_ms),
        asks: io::stdin().is_terminal(),
        save: options.save.clone(),
        opening: options.opening,
        rows: options.rows,
        seed: options.seed.unwrap_or_else(rand::random),
    };
    let is_capable = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let is_full_screen = setup.asks && is_capable && !options.plain;
    let model = Model::new(setup, record, notes)?;
    if is_full_screen {
        screen::run(model)
    } else {
        plain::run(model)
    }
}

impl Options {
    /// The game to go on from and what to tell of it, unless saving it would destroy something.
    fn record(&self) -> Result<(Record, Vec<String>)> {
        let overwritten = self
            .save
            .as_ref()
            .filter(|path| path.metadata().is_ok_and(|data| data.len() > 0));
        if let Some(path) = overwritten {
            let is_loaded = self
                .load
                .as_ref()
                .is_some_and(|load| load.canonicalize().ok() == path.canonicalize().ok());
            ensure!(
                is_loaded,
                "{} exists: go on from it with --load, or save under another name",
                path.display()
            );
        }
        let Some(load) = &self.load else {
            let (is_renju, size) = (
                self.opening.is_some_and(OpeningRule::is_for_renju),
                self.record.size.unwrap_or_default(),
            );
            ensure!(
                !is_renju || size == Size::default(),
                "that opening rule is played on 15x15"
            );
            ensure!(
                self.opening.is_none() || size.width().min(size.height()) >= 9,
                "an opening rule needs a board of 9x9 or more"
            );
            let rule = self
                .record
                .rule
                .unwrap_or(if is_renju { Rule::Renju } else { Rule::default() });
            return Ok((Record::new(Game::new(rule, size)), Vec::new()));
        };
        let opened = record_files::open(load, self.record.hints(), 0)?;
        if let Some(path) = overwritten {
            ensure!(
                opened.count == 1 && record::may_replace(path),
                "{} may hold more than this game: save under another name",
                path.display()
            );
        }
        let mut replay = opened.replay().with_context(|| load.display().to_string())?;
        let mut notes = std::mem::take(&mut replay.remarks);
        let record = Record::resume(opened.tree, replay);
        let left_out = self
            .save
            .as_deref()
            .map(|path| record.left_out(path).join(", "))
            .unwrap_or_default();
        ensure!(
            left_out.is_empty() || overwritten.is_none(),
            "saving would leave out {left_out}: save under another name"
        );
        notes.extend((!left_out.is_empty()).then(|| format!("Saving leaves out {left_out}.")));
        Ok((record, notes))
    }
}
