//! `fivefold match`: games between Gomocup engines.

mod archive;
mod book;
mod options;
mod process;
mod referee;
mod standings;
mod statistics;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::{self, Interrupted};
use archive::Archive;
use book::Book;
pub use options::Options;
use process::Entrant;
use referee::{Finished, Referee};
use standings::Standings;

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
