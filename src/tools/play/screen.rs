//! The full-screen game: the terminal, and what keys and clicks mean.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::action::Action;
use super::model::Model;
use super::view::{BUTTONS, View, buttons};
use crate::rules::Diagram;
use crate::tools::window::{Layout, Window};

/// How long each move stays when two engines play.
const WATCHING_PACE: Duration = Duration::from_millis(400);
const LONGEST_ENTRY: usize = 12;

pub fn run(mut model: Model) -> Result<()> {
    let (mut window, mut view) = (Window::open()?, View::new(model.game().size()));
    let is_paced = model.humans().is_empty() && model.time_left(model.game().mover()) == [None; 2];
    let mut last_tick = Instant::now();
    while !model.has_quit && !window.is_interrupted() {
        if !is_paced || last_tick.elapsed() >= WATCHING_PACE {
            model.tick(Duration::ZERO);
            last_tick = Instant::now();
        }
        if !model.news.is_empty() {
            view.notice = std::mem::take(&mut model.news).join(". ");
        }
        if let Some((area, event)) = window.show(|frame| view.draw(frame, &model))? {
            handle(&event, &mut model, &mut view, area);
        }
    }
    drop(window);
    let result = model
        .outcome()
        .map_or("Game unfinished".into(), |outcome| outcome.to_string());
    Ok(writeln!(
        io::stdout(),
        "{}\n{result}",
        Diagram::new(model.game()).rows(model.setup.rows)
    )?)
}

fn handle(event: &Event, model: &mut Model, view: &mut View, area: Rect) {
    let layout = Layout::new(area, model.game().size(), model.setup.rows);
    let action = match *event {
        Event::Key(key) if key.code == KeyCode::Pause => {
            model.has_quit = true;
            None
        }
        // Nothing can be seen in a window that is too small, so nothing but leaving is done there.
        Event::Key(key) if layout.is_none() => {
            model.has_quit = key.code == KeyCode::Char('q');
            None
        }
        Event::Key(_) if std::mem::take(&mut view.shows_help) => None,
        Event::Key(key) => layout.and_then(|layout| key_action(key.code, &layout, model, view)),
        Event::Mouse(mouse) => layout.and_then(|layout| {
            let (place, is_click) = (
                Position::new(mouse.column, mouse.row),
                mouse.kind == MouseEventKind::Down(MouseButton::Left),
            );
            if view.shows_help {
                view.shows_help = !is_click;
                return None;
            }
            let point = layout.point_at(place);
            view.marker = point.unwrap_or(view.marker);
            let on_board = point.filter(|_| model.question.is_none()).map(Action::Place);
            on_board
                .or(layout.button_at(place, buttons(model.question.is_some())))
                .filter(|_| is_click)
        }),
        _ => None,
    };
    match action {
        Some(Action::Help) => view.shows_help = true,
        Some(action) => {
            view.notice.clear();
            model.act(action);
        }
        None => {}
    }
}

fn key_action(key: KeyCode, layout: &Layout, model: &Model, view: &mut View) -> Option<Action> {
    let is_asked = model.question.is_some() && view.entry.is_empty();
    view.marker = layout.moved(view.marker, key);
    match key {
        KeyCode::Char('#') => view.shows_numbers ^= true,
        KeyCode::F(number) => {
            return BUTTONS
                .get(usize::from(number).checked_sub(1)?)
                .map(|&(action, _)| action);
        }
        KeyCode::Char('?') => return Some(Action::Help),
        KeyCode::Char('y' | 'Y') if is_asked => return Some(Action::Yes),
        KeyCode::Char('n' | 'N') | KeyCode::Esc if is_asked => return Some(Action::No),
        KeyCode::Enter | KeyCode::Char(' ') if view.entry.is_empty() => {
            return (!is_asked).then_some(Action::Place(view.marker));
        }
        KeyCode::Enter => {
            return std::mem::take(&mut view.entry)
                .parse()
                .map_err(|error| view.notice = error)
                .ok();
        }
        KeyCode::Esc if view.entry.is_empty() => return Some(Action::Quit),
        KeyCode::Esc => view.entry.clear(),
        KeyCode::Backspace => drop(view.entry.pop()),
        KeyCode::Char(typed) if view.entry.len() < LONGEST_ENTRY && typed.is_ascii_graphic() => view.entry.push(typed),
        _ => {}
    }
    view.marker = view
        .entry
        .parse()
        .ok()
        .filter(|&point| model.game().size().contains(point))
        .unwrap_or(view.marker);
    None
}
