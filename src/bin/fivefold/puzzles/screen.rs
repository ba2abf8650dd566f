//! Solving on a full screen: what is drawn, and what keys and clicks mean.

use std::time::Duration;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::session::{Command, Session};
use crate::board::BoardView;
use crate::window::{Layout, Window, button_row, draw_help};
use fivefold::Point;
use fivefold::diagram::Rows;
use fivefold::puzzles::Status;
use fivefold::text::printable;

/// In the order of their function keys.
const BUTTONS: [(Command, &str); 6] = [
    (Command::Help, "F1 help"),
    (Command::Hint, "F2 hint"),
    (Command::Retry, "F3 retry"),
    (Command::Answer, "F4 answer"),
    (Command::Next, "F5 next"),
    (Command::Quit, "F6 quit"),
];
const LONGEST_ENTRY: usize = 12;
/// Most jobs are over within this, so that several can be done between two frames.
const PATIENCE: Duration = Duration::from_millis(5);
const JOBS_A_FRAME: usize = 8;
const HELP: &str = "\
Win by force. Click a point, or move the marker and press Enter, or type h8 and Enter. Any move that still wins is right, and the engine then defends as stubbornly as it can. Play on to the five.

A wrong move is shown with its refutation, in numbers. Enter, a click or F3 takes it back. Only the first try counts.

F2, hint: marks a winning move
F3, retry: takes back a wrong move, or else starts again
F4, answer: plays the win out
F5, >, next, or Enter after the end: the next puzzle
<, previous, go N: another puzzle
F6, Esc, quit";

struct Screen<'a> {
    session: &'a mut Session,
    rows: Rows,
    marker: Point,
    entry: String,
    shows_help: bool,
}

pub fn run(session: &mut Session, rows: Rows) -> Result<()> {
    let mut window = Window::open()?;
    let mut screen = Screen {
        marker: session.puzzle().game().size().centre(),
        session,
        rows,
        entry: String::new(),
        shows_help: false,
    };
    while !screen.session.has_quit && !window.is_interrupted() {
        for _ in 0..JOBS_A_FRAME {
            screen.session.tick(PATIENCE)?;
        }
        if let Some((area, event)) = window.exchange(|frame| screen.draw(frame))
            && let Err(error) = screen.handle(&event, area)
        {
            screen.session.notice = error.to_string();
        }
    }
    Ok(())
}

impl Screen<'_> {
    fn handle(&mut self, event: &Event, area: Rect) -> Result<()> {
        let size = self.session.puzzle().game().size();
        let command = match (event, Layout::new(area, size, self.rows)) {
            (Event::Key(key), _) if key.code == KeyCode::Pause => Some(Command::Quit),
            (Event::Key(key), None) => (key.code == KeyCode::Char('q')).then_some(Command::Quit),
            (Event::Key(_), _) if self.shows_help => {
                self.shows_help = false;
                None
            }
            (Event::Key(key), Some(layout)) => self.press(key.code, &layout)?,
            (Event::Mouse(mouse), Some(layout)) => self.click(*mouse, &layout),
            _ => None,
        };
        match command {
            Some(Command::Help) => self.shows_help = true,
            Some(command) => self.session.obey(command)?,
            None => {}
        }
        let size = self.session.puzzle().game().size();
        if !size.contains(self.marker) {
            self.marker = size.centre();
        }
        Ok(())
    }

    fn press(&mut self, key: KeyCode, layout: &Layout) -> Result<Option<Command>> {
        self.marker = layout.moved(self.marker, key);
        let has_typed = !self.entry.is_empty();
        match key {
            KeyCode::F(number @ 1..=6) => return Ok(Some(BUTTONS[usize::from(number) - 1].0)),
            KeyCode::Enter if has_typed => return std::mem::take(&mut self.entry).parse().map(Some),
            KeyCode::Enter if self.session.is_done() => return Ok(Some(Command::Next)),
            KeyCode::Enter => return Ok(Some(self.choose_marker())),
            KeyCode::Esc if has_typed => self.entry.clear(),
            KeyCode::Esc => return Ok(Some(Command::Quit)),
            KeyCode::Char(sign @ ('<' | '>' | '?')) if !has_typed => return sign.to_string().parse().map(Some),
            KeyCode::Char(typed) if self.entry.len() < LONGEST_ENTRY => self.entry.push(typed),
            KeyCode::Backspace => drop(self.entry.pop()),
            _ => {}
        }
        if let Ok(point) = self.entry.parse()
            && layout.size.contains(point)
        {
            self.marker = point;
        }
        Ok(None)
    }

    fn click(&mut self, mouse: MouseEvent, layout: &Layout) -> Option<Command> {
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left);
        if self.shows_help {
            self.shows_help = !is_click;
            return None;
        }
        let place = Position::new(mouse.column, mouse.row);
        let point = layout.point_at(place);
        self.marker = point.unwrap_or(self.marker);
        match point {
            _ if !is_click => None,
            Some(_) => Some(self.choose_marker()),
            None => layout.button_at(place, &BUTTONS),
        }
    }

    /// While a refutation is on the board, choosing a point only clears that away.
    fn choose_marker(&self) -> Command {
        match self.session.attempt.status() {
            Status::Failed => Command::Retry,
            _ => Command::Play(self.marker),
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let session = &*self.session;
        let game = session.shown();
        let Some(layout) = Layout::fit(frame, game.size(), self.rows) else {
            return;
        };
        if self.shows_help {
            return draw_help(frame, HELP);
        }
        let status = session.attempt.status();
        let board = BoardView {
            game: &game,
            marker: Some(self.marker),
            texts: session.hint.map(|point| (point, "!".into())).into_iter().collect(),
            shows_numbers: session.shows_answer || status == Status::Failed,
        };
        board.draw(frame, &layout);
        frame.render_widget(Paragraph::new(self.panel()).wrap(Wrap { trim: true }), layout.panel);
        let prompt = Line::from(format!("> {}", printable(&self.entry))).bold();
        let footer = vec![session.summary().into(), prompt, button_row(&BUTTONS)];
        frame.render_widget(Paragraph::new(footer), layout.footer);
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let session = &*self.session;
        let puzzle = session.puzzle();
        let notice = Line::from(printable(&session.notice)).bold();
        let (notice, advice) = match session.attempt.status() {
            Status::Thinking => (notice, "Thinking..."),
            Status::Failed => (notice.red(), "Enter takes it back."),
            Status::Solved => (notice.green(), "Enter goes on."),
            _ if session.shows_answer => (notice, "Enter goes on."),
            _ => (notice, "Your move."),
        };
        let mut lines = vec![
            session.heading().into(),
            Line::from(puzzle.to_string()).bold(),
            format!("{} {}", puzzle.game().rule(), puzzle.game().size()).into(),
            Line::default(),
        ];
        if !session.notice.is_empty() {
            lines.push(notice);
        }
        lines.push(advice.into());
        lines.push(Line::default());
        let story = session.story();
        for line in story.iter().map(String::as_str).chain(puzzle.comment().lines()) {
            lines.push(Line::from(printable(line)).italic());
        }
        lines
    }
}
