//! The game line by line, for pipes and simple terminals.

use std::io::{self, Write};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use anyhow::Result;

use super::action::{ACTIONS_HELP, Action, rule_help};
use super::model::{Model, clock_text};
use crate::rules::{Diagram, Game, opening_name};
use crate::text::{read_line, tidy};

/// How often the clock is checked.
const TICK: Duration = Duration::from_millis(10);

pub fn run(mut model: Model) -> Result<()> {
    let (sender, lines) = sync_channel(0);
    std::thread::spawn(move || {
        std::iter::from_fn(|| read_line(&mut io::stdin().lock())).try_for_each(|line| sender.send(tidy(&line)))
    });
    let [black, white] = model.setup.players;
    let (rule, size) = (model.game().rule(), model.game().size());
    writeln!(
        io::stdout(),
        "{rule}, {size}. Black (X): {black}. White (O): {white}.\n{ACTIONS_HELP}"
    )?;
    let mut shown = None;
    show(&mut model, &mut shown)?;
    while !model.has_quit {
        if model.is_thinking() {
            model.tick(TICK);
        } else if model.humans().is_empty() && model.question.is_none() {
            break;
        } else {
            match lines.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => model.tick(Duration::ZERO),
                Ok(line) if line.is_empty() => {}
                Ok(line) => {
                    match line.parse() {
                        Ok(Action::Help) => model.news.extend([rule_help(rule), ACTIONS_HELP].map(String::from)),
                        Ok(action) => model.act(action),
                        Err(error) => model.news.push(error),
                    }
                    if !model.has_quit && !model.is_thinking() {
                        show(&mut model, &mut shown)?;
                    }
                }
            }
        }
        if !model.news.is_empty() {
            show(&mut model, &mut shown)?;
        }
    }
    // The last line gives the result, and without questions it already has.
    match model.outcome() {
        Some(outcome) if model.setup.asks => writeln!(io::stdout(), "{outcome}")?,
        Some(_) => {}
        None => writeln!(io::stdout(), "Game unfinished")?,
    }
    Ok(())
}

/// Prints the news, the board if it differs from the one last `shown`, and what is awaited.
fn show(model: &mut Model, shown: &mut Option<Game>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    model.news.drain(..).try_for_each(|line| writeln!(out, "{line}"))?;
    if shown.as_ref() != Some(model.game()) {
        writeln!(
            out,
            "{}",
            Diagram::new(shown.insert(model.game().clone())).rows(model.setup.rows)
        )?;
        opening_name(model.game())
            .filter(|_| model.game().moves().len() == 3)
            .iter()
            .try_for_each(|name| writeln!(out, "{name}"))?;
    }
    let mover = model.game().mover();
    if let Some(outcome) = model.outcome() {
        writeln!(out, "{outcome}")?;
    } else if let Some(opening) = model.opening.as_ref().filter(|_| !model.is_thinking()) {
        writeln!(out, "{opening}")?;
    } else if model.question.is_none() && !model.is_thinking() {
        let clocks = model.time_left(mover).into_iter().zip(["move", "game"]);
        let clocks: Vec<_> = clocks
            .filter_map(|(left, span)| Some(format!(", {} left for the {span}", clock_text(left?))))
            .collect();
        writeln!(out, "{mover} to move{}", clocks.concat())?;
    }
    model.question.map_or(Ok(()), |question| writeln!(out, "{question}"))
}
