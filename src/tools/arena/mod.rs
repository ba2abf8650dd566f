//! `fivefold match`: games between Gomocup engines.

mod archive;
mod book;
mod process;
mod referee;
mod standings;
mod statistics;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::{self, Interrupted};
use crate::rules::{Rule, Size};
use archive::Archive;
use book::Book;
use process::Entrant;
use referee::{Allowance, Finished, Referee};
use standings::Standings;
use statistics::Sprt;

const EXAMPLES: &str = "\
Examples:
  fivefold match pbrain-fivefold 'pbrain-fivefold --level expert' --games 20
  fivefold match ./new ./old --nodes 20000 --games 10000 --sprt 0,10 --concurrency 2
  fivefold match ./a ./b ./c --rule renju --openings renju.txt --save games";

/// The longest time that an option takes, in milliseconds: the protocol's own limit.
const LONGEST: u64 = i32::MAX as u64;

#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The command line of each engine; more than two play a round robin
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    engines: Vec<String>,
    /// Games for each pair of engines, rounded up to an even number
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// freestyle, standard, renju, caro or caro-overline, or a Gomocup code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board, as 15 or 20x9
    #[arg(long, default_value_t)]
    size: Size,
    /// Time for a move [default: 200, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    turn_ms: Option<u64>,
    /// Time for a game
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    match_ms: Option<u64>,
    /// Nodes for a move, for engines that know INFO max_node
    #[allow(clippy::doc_markdown)]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Give the second engine this many times the time and nodes
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR")]
    odds: f64,
    /// How late a move may be before it loses
    #[arg(long, default_value_t = 300, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    tolerance_ms: u64,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "STONES")]
    draw_after: Option<usize>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// One opening a line, as Gomocup offsets or in pos notation [default: generated]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Let the engines open by swap2
    #[arg(long, conflicts_with = "openings")]
    swap2: bool,
    /// Decides the openings and their order [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Stop once the first engine is shown to be ELO0 or ELO1 stronger than the second
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write each game to this folder as a .psq
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
}

impl Options {
    fn allowance(&self, engine: usize) -> Allowance {
        let scale = |amount: u64| if engine == 1 { (amount as f64 * self.odds) as u64 } else { amount };
        let time = |ms| Duration::from_millis(scale(ms).min(LONGEST));
        // With only a limit of nodes, a minute is what tells a hang.
        let turn = self.turn_ms.or(self.match_ms).unwrap_or(if self.nodes.is_some() { 60_000 } else { 200 });
        Allowance {
            turn: time(turn),
            game: self.match_ms.map(time),
            nodes: self.nodes.map(|nodes| scale(nodes).max(1)),
        }
    }
}

/// Plays the match and prints its result. Returns the first engine's share of the points.
pub fn run(options: &Options) -> Result<f64> {
    ensure!((0.001..=1000.0).contains(&options.odds), "--odds must be from 0.001 to 1000");
    ensure!(options.sprt.is_none() || options.engines.len() == 2, "--sprt compares exactly two engines");
    let entrants = Entrant::all(&options.engines)?;
    let book = Book::new(options)?;
    let mut archive = options.save.as_deref().map(Archive::open).transpose()?;
    let halt = interrupt::watch()?;
    let mut standings = Standings::new(entrants.iter().map(|entrant| entrant.name.clone()).collect(), options.sprt);
    let games = 2 * u64::from(options.games.div_ceil(2)) * standings.pairings().len() as u64;
    let bar =
        ProgressBar::new(games).with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}")?);

    let pairings = standings.pairings();
    let mut is_settled = false;
    let played = play_all(options, &entrants, &book, &pairings, &halt, |pair, game| {
        let names = game.engines.map(|engine| entrants[engine].name.as_str());
        archive.as_mut().map_or(Ok(()), |archive| archive.add(&game, names))?;
        standings.add(pair, &game);
        bar.inc(1);
        bar.set_message(standings.brief());
        if game.forfeit.is_some() || !io::stderr().is_terminal() {
            let line =
                format!("game {}/{games}: {} - {}: {game}; {}", bar.position(), names[0], names[1], standings.brief());
            let _ = bar.suspend(|| writeln!(io::stderr(), "{line}"));
        }
        is_settled = standings.is_settled();
        Ok(is_settled)
    });
    bar.finish_and_clear();
    let is_interrupted = played.is_ok() && !is_settled && bar.length() != Some(standings.games());
    if played.is_ok() || standings.games() > 0 {
        let result =
            if options.json { format!("{:#}", standings.to_json(is_interrupted)) } else { standings.to_string() };
        writeln!(io::stdout(), "{result}")?;
    }
    played?;
    ensure!(!is_interrupted, Interrupted);
    Ok(standings.share(0))
}

/// Plays the pairs of games on several threads, and passes each game with the number of its pair
/// to `take`, until that returns true or an error. Every engine has ended when this returns.
fn play_all(
    options: &Options,
    entrants: &[Entrant],
    book: &Book,
    pairings: &[[usize; 2]],
    halt: &AtomicBool,
    mut take: impl FnMut(u64, Finished) -> Result<bool>,
) -> Result<()> {
    let allowances: Vec<_> = (0..entrants.len()).map(|engine| options.allowance(engine)).collect();
    let tolerance = Duration::from_millis(options.tolerance_ms);
    let referee = Referee {
        entrants,
        allowances: &allowances,
        tolerance,
        draw_after: options.draw_after,
        swap2: options.swap2,
        halt,
    };
    let next = AtomicU64::new(0);
    let work = |results: &mpsc::Sender<_>| loop {
        let pair = next.fetch_add(1, Relaxed);
        let (round, [a, b]) = (pair / pairings.len() as u64, pairings[pair as usize % pairings.len()]);
        if round >= options.games.div_ceil(2).into() {
            return anyhow::Ok(());
        }
        let opening = book.opening(round as usize)?;
        for engines in [[a, b], [b, a]] {
            let Some(game) = referee.play(engines, &opening)? else { return Ok(()) };
            let _ = results.send(Ok((pair, game)));
        }
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, options.concurrency.into()) {
            scope.spawn(move || work(&sender).map_err(|error| drop(sender.send(Err(error)))));
        }
        let mut outcomes = results.iter().map(|result| result.and_then(|(pair, game)| take(pair, game)));
        let end = outcomes.find(|outcome| !matches!(outcome, Ok(false)));
        halt.store(true, Relaxed);
        end.transpose().map(drop)
    })
}
