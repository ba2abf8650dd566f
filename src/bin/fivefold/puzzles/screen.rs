//! Solving on a full screen: what is drawn, and what keys and clicks mean.

use std::time::Duration;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::session::{Command, Session};
use crate::board::BoardView;
use crate::input::{BoardInput, Input};
use crate::window::{Button, Layout, Window, button_row, draw_help};
use fivefold::diagram::Rows;
use fivefold::puzzles::Status;
use fivefold::text::printable;

const BUTTONS: [Button; 6] = [
    (KeyCode::F(1), "help"),
    (KeyCode::F(2), "hint"),
    (KeyCode::F(3), "retry"),
    (KeyCode::F(4), "answer"),
    (KeyCode::F(5), "next"),
    (KeyCode::F(6), "quit"),
];
/// Most jobs are over within this, so that several can be done between two frames.
const POLL_INTERVAL: Duration = Duration::from_millis(5);
const JOBS_A_FRAME: usize = 8;
const HELP: &str = "\
Win by force. Click a point, or move the marker and press Enter, or type h8 and Enter. Any move that still wins is right, and the engine then defends as stubbornly as it can. Play on to the five. If the task is to defend, any move is right that leaves no forced win.

A wrong move is shown with its refutation, in numbers. Enter, a click or F3 takes it back. Only the first try counts.

F2, hint: marks a right move
F3, retry: takes back a wrong move, or else starts again
F4, answer: plays the solution out
F5, >, next, or Enter after the end: the next puzzle
<, previous, go N: another puzzle
F6, Esc, quit";

struct Screen<'a> {
    session: &'a mut Session,
    rows: Rows,
    input: BoardInput,
}

pub fn run(session: &mut Session, rows: Rows) -> Result<()> {
    let mut window = Window::open()?;
    let mut screen = Screen {
        input: BoardInput::new(session.puzzle().game().size()),
        session,
        rows,
    };
    while !screen.session.has_quit && !window.is_interrupted() {
        for _ in 0..JOBS_A_FRAME {
            screen.session.tick(POLL_INTERVAL)?;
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
        let layout = Layout::new(area, size, self.rows);
        let Some(input) = self.input.read(event, layout.as_ref(), &BUTTONS, "<>?") else {
            return Ok(());
        };
        let command = match input {
            Input::Line(line) => line.parse()?,
            Input::Key(KeyCode::Enter) if self.session.is_done() => Command::Next,
            // While a refutation is on the board, choosing a point only clears that away.
            Input::Click | Input::Key(KeyCode::Enter) => match self.session.attempt.status() {
                Status::Failed => Command::Retry,
                _ => Command::Play(self.input.marker),
            },
            Input::Key(KeyCode::F(1) | KeyCode::Char('?')) => Command::Help,
            Input::Key(KeyCode::F(2)) => Command::Hint,
            Input::Key(KeyCode::F(3)) => Command::Retry,
            Input::Key(KeyCode::F(4)) => Command::Answer,
            Input::Key(KeyCode::F(5) | KeyCode::Char('>')) => Command::Next,
            Input::Key(KeyCode::Char('<')) => Command::Previous,
            Input::Key(KeyCode::F(6) | KeyCode::Esc | KeyCode::Pause) | Input::Abort => Command::Quit,
            _ => return Ok(()),
        };
        match command {
            Command::Help => self.input.shows_help = true,
            command => self.session.obey(command)?,
        }
        let size = self.session.puzzle().game().size();
        if !size.contains(self.input.marker) {
            self.input.marker = size.centre();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let session = &*self.session;
        let game = session.shown();
        let Some(layout) = Layout::fit(frame, game.size(), self.rows) else {
            return;
        };
        if self.input.shows_help {
            return draw_help(frame, HELP);
        }
        let status = session.attempt.status();
        let board = BoardView {
            game: &game,
            marker: Some(self.input.marker),
            texts: session.hint.map(|point| (point, "!".into())).into_iter().collect(),
            shows_numbers: session.shows_answer || status == Status::Failed,
        };
        board.draw(frame, &layout);
        frame.render_widget(Paragraph::new(self.panel()).wrap(Wrap { trim: true }), layout.panel);
        let prompt = self.input.line(">", layout.footer.width);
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
            Status::ToPlay => (notice, "Your move."),
        };
        let mut lines = vec![
            session.heading().into(),
            Line::from(puzzle.full_task()).bold(),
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
