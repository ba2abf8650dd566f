//! `fivefold match`: games between Gomocup engines.

mod archive;
mod book;
mod entrant;
mod fault;
mod journal;
mod league;
mod log;
mod options;
mod played;
mod player;
mod process;
mod program;
mod referee;
mod standings;
mod stopwatch;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt::{self, Interrupted};
use archive::Archive;
use book::Book;
use log::Log;
pub use options::Options;
use played::Played;
use player::Enforcement;
use referee::Referee;
use standings::Standings;

/// Plays the match and prints its result. Returns the first engine's share of the points.
pub fn run(options: &Options) -> Result<f64> {
    let (entrants, pairings) = (options.entrants()?, options.pairings());
    let halt = interrupt::watch()?;
    let seed = options.seed.unwrap_or_else(rand::random);
    // A bad book is found before anything is written.
    options
        .openings
        .iter()
        .try_for_each(|path| super::openings::read(path, options.rule(), options.size()).map(drop))?;
    let opened = options
        .save
        .as_deref()
        .map(|folder| Archive::open(folder, options, &entrants, seed))
        .transpose()?;
    let (mut archive, earlier) = opened.map_or((None, Vec::new()), |(archive, games)| (Some(archive), games));
    let opening = |game: &Played| {
        anyhow::Ok((
            schedule(&pairings, game.number).0,
            game.opening(options.rule(), options.size())?,
        ))
    };
    let openings = earlier.iter().map(opening).collect::<Result<_>>()?;
    let book = Book::new(
        options,
        archive.as_ref().map_or(seed, |archive| archive.journal.seed),
        openings,
    )?;

    let mut standings = Standings::new(
        entrants.iter().map(|entrant| entrant.name.clone()).collect(),
        pairings,
        options.sprt,
    );
    for game in &earlier {
        standings.add(game);
    }
    let games = 2 * options.rounds() * options.pairings().len() as u64;
    let bar = ProgressBar::new(games).with_position(standings.games());
    bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}")?);
    let tell = |line: String| drop(bar.suspend(|| writeln!(io::stderr(), "{line}")));
    (1..)
        .zip(&entrants)
        .for_each(|(number, entrant)| tell(format!("engine {number}, {}: {}", entrant.name, entrant.program)));

    let enforcement = Enforcement {
        tolerance: Duration::from_millis(options.tolerance_ms),
        strict_memory: options.strict_memory,
        halt: &halt,
    };
    let log = Log::open(options.log.as_deref())?;
    let referee = Referee {
        entrants: &entrants,
        enforcement,
        draw_after: options.draw_after,
        swap2: options.swap2,
        log,
    };
    let done: HashSet<u64> = earlier.iter().map(|game| game.number).collect();
    let numbers = (0..if standings.is_settled() { 0 } else { games }).filter(|number| !done.contains(number));
    let played = play_all(options, &referee, &book, numbers, |game| {
        archive.as_mut().map_or(Ok(()), |archive| archive.add(game))?;
        standings.add(game);
        bar.inc(1);
        bar.set_message(standings.brief());
        if game.forfeit.is_some() || !io::stderr().is_terminal() {
            let [black, white] = game.engines.map(|engine| &entrants[engine].name);
            tell(format!(
                "game {}/{games}: {black} - {white}: {game}; {}",
                bar.position(),
                standings.brief()
            ));
        }
        Ok(standings.is_settled())
    });
    bar.finish_and_clear();
    let is_interrupted = played.is_ok() && !standings.is_settled() && standings.games() < games;
    if played.is_ok() || standings.games() > 0 {
        standings.warnings().for_each(tell);
        let result = if options.json {
            format!("{:#}", standings.to_json(is_interrupted))
        } else {
            standings.to_string()
        };
        writeln!(io::stdout(), "{result}")?;
    }
    played?;
    ensure!(!is_interrupted, Interrupted);
    Ok(standings.share(0))
}

/// The round of the game of this `number`, and its engines with Black first. In a round each pairing
/// plays one opening with both colours.
fn schedule(pairings: &[[usize; 2]], number: u64) -> (u64, [usize; 2]) {
    let (pair, count) = (number / 2, pairings.len() as u64);
    let mut engines = pairings[(pair % count) as usize];
    engines.rotate_left(number as usize % 2);
    (pair / count, engines)
}

/// Plays the games of these `numbers` on several threads, and passes each to `take`, until that
/// returns true or an error. Every engine has ended when this returns.
fn play_all(
    options: &Options,
    referee: &Referee,
    book: &Book,
    numbers: impl Iterator<Item = u64> + Send,
    mut take: impl FnMut(&Played) -> Result<bool>,
) -> Result<()> {
    let (pairings, numbers, halt) = (options.pairings(), Mutex::new(numbers), referee.enforcement.halt);
    let work = |results: &mpsc::Sender<_>| {
        while let Some(number) = numbers
            .lock()
            .ok()
            .and_then(|mut numbers| numbers.next())
            .filter(|_| !halt.load(Relaxed))
        {
            let (round, engines) = schedule(&pairings, number);
            let Some(opening) = book.opening(round, halt)? else {
                break;
            };
            let Some(game) = referee.play(number, engines, &opening)? else {
                break;
            };
            let _ = results.send(Ok(game));
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, options.concurrency.into()) {
            scope.spawn(move || work(&sender).map_err(|error| drop(sender.send(Err(error)))));
        }
        let end = results
            .iter()
            .map(|result| take(&result?))
            .find(|outcome| !matches!(outcome, Ok(false)));
        halt.store(true, Relaxed);
        end.transpose().map(drop)
    })
}
