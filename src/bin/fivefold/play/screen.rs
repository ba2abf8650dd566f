//! The full-screen game: the terminal, and what keys and clicks mean.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::command::Command;
use super::session::Session;
use super::view::{BUTTONS, View, buttons};
use crate::window::{Layout, Window};
use fivefold::diagram::Diagram;

/// How long each move stays when two engines play.
const WATCHING_PACE: Duration = Duration::from_millis(400);
const LONGEST_ENTRY: usize = 12;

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
            if is_interruption(&event, session, area) {
                break;
            }
            handle(&event, session, &mut view, area);
        }
    }
    drop(window);
    let mut out = io::stdout();
    writeln!(out, "{}", Diagram::new(session.game()).rows(session.rows))?;
    match session.outcome() {
        Some(outcome) => writeln!(out, "{outcome}")?,
        None => writeln!(out, "Game unfinished")?,
    }
    Ok(())
}

/// Whether the key leaves without a question: Ctrl-C, or `q` in a window that is too small to show one.
fn is_interruption(event: &Event, session: &Session, area: Rect) -> bool {
    let Event::Key(key) = event else { return false };
    let is_too_small = Layout::new(area, session.game().size(), session.rows).is_none();
    key.code == KeyCode::Pause || is_too_small && key.code == KeyCode::Char('q')
}

fn handle(event: &Event, session: &mut Session, view: &mut View, area: Rect) {
    let layout = Layout::new(area, session.game().size(), session.rows);
    let command = match (event, layout) {
        (_, None) => None,
        (Event::Key(_), _) if view.shows_help => {
            view.shows_help = false;
            None
        }
        (Event::Key(key), Some(layout)) => key_command(key.code, &layout, session, view),
        (Event::Mouse(mouse), Some(layout)) => mouse_command(*mouse, &layout, session, view),
        _ => None,
    };
    match command {
        Some(Command::Help) => view.shows_help = true,
        Some(command) => {
            view.notice.clear();
            session.obey(command);
        }
        None => {}
    }
}

fn mouse_command(mouse: MouseEvent, layout: &Layout, session: &Session, view: &mut View) -> Option<Command> {
    let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
    if view.shows_help {
        view.shows_help = !is_click;
        return None;
    }
    let place = Position::new(mouse.column, mouse.row);
    let point = layout.point_at(place);
    view.marker = point.unwrap_or(view.marker);
    let is_asked = session.question.is_some();
    match point {
        _ if !is_click => None,
        Some(point) => (!is_asked).then_some(Command::Do(point.into())),
        None => layout.button_at(place, buttons(is_asked)),
    }
}

fn key_command(key: KeyCode, layout: &Layout, session: &Session, view: &mut View) -> Option<Command> {
    let is_asked = session.question.is_some() && view.entry.is_empty();
    view.marker = layout.moved(view.marker, key);
    match key {
        KeyCode::Char('#') => view.shows_numbers ^= true,
        KeyCode::F(number) => {
            let index = usize::from(number).checked_sub(1)?;
            return BUTTONS.get(index).map(|&(command, _)| command);
        }
        KeyCode::Char('?') => return Some(Command::Help),
        KeyCode::Char('y' | 'Y') if is_asked => return Some(Command::Yes),
        KeyCode::Char('n' | 'N') | KeyCode::Esc if is_asked => return Some(Command::No),
        KeyCode::Enter | KeyCode::Char(' ') if view.entry.is_empty() => {
            return (!is_asked).then_some(Command::Do(view.marker.into()));
        }
        KeyCode::Enter => match std::mem::take(&mut view.entry).parse() {
            Ok(command) => return Some(command),
            Err(error) => view.notice = error,
        },
        KeyCode::Esc if view.entry.is_empty() => return Some(Command::Quit),
        KeyCode::Esc => view.entry.clear(),
        KeyCode::Backspace => drop(view.entry.pop()),
        KeyCode::Char(typed) if view.entry.len() < LONGEST_ENTRY && typed.is_ascii_graphic() => view.entry.push(typed),
        _ => {}
    }
    if let Ok(point) = view.entry.parse()
        && session.game().size().contains(point)
    {
        view.marker = point;
    }
    None
}
