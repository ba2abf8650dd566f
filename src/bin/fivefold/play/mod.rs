//! `fivefold play`: one session, with a full-screen face and a plain one.

mod command;
mod confirmation;
mod help;
mod ladder;
mod lesson;
mod plain;
mod results;
mod saver;
mod screen;
mod session;
mod view;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::messages::tell;
use super::parsers::{opening_rule_parser, rows_parser};
use super::record_files::{RecordOptions, SaveOptions, warning_text};
use super::source;
use fivefold::diagram::Rows;
use fivefold::files::Document;
use fivefold::opening::{Opening, OpeningRule};
use fivefold::play::{Play, Player, Setup};
use fivefold::{GameTree, Level, Rule};
use ladder::Ladder;
use results::Results;
use saver::Saver;
use session::{Manner, Session};

const EXAMPLES: &str = "\
Examples:
  fivefold play                                    Play Black against the level that your results suggest
  fivefold play --level 7 --warn                   Choose a level, and be warned of moves that lose
  fivefold play --black expert --rule renju        Play White at renju
  fivefold play --white human --match-ms 300000    Two people, five minutes each
  fivefold play --black max --white expert         Watch two engines
  fivefold play --opening soosyrv-8                Open as renju's tournaments do
  fivefold play --load h8i9g7                      Start from a position
  fivefold play --load game.sgf --save game.sgf    Go on with a saved game";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Who plays Black: human, or a level [default: human]
    #[arg(long, value_name = "PLAYER")]
    black: Option<Player>,
    /// Who plays White: human, or a level [default: the engine, or human if Black is one]
    #[arg(long, value_name = "PLAYER")]
    white: Option<Player>,
    /// Your opponent: 1 to 20, beginner, five-tuple, club, expert or max [default: as your results suggest]
    #[arg(long)]
    level: Option<Level>,
    /// Ask before a move that loses at once
    #[arg(long)]
    warn: bool,
    /// Keep your results in this file [default: `FIVEFOLD_RESULTS`, or results.json in your data folder]
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    #[command(flatten)]
    record: RecordOptions,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
    /// Open by this rule; --black is then whoever begins
    #[arg(long, value_name = "RULE",  value_parser = opening_rule_parser())]
    opening: Option<OpeningRule>,
    /// The limit for each move; running out loses
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    turn_ms: Option<u32>,
    /// Each side's limit for the game; running out loses
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    match_ms: Option<u32>,
    /// What that limit gains after each move
    #[arg(long, value_name = "MS", default_value_t = 0, requires = "match_ms")]
    increment_ms: u32,
    /// How long the engine thinks at most
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    think_ms: u32,
    /// Play line by line, even on a terminal
    #[arg(long)]
    plain: bool,
    /// Keep the game in this file, such as an .sgf or a .psq, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    output: SaveOptions,
    /// Go on from moves such as h8i9g7, a set-up such as h8i8/g7/white, or the game in a file
    #[arg(long, value_name = "POSITION|FILE", num_args = 1..)]
    load: Vec<PathBuf>,
    /// Go on after this many moves of it
    #[arg(long = "move", value_name = "N", requires = "load")]
    moves: Option<usize>,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value_t = 1, requires = "load", value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// Makes the engine's random choices repeatable
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut session = options.session()?;
    let is_capable = io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let shown = if session.manner.asks && is_capable && !options.plain {
        screen::run(&mut session)
    } else {
        plain::run(&mut session)
    };
    if let Some(news) = session.keep()? {
        tell(&news);
    }
    session.finish()?;
    shown
}

impl Options {
    /// The game, saved once already if that is asked for.
    fn session(&self) -> Result<Session> {
        let mut news = Vec::new();
        let is_climbing = matches!(
            (self.black, self.white, self.level),
            (None | Some(Player::Human), None, None)
        );
        let ladder = Ladder::new(self.results(&mut news)?, is_climbing, self.load.is_empty());
        let setup = self.setup(self.players(ladder.suggested())?);
        let (play, mut saver) = if self.load.is_empty() {
            news.extend(ladder.welcome());
            self.begin(setup, &mut news)?
        } else {
            self.resume(setup, &mut news)?
        };
        if let Some(saver) = &mut saver {
            news.extend(saver.try_to_save(&play)?);
            if play.opening().is_some() && !saver.keeps_openings() {
                news.push("Only an .sgf keeps the swaps and offers of the opening.".into());
            }
        }
        let manner = Manner {
            rows: self.rows,
            asks: io::stdin().is_terminal(),
            warns: self.warn,
            seed: self.seed.unwrap_or_else(rand::random),
        };
        Session::new(play, saver, ladder, news, manner)
    }

    /// A usual file that cannot be read is left alone, and that is added to `news`.
    fn results(&self, news: &mut Vec<String>) -> Result<Option<Results>> {
        if let Some(path) = &self.results {
            return Results::open(path.clone()).map(Some);
        }
        match Results::usual_path().map(Results::open).transpose() {
            Ok(results) => Ok(results),
            Err(error) => {
                news.push(format!("No results are kept: {error:#}"));
                Ok(None)
            }
        }
    }

    /// Black and White. An engine that nobody has given a level has the `suggested` one.
    fn players(&self, suggested: Level) -> Result<[Player; 2]> {
        let opponent = Player::Engine(self.level.unwrap_or(suggested));
        Ok(match (self.black, self.white, self.level) {
            (None | Some(Player::Human), None, _) => [Player::Human, opponent],
            (None, Some(Player::Human), Some(_)) => [opponent, Player::Human],
            (_, _, Some(_)) => bail!("--level is the opponent of one person: leave it out, or name only your own side"),
            (black, white, None) => [black, white].map(|player| player.unwrap_or(Player::Human)),
        })
    }

    fn setup(&self, players: [Player; 2]) -> Setup {
        let time = |ms: u32| Duration::from_millis(ms.into());
        let usual_rule = if self.opens_as_renju() {
            Rule::Renju
        } else {
            Rule::default()
        };
        let mut setup = Setup::new(
            self.record.rule.unwrap_or(usual_rule),
            self.record.size.unwrap_or_default(),
        );
        setup.players = players;
        setup.opening = self.opening;
        setup.turn_limit = self.turn_ms.map(time);
        setup.game_limit = self.match_ms.map(time);
        setup.increment = time(self.increment_ms);
        setup.think_time = Some(time(self.think_ms));
        setup
    }

    fn opens_as_renju(&self) -> bool {
        self.opening.is_some_and(OpeningRule::is_for_renju)
    }

    /// What its file will leave out of `tree` is added to `news`.
    fn saver(&self, loaded: Option<Document>, tree: &GameTree, news: &mut Vec<String>) -> Result<Option<Saver>> {
        let Some(path) = &self.save else { return Ok(None) };
        let saver = Saver::new(path, loaded, self.output.encoding)?;
        news.extend(saver.check(tree)?);
        Ok(Some(saver))
    }

    /// A new game. What there is to tell of it is added to `news`.
    fn begin(&self, setup: Setup, news: &mut Vec<String>) -> Result<(Play, Option<Saver>)> {
        let play = Play::new(setup, Duration::ZERO)?;
        let saver = self.saver(None, &GameTree::new(Some(setup.rule), setup.size), news)?;
        Ok((play, saver))
    }

    /// The game that `--load` names. What there is to tell of it is added to `news`.
    fn resume(&self, setup: Setup, news: &mut Vec<String>) -> Result<(Play, Option<Saver>)> {
        let words: Vec<_> = self.load.iter().map(|word| word.as_os_str()).collect();
        let argument = words.join(" ".as_ref());
        let name = || argument.display().to_string();
        let (document, mut tree) = source::open(&argument, self.record.read_options(), self.number as usize - 1)?;
        let is_typed = document.is_none();
        if self.opens_as_renju() && self.record.rule.is_none() && (is_typed || tree.rule.is_none()) {
            tree.set_rule(Rule::Renju);
        }
        let replay = source::replay(&tree, self.moves).with_context(name)?;
        news.extend(replay.warnings().iter().map(warning_text));

        let saver = self.saver(document, &tree, news)?;
        let doubt = doubt_about_opening(&tree).filter(|_| self.moves.is_none());
        let play = match replay.path().last().filter(|_| self.moves.is_some()) {
            Some(&node) => Play::resume_at(tree, node, setup, Duration::ZERO),
            None => Play::resume(tree, setup, Duration::ZERO),
        };
        let play = play.with_context(name)?;
        if let Some(doubt) = doubt.filter(|_| play.setup().opening.is_none()) {
            news.push(doubt.into());
        }
        Ok((play, saver))
    }
}

/// What to say if a record that seems to have an opening goes on as normal play.
fn doubt_about_opening(tree: &GameTree) -> Option<&'static str> {
    if OpeningRule::of_record(tree).is_some() {
        return Some("The moves no longer fit the opening that was recorded, so this is normal play.");
    }
    let mut openings = OpeningRule::ALL
        .iter()
        .filter_map(|&rule| Opening::of_record_under(tree, rule));
    let may_be_unfinished = openings.any(|opening| opening.turn().is_some());
    may_be_unfinished.then_some("To go on with this game's opening, name its rule with --opening.")
}
