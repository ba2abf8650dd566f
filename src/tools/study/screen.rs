//! The study board on the screen, and what keys and clicks mean.

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::desk::Desk;
use crate::database::{Database, Placement};
use crate::rules::{Rows, opening_name};
use crate::text::printable;
use crate::tools::board::BoardView;
use crate::tools::window::{Layout, Window, button_row, draw_help};
use crate::tools::words::names;
use crate::{Point, Pv};

/// In the order of their function keys, each with the command that it stands for.
const BUTTONS: [(&str, &str); 6] = [
    ("help", "F1 help"),
    ("solve", "F2 solve"),
    ("defend", "F3 defend"),
    ("numbers", "F4 numbers"),
    ("save", "F5 save"),
    ("quit", "F6 quit"),
];
const KEYS: [(KeyCode, &str); 8] = [
    (KeyCode::PageUp, "back"),
    (KeyCode::PageDown, "on"),
    (KeyCode::Home, "start"),
    (KeyCode::End, "end"),
    (KeyCode::Tab, "other"),
    (KeyCode::Delete, "delete"),
    (KeyCode::Esc, "quit"),
    (KeyCode::Pause, "quit"),
];
const LONGEST_ENTRY: usize = 8_000;
const HELP: &str = "\
Click a point, or move the marker and press Enter, to play it or to follow its variation. Type or paste moves to add them; -- passes.

Page Up, Page Down, the wheel: back, on. Home, End: start, end. Tab: the other variation. Delete: this move and all after it.

comment TEXT (\\n breaks a line), label TEXT (on the marker), promote
black, white, clear (on the marker, or on the points after it), mover
turn, mirror, analyse (on or off), solve, defend, numbers, save [FILE], quit

On the board: board texts, letters for the variations, the database's verdicts, and chances in percent.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Board,
    Help,
    /// Asks whether to leave without saving.
    Leaving,
    Gone,
}

struct Screen {
    desk: Desk,
    database: Option<Database>,
    rows: Rows,
    mode: Mode,
    entry: String,
    shows_numbers: bool,
}

pub fn run(desk: Desk, database: Option<Database>, rows: Rows) -> Result<()> {
    let (mut window, mut screen) = (
        Window::open()?,
        Screen {
            desk,
            database,
            rows,
            mode: Mode::Board,
            entry: String::new(),
            shows_numbers: false,
        },
    );
    while screen.mode != Mode::Gone && !window.is_interrupted() {
        screen.desk.listen();
        if let Some((area, event)) = window.show(|frame| screen.draw(frame))? {
            screen.handle(&event, Layout::new(area, screen.desk.tree.size, rows));
        }
    }
    Ok(())
}

impl Screen {
    fn handle(&mut self, event: &Event, layout: Option<Layout>) {
        let command = match (event, self.mode, layout) {
            (Event::Key(key), Mode::Leaving, layout) => {
                self.mode = if key.code == KeyCode::Char(if layout.is_some() { 'y' } else { 'q' }) {
                    Mode::Gone
                } else {
                    Mode::Board
                };
                None
            }
            (Event::Key(_), Mode::Help, _) => {
                self.mode = Mode::Board;
                None
            }
            (Event::Key(key), _, None) => {
                matches!(key.code, KeyCode::Char('q') | KeyCode::Pause).then(|| "quit".into())
            }
            (Event::Key(key), _, Some(layout)) => self.press(key.code, &layout),
            (Event::Mouse(mouse), Mode::Board, Some(layout)) => {
                let place = Position::new(mouse.column, mouse.row);
                self.desk.marker = layout.point_at(place).unwrap_or(self.desk.marker);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => {
                        layout.point_at(place).map(|_| "").or(layout.button_at(place, &BUTTONS))
                    }
                    MouseEventKind::ScrollUp => Some("back"),
                    MouseEventKind::ScrollDown => Some("on"),
                    _ => None,
                }
                .map(String::from)
            }
            _ => None,
        };
        let Some(command) = command else { return };
        self.desk.notice.clear();
        match command.trim() {
            "help" | "?" => self.mode = Mode::Help,
            "numbers" => self.shows_numbers ^= true,
            "quit" => {
                self.mode = if self.desk.has_changes {
                    Mode::Leaving
                } else {
                    Mode::Gone
                }
            }
            line => self
                .desk
                .command(line)
                .unwrap_or_else(|error| self.desk.notice = format!("{error:#}")),
        }
    }

    /// The command that a key completes.
    fn press(&mut self, key: KeyCode, layout: &Layout) -> Option<String> {
        self.desk.marker = layout.moved(self.desk.marker, key);
        match key {
            KeyCode::Enter => return Some(std::mem::take(&mut self.entry)),
            KeyCode::F(number) => return Some(BUTTONS.get(usize::from(number).checked_sub(1)?)?.0.into()),
            KeyCode::Esc if !self.entry.is_empty() => self.entry.clear(),
            KeyCode::Backspace => drop(self.entry.pop()),
            KeyCode::Char(typed) if self.entry.len() < LONGEST_ENTRY => self.entry.push(typed),
            _ => return KEYS.iter().find(|known| known.0 == key).map(|known| known.1.into()),
        }
        None
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(layout) = Layout::fit(frame, self.desk.tree.size, self.rows) else {
            return;
        };
        if self.mode == Mode::Help {
            return draw_help(frame, HELP);
        }
        BoardView {
            game: &self.desk.game,
            marker: Some(self.desk.marker),
            texts: self.texts(),
            shows_numbers: self.shows_numbers,
        }
        .draw(frame, &layout);
        frame.render_widget(
            Paragraph::new(self.panel(layout.panel.width.into())).wrap(Wrap { trim: false }),
            layout.panel,
        );
        let hidden = self
            .entry
            .chars()
            .count()
            .saturating_sub(usize::from(layout.footer.width) - 4);
        let prompt = if self.mode == Mode::Leaving {
            "Leave without saving? (y/n)".into()
        } else {
            format!("> {}", self.entry.chars().skip(hidden).collect::<String>())
        };
        frame.render_widget(
            Paragraph::new(vec![
                Line::from(printable(&self.desk.notice)),
                Line::from(printable(&prompt)).bold(),
                button_row(&BUTTONS),
            ]),
            layout.footer,
        );
    }

    fn variations(&self) -> impl Iterator<Item = (char, Point)> {
        ('a'..='z').zip(
            self.desk
                .tree
                .children(self.desk.at)
                .filter_map(|id| self.desk.tree.node(id).step().point()),
        )
    }

    fn texts(&self) -> Vec<(Point, String)> {
        let Desk {
            tree, at, report, game, ..
        } = &self.desk;
        let mut texts: Vec<_> = tree
            .node(*at)
            .labels()
            .map(|(point, text)| (point, text.to_owned()))
            .collect();
        texts.extend(self.variations().map(|(letter, point)| (point, letter.into())));
        if let Some((database, position)) = self.database.as_ref().zip(Placement::of(game)) {
            texts.extend(database.labels(&position));
            texts.extend(
                position
                    .children()
                    .filter_map(|(point, child)| Some((point, database.verdict(&child)?.tag())))
                    .filter(|text| !text.1.is_empty()),
            );
        }
        texts.extend(report.iter().flat_map(|report| &report.lines).map(|line| {
            (
                line.moves[0],
                format!("{:.0}%", (100.0 * line.score.win_chance()).min(99.0)),
            )
        }));
        texts
    }

    fn panel(&self, width: usize) -> Vec<Line<'static>> {
        let Desk {
            tree,
            at,
            report,
            game,
            has_changes,
            ..
        } = &self.desk;
        let state = game
            .outcome()
            .map_or_else(|| format!("{} to move", game.mover()), |outcome| outcome.to_string());
        let mut lines = vec![
            Line::from(format!(
                "{} {}{}",
                game.rule(),
                game.size(),
                if *has_changes { ", not saved" } else { "" }
            )),
            Line::from(format!("Move {}: {state}", game.moves().len())).bold(),
        ];
        lines.extend(opening_name(game).map(Line::from));
        lines.push(Line::from(
            report
                .as_ref()
                .map(|report| format!("Depth {}", report.depth))
                .unwrap_or_default(),
        ));
        for Pv { score, moves } in report.iter().flat_map(|report| &report.lines) {
            let chance = if score.is_forced() {
                score.to_string()
            } else {
                format!("{:.0}%", 100.0 * score.win_chance())
            };
            lines.push(Line::from(format!(
                "{chance:>4} {}",
                names(moves.iter().take((width - 4) / 4)).join(" ")
            )));
        }
        lines.extend([
            Line::default(),
            Line::from(
                self.variations()
                    .map(|(letter, point)| format!("{letter}:{point}"))
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
        ]);
        let stored = self
            .database
            .as_ref()
            .zip(Placement::of(game))
            .map(|(database, position)| database.comment(&position))
            .unwrap_or_default();
        lines.extend(
            tree.node(*at)
                .comment()
                .trim()
                .lines()
                .chain(stored.lines())
                .take(40)
                .map(|line| Line::from(printable(line)).italic()),
        );
        lines
    }
}
