//! The full-screen game: the terminal, and what keys and clicks mean.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use anyhow::Result;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::crossterm::execute;
use ratatui::layout::{Position, Rect};

use super::action::Action;
use super::model::Model;
use super::view::{BUTTONS, Layout, View};
use crate::rules::Diagram;
use crate::tools::interrupt;

/// How often the clocks are redrawn, and how long each move stays when two engines play.
const FRAME: Duration = Duration::from_millis(30);
const WATCHING_PACE: Duration = Duration::from_millis(400);
const LONGEST_ENTRY: usize = 12;

/// Puts the terminal back when dropped, also on an error or a panic.
struct Restorer;

impl Drop for Restorer {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = ratatui::try_restore();
    }
}

pub fn run(mut model: Model) -> Result<()> {
    let interrupted = interrupt::watch()?;
    let restorer = Restorer;
    let mut terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    // Reading never returns once the terminal has hung up, so it gets a thread that can be left behind.
    let (sender, events) = sync_channel(0);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    let mut view = View::new(model.game().size());
    let is_paced = model.humans().is_empty() && model.time_left(model.game().mover()) == [None; 2];
    let mut last_tick = Instant::now();
    while !model.has_quit && !interrupted.load(Ordering::Relaxed) {
        if !is_paced || last_tick.elapsed() >= WATCHING_PACE {
            model.tick(Duration::ZERO);
            last_tick = Instant::now();
        }
        if !model.news.is_empty() {
            view.notice = std::mem::take(&mut model.news).join(". ");
        }
        let area = terminal.draw(|frame| view.draw(frame, &model))?.area;
        if let Ok(event) = events.recv_timeout(FRAME) {
            handle(&event?, &mut model, &mut view, area);
        }
    }
    drop((terminal, restorer));
    let result = model.outcome().map_or("Game unfinished".into(), |outcome| outcome.to_string());
    Ok(writeln!(io::stdout(), "{}\n{result}", Diagram::new(model.game()).rows(model.setup.rows))?)
}

fn handle(event: &Event, model: &mut Model, view: &mut View, area: Rect) {
    let layout = Layout::new(area, model.game().size());
    let action = match *event {
        Event::Key(key) if key.kind == KeyEventKind::Release => None,
        Event::Key(KeyEvent { code: KeyCode::Char('c'), modifiers: KeyModifiers::CONTROL, .. }) => {
            model.has_quit = true;
            None
        }
        // Nothing can be seen in a window that is too small, so nothing but leaving is done there.
        Event::Key(key) if layout.is_none() => {
            model.has_quit = key.code == KeyCode::Char('q');
            None
        }
        Event::Key(_) if std::mem::take(&mut view.shows_help) => None,
        Event::Key(key) => key_action(key.code, model, view),
        Event::Mouse(mouse) => layout.and_then(|layout| {
            let (place, is_click) =
                (Position::new(mouse.column, mouse.row), mouse.kind == MouseEventKind::Down(MouseButton::Left));
            if view.shows_help {
                view.shows_help = !is_click;
                return None;
            }
            let point = layout.point_at(place).map(|place| model.setup.rows.turn(model.game().size(), place));
            view.marker = point.unwrap_or(view.marker);
            let on_board = point.filter(|_| model.question.is_none()).map(Action::Place);
            on_board.or(layout.button_at(place, model.question.is_some())).filter(|_| is_click)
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

fn key_action(key: KeyCode, model: &Model, view: &mut View) -> Option<Action> {
    let is_asked = model.question.is_some() && view.entry.is_empty();
    let (size, rows) = (model.game().size(), model.setup.rows);
    let mut step = |dx, dy| {
        view.marker =
            size.offset(rows.turn(size, view.marker), dx, dy).map_or(view.marker, |place| rows.turn(size, place));
    };
    match key {
        KeyCode::Left => step(-1, 0),
        KeyCode::Right => step(1, 0),
        KeyCode::Up => step(0, -1),
        KeyCode::Down => step(0, 1),
        KeyCode::F(number) => return BUTTONS.get(usize::from(number).checked_sub(1)?).map(|&(action, _)| action),
        KeyCode::Char('?') => return Some(Action::Help),
        KeyCode::Char('y' | 'Y') if is_asked => return Some(Action::Yes),
        KeyCode::Char('n' | 'N') | KeyCode::Esc if is_asked => return Some(Action::No),
        KeyCode::Enter | KeyCode::Char(' ') if view.entry.is_empty() => {
            return (!is_asked).then_some(Action::Place(view.marker));
        }
        KeyCode::Enter => return std::mem::take(&mut view.entry).parse().map_err(|error| view.notice = error).ok(),
        KeyCode::Esc if view.entry.is_empty() => return Some(Action::Quit),
        KeyCode::Esc => view.entry.clear(),
        KeyCode::Backspace => drop(view.entry.pop()),
        KeyCode::Char(typed) if view.entry.len() < LONGEST_ENTRY && typed.is_ascii_graphic() => view.entry.push(typed),
        _ => {}
    }
    view.marker = view.entry.parse().ok().filter(|&point| model.game().size().contains(point)).unwrap_or(view.marker);
    None
}
