//! Drilling on a full screen: what is drawn, and what keys and clicks mean.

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
use fivefold::drill::Status;
use fivefold::text::printable;

const BUTTONS: [Button; 5] = [
    (KeyCode::F(1), "help"),
    (KeyCode::F(2), "answer"),
    (KeyCode::F(3), "notes"),
    (KeyCode::F(4), "all"),
    (KeyCode::F(5), "quit"),
];
const HELP: &str = "\
Play the book's move. Click a point, or move the marker and press Enter, or type h8 and Enter. A mirror image is right too, and so is a move that transposes into the book.

After any other move, the right ones are marked with ! and you play one of them. That position comes back after a minute, and then sooner than the others. Each answer is saved at once.

F2, answer: shows the right moves, which counts as a miss
F3: shows comments that are too long for the panel
F4, all: asks every position, also those that are not due
Enter or a click after the end: the next line
F5, Esc, quit";

struct Screen<'a> {
    session: &'a mut Session,
    rows: Rows,
    input: BoardInput,
    /// What covers the board while the input shows help.
    page: String,
}

pub fn run(session: &mut Session, rows: Rows) -> Result<()> {
    let mut window = Window::open()?;
    let mut screen = Screen {
        input: BoardInput::new(session.drill.game().size()),
        session,
        rows,
        page: String::new(),
    };
    while !screen.session.has_quit && !window.is_interrupted() {
        if let Some((area, event)) = window.exchange(|frame| screen.draw(frame))
            && let Err(error) = screen.handle(&event, area)
        {
            screen.session.complaint = Some(format!("{error:#}"));
        }
    }
    Ok(())
}

impl Screen<'_> {
    fn handle(&mut self, event: &Event, area: Rect) -> Result<()> {
        let layout = Layout::new(area, self.session.drill.game().size(), self.rows);
        let Some(input) = self.input.read(event, layout.as_ref(), &BUTTONS, ">?") else {
            return Ok(());
        };
        let command = match input {
            Input::Line(line) => line.parse()?,
            Input::Click | Input::Key(KeyCode::Enter) => match self.session.drill.status() {
                Status::LineDone | Status::Finished => Command::Next,
                Status::Asking | Status::Stopped(_) => Command::Play(self.input.marker),
            },
            Input::Key(KeyCode::F(1) | KeyCode::Char('?')) => Command::Help,
            Input::Key(KeyCode::F(2)) => Command::Answer,
            Input::Key(KeyCode::F(3)) => {
                self.page = self.session.comments().join("\n");
                self.input.shows_help = !self.page.is_empty();
                return Ok(());
            }
            Input::Key(KeyCode::F(4)) => Command::All,
            Input::Key(KeyCode::Char('>')) => Command::Next,
            Input::Key(KeyCode::F(5) | KeyCode::Esc | KeyCode::Pause) | Input::Abort => Command::Quit,
            _ => return Ok(()),
        };
        if command == Command::Help {
            self.page = HELP.into();
            self.input.shows_help = true;
        } else {
            self.session.obey(command)?;
        }
        let size = self.session.drill.game().size();
        if !size.contains(self.input.marker) {
            self.input.marker = size.centre();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let drill = &self.session.drill;
        let Some(layout) = Layout::fit(frame, drill.game().size(), self.rows) else {
            return;
        };
        if self.input.shows_help {
            return draw_help(frame, &self.page);
        }
        let mut texts: Vec<_> = drill.answers().iter().map(|found| (found.point, "!".into())).collect();
        if let Status::Stopped(Some(point)) = drill.status() {
            texts.push((point, "?".into()));
        }
        let board = BoardView {
            game: drill.game(),
            marker: Some(self.input.marker),
            texts,
            shows_numbers: false,
        };
        board.draw(frame, &layout);
        frame.render_widget(Paragraph::new(self.panel()).wrap(Wrap { trim: true }), layout.panel);
        let prompt = self.input.line(">", layout.footer.width);
        let footer = vec![self.session.summary().into(), prompt, button_row(&BUTTONS)];
        frame.render_widget(Paragraph::new(footer), layout.footer);
    }

    fn panel(&self) -> Vec<Line<'static>> {
        let session = &*self.session;
        let game = session.drill.game();
        let mut lines = vec![
            Line::from(format!("Drill as {}", session.side)).bold(),
            format!("{} {}, move {}", game.rule(), game.size(), game.stones().len() + 1).into(),
            Line::default(),
        ];
        let status = session.drill.status();
        if let Some(notice) = session.notice() {
            let notice = Line::from(notice).bold();
            lines.push(if matches!(status, Status::Stopped(_)) {
                notice.red()
            } else {
                notice.green()
            });
        }
        lines.extend(
            session
                .complaint
                .as_deref()
                .map(|text| Line::from(printable(text)).red()),
        );
        lines.extend(match status {
            Status::Asking => Some("Your move.".into()),
            Status::Stopped(_) => None,
            Status::LineDone => Some("The line is done. Enter goes on.".into()),
            Status::Finished => Some("F4 asks every position all the same.".into()),
        });
        lines.push(Line::default());
        lines.extend(session.comments().into_iter().map(|line| Line::from(line).italic()));
        lines
    }
}
