//! The game line by line, for pipes and simple terminals.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::command::Command;
use super::help;
use super::session::{Session, clock_text};
use fivefold::diagram::Diagram;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::opening::RenjuOpening;
use fivefold::text::{printable_lines, read_line, tidy};
use fivefold::{Color, Game};

/// How often the clock is checked.
const TICK: Duration = Duration::from_millis(10);

pub fn run(session: &mut Session) -> Result<()> {
    // A script that is interrupted leaves no file, so it may end at once.
    let halt = if session.manner.asks {
        interrupt::watch()?
    } else {
        Arc::default()
    };
    let lines = typed_lines();
    let [black, white] = Color::BOTH.map(|color| help::player_name(session.play.player(color)));
    let rule = session.game().rule();
    let size = session.game().size();
    writeln!(
        io::stdout(),
        "{rule}, {size}. Black (X): {black}. White (O): {white}.\n{}",
        help::COMMANDS
    )?;
    let mut shown = None;
    show(session, &mut shown)?;
    while !session.has_quit {
        ensure!(!halt.load(SeqCst), Interrupted);
        if session.is_thinking() {
            session.tick(TICK);
        } else if !session.has_humans() && session.question.is_none() && !session.has_loaded_result {
            break;
        } else {
            match lines.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => session.tick(Duration::ZERO),
                Ok(line) if line.is_empty() => {}
                Ok(line) => {
                    obey(session, &line);
                    if !session.has_quit && !session.is_thinking() {
                        show(session, &mut shown)?;
                    }
                }
            }
        }
        if !session.news.is_empty() {
            show(session, &mut shown)?;
        }
    }
    // The last line gives the result, and without questions it already has.
    match session.outcome() {
        Some(outcome) if session.manner.asks => writeln!(io::stdout(), "{outcome}")?,
        Some(_) => {}
        None => writeln!(io::stdout(), "Game unfinished")?,
    }
    Ok(())
}

/// Reads on a thread of its own, so that the clock can run out meanwhile.
fn typed_lines() -> Receiver<String> {
    let (sender, lines) = sync_channel(0);
    std::thread::spawn(move || {
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            if sender.send(tidy(&line)).is_err() {
                break;
            }
        }
    });
    lines
}

fn obey(session: &mut Session, line: &str) {
    match line.parse() {
        Ok(Command::Help) => {
            session.news.append(&mut help::rules(&session.play.setup()));
            session.news.push(help::COMMANDS.into());
        }
        Ok(command) => session.obey(command),
        Err(error) => session.news.push(error),
    }
}

/// Prints the news, the board if it differs from the one last `shown`, and what is awaited.
fn show(session: &mut Session, shown: &mut Option<Game>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for line in session.news.drain(..) {
        writeln!(out, "{}", printable_lines(&line))?;
    }
    if let Some(lesson) = session.lesson.take_if(|lesson| !lesson.is_working()) {
        for mistake in lesson.mistakes() {
            let diagram = mistake.diagram().rows(session.manner.rows).crop_to_stones(1);
            writeln!(out, "\n{}\n{diagram}", mistake.heading())?;
            for sentence in mistake.sentences() {
                writeln!(out, "{sentence}")?;
            }
        }
    }
    let game = session.game();
    if shown.as_ref() != Some(game) {
        *shown = Some(game.clone());
        writeln!(out, "{}", Diagram::new(game).rows(session.manner.rows))?;
        if game.moves().len() == 3
            && let Some(name) = RenjuOpening::of(game)
        {
            writeln!(out, "{name}")?;
        }
    }
    if let Some(outcome) = session.outcome() {
        writeln!(out, "{outcome}")?;
    } else if let Some(opening) = session.play.opening().filter(|_| !session.is_thinking()) {
        writeln!(out, "{opening}")?;
    } else if session.question.is_none() && !session.is_thinking() {
        write!(out, "{} to move", game.mover())?;
        let left = session.time_left(game.mover());
        for (time, span) in [(left.turn, "move"), (left.game, "game")] {
            if let Some(time) = time {
                write!(out, ", {} left for the {span}", clock_text(time))?;
            }
        }
        writeln!(out)?;
    }
    if let Some(question) = session.question {
        writeln!(out, "{question}")?;
    }
    Ok(())
}
