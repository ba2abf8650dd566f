//! `fivefold match`: games between Gomocup engines.

mod json;
mod options;
mod report;
mod setting;
mod verdict;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::messages::{self, warn};
use fivefold::Color;
use fivefold::arena::{Change, Error, Event, Match, withheld_variables};
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::text::printable_lines;
pub use options::Options;
use report::Report;

/// Plays the match and prints its result.
pub fn run(options: &Options) -> Result<()> {
    let engines = options.engines()?;
    let settings = options.settings()?;
    let stop = interrupt::watch()?;
    let mut tournament = Match::new(engines, settings).map_err(with_flags)?;
    let played = play(&mut tournament, &stop);

    let mut printed = Ok(());
    if played.is_ok() || tournament.standings().games() > 0 {
        let report = Report::new(&tournament);
        if let Some(warning) = report.warning() {
            warn(&warning);
        }
        printed = if options.json {
            let is_interrupted = played.is_ok() && !tournament.is_over();
            writeln!(io::stdout(), "{:#}", json::of(&tournament, is_interrupted))
        } else {
            write!(io::stdout(), "{}", printable_lines(&report.to_string()))
        };
    }
    // A closed stdout must not hide a failed save.
    played?;
    ensure!(tournament.is_over(), Interrupted);
    Ok(printed?)
}

/// Runs the match with its progress on stderr.
fn play(tournament: &mut Match, stop: &AtomicBool) -> Result<()> {
    let games = tournament.scheduled_games();
    let sprt = tournament.settings().sprt;
    let engines = tournament.engines().to_vec();
    let bar = ProgressBar::new(games).with_position(tournament.standings().games());
    bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {msg}")?);
    let tell = |line: String| bar.suspend(|| messages::tell(&line));
    for (number, engine) in (1..).zip(&engines) {
        tell(format!("engine {number}, {}: {}", engine.name, engine.program()));
    }
    for name in withheld_variables() {
        tell(format!("{name} is not handed on: give it in an engine's command line"));
    }
    let mut ignored = HashSet::new();
    let result = tournament.run(stop, |event, standings| match event {
        Event::BookRunsOut(games) => tell(format!(
            "the book lasts for {games} games, and generated openings follow"
        )),
        Event::OpeningsRepeat(games) => tell(format!("warning: openings repeat after {games} games")),
        Event::Finished(game) => {
            for (color, engine) in Color::BOTH.into_iter().zip(game.engines()) {
                for what in game.ignored(color) {
                    if ignored.insert((engine, what.clone())) {
                        tell(format!("warning: {} has ignored {what}", engines[engine].name));
                    }
                }
            }
            let brief = report::brief(standings, sprt);
            bar.inc(1);
            bar.set_message(brief.clone());
            if game.forfeit().is_some() || !io::stderr().is_terminal() {
                let [black, white] = game.engines().map(|engine| &engines[engine].name);
                tell(format!(
                    "game {}/{games}: {black} - {white}: {game}; {brief}",
                    standings.games()
                ));
            }
        }
    });
    bar.finish_and_clear();
    Ok(result?)
}

/// The error in the words of the command line.
fn with_flags(error: Error) -> anyhow::Error {
    match error {
        Error::SprtNeedsTwoEngines => anyhow!("--sprt compares exactly two engines"),
        Error::MemoryNotMeasured => anyhow!("--strict-memory needs Linux, where memory is measured"),
        Error::IncrementWithoutClock => anyhow!("an increment needs --match-ms"),
        Error::OtherSettings(folder, changes) => {
            let lines: String = changes.iter().map(change_line).collect();
            anyhow!("the match in {} has other settings:{lines}", folder.display())
        }
        Error::TooFewGames(folder, games) => {
            anyhow!(
                "the match in {} has gone further than that: give --games {games} or more",
                folder.display()
            )
        }
        error => error.into(),
    }
}

/// The journal's key for a setting of the whole match is its flag.
fn change_line(change: &Change) -> String {
    let dashes = if change.key.starts_with("--") { "--" } else { "" };
    format!("\n  {dashes}{change}")
}
