//! The full-screen game: the terminal, and what keys and clicks mean.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::KeyCode;

use super::command::Command;
use super::session::Session;
use super::view::{View, buttons};
use crate::input::Input;
use crate::window::{Layout, Window};
use fivefold::diagram::Diagram;

/// How long each move stays when two engines play.
const WATCHING_PACE: Duration = Duration::from_millis(400);

pub fn run(session: &mut Session) -> Result<()> {
    let mut window = Window::open()?;
    let mut view = View::new(session.game().size());
    let is_paced = !session.has_humans() && session.time_left(session.actor()).least().is_none();
    let mut last_tick = Instant::now();
    while !session.has_quit && !window.is_interrupted() {
        if !is_paced || last_tick.elapsed() >= WATCHING_PACE {
            session.tick(Duration::ZERO);
            last_tick = Instant::now();
        }
        view.take_news(session);
        if let Some((area, event)) = window.exchange(|frame| view.draw(frame, session)) {
            let layout = Layout::new(area, session.game().size(), session.manner.rows);
            let is_asked = session.question.is_some();
            let shortcuts = if is_asked { "#? yYnN" } else { "#? " };
            match view.input.read(&event, layout.as_ref(), buttons(session), shortcuts) {
                Some(Input::Abort | Input::Key(KeyCode::Pause)) => break,
                Some(input) => handle(input, session, &mut view),
                None => {}
            }
        }
    }
    drop(window);
    let mut out = io::stdout();
    writeln!(out, "{}", Diagram::new(session.game()).rows(session.manner.rows))?;
    match session.outcome() {
        Some(outcome) => writeln!(out, "{outcome}")?,
        None => writeln!(out, "Game unfinished")?,
    }
    Ok(())
}

fn handle(input: Input, session: &mut Session, view: &mut View) {
    let is_asked = session.question.is_some();
    let command = match input {
        Input::Key(KeyCode::Enter | KeyCode::Char(' ')) if session.lesson.is_some() => Command::Review,
        Input::Click | Input::Key(KeyCode::Enter | KeyCode::Char(' ')) if !is_asked => {
            Command::Do(view.input.marker.into())
        }
        Input::Line(line) => match line.trim().parse() {
            Ok(command) => command,
            Err(error) => {
                view.notice = error;
                return;
            }
        },
        Input::Key(key) => match key {
            KeyCode::Char('y' | 'Y') => Command::Yes,
            KeyCode::Char('n' | 'N') | KeyCode::Esc if is_asked => Command::No,
            KeyCode::F(1) | KeyCode::Char('?') => Command::Help,
            KeyCode::F(2) => Command::Hint,
            KeyCode::F(3) => Command::Undo,
            KeyCode::F(4) => Command::Restart,
            KeyCode::F(5) => Command::Resign,
            KeyCode::F(6) | KeyCode::Esc => Command::Quit,
            KeyCode::F(7) => Command::Why,
            KeyCode::F(8) => Command::Review,
            KeyCode::Char('#') => {
                view.shows_numbers ^= true;
                return;
            }
            _ => return,
        },
        _ => return,
    };
    if command == Command::Help {
        view.input.shows_help = true;
    } else {
        // The summary of a review stays while its mistakes are shown.
        if command != Command::Review || session.lesson.is_none() {
            view.notice.clear();
        }
        session.obey(command);
    }
}
