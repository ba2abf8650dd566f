//! What keys and clicks mean, and the questions that the study asks.

use anyhow::{Context, Result, ensure};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::commands::{Ending, Session, split};
use super::games::GameList;
use super::recovery::Backup;
use super::view::{BUTTONS, View};
use super::work::Work;
use crate::window::{Layout, Window, draw_help};
use fivefold::diagram::Rows;
use fivefold::explore::Hit;
use fivefold::files::{FileError, FileErrorKind, unused_sibling};
use fivefold::records::Format;

const KEYS: [(KeyCode, &str); 12] = [
    (KeyCode::PageUp, "back"),
    (KeyCode::PageDown, "on"),
    (KeyCode::Home, "start"),
    (KeyCode::End, "end"),
    (KeyCode::Tab, "other"),
    (KeyCode::Delete, "delete"),
    (KeyCode::F(7), "undo"),
    (KeyCode::F(8), "redo"),
    (KeyCode::F(9), "games"),
    (KeyCode::F(10), "explore"),
    (KeyCode::Esc, "quit"),
    (KeyCode::Pause, "quit"),
];
const LONGEST_ENTRY: usize = 8_000;
const HELP: &str = "\
Click a point, or move the marker and press Enter, to play it or to follow its variation. Type or paste moves to add them; -- passes.

Page Up, Page Down, the wheel: back, on. Home, End: start, end. Tab: the other variation. Delete: this move and all after it. F7, F8: undo, redo.
F9: the file's games. <, >: the previous and the next one. /: the --games that reach this position. A click in their table plays the move.

comment TEXT (\\n breaks a line), label TEXT (on the marker), promote
black, white, clear (on the marker, or on the points after it), mover
turn, mirror, analyse (on or off), lines N, solve, defend, numbers
store (analysis and proofs go to the database, or no longer), store tree
game N, save [FILE], quit

On the board: board texts, letters for the variations, the database's verdicts, and chances in percent. After a letter, W is a win for the side to move, L a loss, D a draw, and a number its chance.";

enum Mode {
    Board,
    Help,
    /// A list, and where each of its rows leads.
    Games(GameList, Vec<Destination>),
    /// Asks whether to go on from the last of these.
    Recovering(Vec<Backup>),
    /// Asks whether to give up unsaved work, for this other game or else to quit.
    Leaving(Option<Destination>),
    Gone(Ending),
}

#[derive(Clone, Copy)]
enum Destination {
    /// The game of this index in the open file.
    InFile(usize),
    Found(Hit),
}

struct Screen<'a> {
    session: &'a mut Session,
    rows: Rows,
    mode: Mode,
    entry: String,
    shows_numbers: bool,
}

pub fn run(session: &mut Session, rows: Rows) -> Result<Ending> {
    let mut window = Window::open()?;
    let mut screen = Screen {
        mode: offer(session.abandoned_backups()),
        session,
        rows,
        entry: String::new(),
        shows_numbers: false,
    };
    loop {
        if let Mode::Gone(ending) = screen.mode {
            return Ok(ending);
        }
        if window.is_interrupted() {
            return Ok(Ending::Interrupted);
        }
        screen.session.tick();
        if let Some((area, event)) = window.exchange(|frame| screen.draw(frame))
            && let Err(error) = screen.handle(&event, area)
        {
            screen.suggest_a_name(&error);
            screen.session.complain(error);
        }
    }
}

fn offer(backups: Vec<Backup>) -> Mode {
    if backups.is_empty() {
        Mode::Board
    } else {
        Mode::Recovering(backups)
    }
}

impl Screen<'_> {
    fn handle(&mut self, event: &Event, area: Rect) -> Result<()> {
        let layout = Layout::new(area, self.session.work.study().game().size(), self.rows);
        match (event, layout) {
            (Event::Key(key), Some(layout)) => self.press(key.code, &layout),
            (Event::Mouse(mouse), Some(layout)) => self.click(*mouse, &layout, area),
            // No question can be shown, so the work is kept as for an interruption.
            (Event::Key(key), None) if matches!(key.code, KeyCode::Char('q') | KeyCode::Pause) => {
                self.mode = Mode::Gone(Ending::Interrupted);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn press(&mut self, key: KeyCode, layout: &Layout) -> Result<()> {
        match (std::mem::replace(&mut self.mode, Mode::Board), key) {
            (Mode::Board, _) => self.type_key(key, layout)?,
            (Mode::Games(list, rows), KeyCode::Enter) => self.ask_for(rows.get(list.selected).copied())?,
            (Mode::Games(..), KeyCode::Esc | KeyCode::Pause | KeyCode::F(9 | 10)) => {}
            (Mode::Games(mut list, rows), _) => {
                list.press(key);
                self.mode = Mode::Games(list, rows);
            }
            (Mode::Recovering(backups), _) => self.answer_offer(backups, key)?,
            (Mode::Leaving(Some(destination)), KeyCode::Char('y')) => self.go_to(destination)?,
            (Mode::Leaving(None), KeyCode::Char('y')) => self.mode = Mode::Gone(Ending::Quit),
            _ => {}
        }
        Ok(())
    }

    fn answer_offer(&mut self, mut backups: Vec<Backup>, key: KeyCode) -> Result<()> {
        let Some(backup) = backups.pop() else { return Ok(()) };
        match key {
            KeyCode::Char('y') => return self.session.recover(backup),
            KeyCode::Char('d') => backup.delete(),
            KeyCode::Char('n') | KeyCode::Esc | KeyCode::Pause => {}
            _ => backups.push(backup),
        }
        self.mode = offer(backups);
        Ok(())
    }

    fn type_key(&mut self, key: KeyCode, layout: &Layout) -> Result<()> {
        self.session.marker = layout.moved(self.session.marker, key);
        match key {
            KeyCode::Enter => {
                let line = std::mem::take(&mut self.entry);
                self.command(&line)?;
            }
            KeyCode::F(number @ 1..=6) => self.command(BUTTONS[usize::from(number) - 1].0)?,
            KeyCode::Esc if !self.entry.is_empty() => self.entry.clear(),
            KeyCode::Backspace => {
                self.entry.pop();
            }
            KeyCode::Char('<') if self.entry.is_empty() => self.command("previous")?,
            KeyCode::Char('>') if self.entry.is_empty() => self.command("next")?,
            KeyCode::Char('/') if self.entry.is_empty() => self.command("explore")?,
            KeyCode::Char(typed) => {
                ensure!(
                    self.entry.len() < LONGEST_ENTRY,
                    "a line takes {LONGEST_ENTRY} bytes at most"
                );
                self.entry.push(typed);
            }
            _ => {
                if let Some((_, command)) = KEYS.iter().find(|known| known.0 == key) {
                    self.command(command)?;
                }
            }
        }
        Ok(())
    }

    fn click(&mut self, mouse: MouseEvent, layout: &Layout, area: Rect) -> Result<()> {
        let place = Position::new(mouse.column, mouse.row);
        let point = layout.point_at(place);
        if let (Mode::Board, Some(point)) = (&self.mode, point) {
            self.session.marker = point;
        }
        match (&mut self.mode, mouse.kind) {
            (Mode::Board, MouseEventKind::Down(MouseButton::Left)) if point.is_some() => self.command("")?,
            (Mode::Board, MouseEventKind::Down(MouseButton::Left)) => {
                if let Some(command) = layout.button_at(place, &BUTTONS) {
                    self.command(command)?;
                } else if let Some(explorer) = &self.session.explorer
                    && explorer.area(layout).contains(place)
                {
                    let point = explorer.move_at(place, layout);
                    self.command(&point.map_or("explore".into(), |point| point.to_string()))?;
                }
            }
            (Mode::Board, MouseEventKind::ScrollUp) => self.command("back")?,
            (Mode::Board, MouseEventKind::ScrollDown) => self.command("on")?,
            (Mode::Games(list, rows), MouseEventKind::Down(MouseButton::Left)) => {
                if let Some(index) = list.at_row(mouse.row, area.height) {
                    let destination = rows.get(index).copied();
                    self.mode = Mode::Board;
                    self.ask_for(destination)?;
                }
            }
            (Mode::Games(list, _), MouseEventKind::ScrollUp) => list.press(KeyCode::Up),
            (Mode::Games(list, _), MouseEventKind::ScrollDown) => list.press(KeyCode::Down),
            _ => {}
        }
        Ok(())
    }

    fn command(&mut self, line: &str) -> Result<()> {
        self.session.notice.clear();
        let (word, rest) = split(line);
        let (index, count) = self.session.place();
        match word.as_str() {
            "help" | "?" => self.mode = Mode::Help,
            "numbers" => self.shows_numbers = !self.shows_numbers,
            "games" => {
                self.mode = Mode::Games(self.session.game_list()?, (0..count).map(Destination::InFile).collect());
            }
            "explore" => {
                let explorer = self.session.explorer.as_ref();
                let explorer = explorer.context("there are no games to explore: name them with --games")?;
                ensure!(!explorer.hits().is_empty(), "none of the games reaches this position");
                let rows = explorer.hits().iter().copied().map(Destination::Found).collect();
                self.mode = Mode::Games(explorer.list(), rows);
            }
            "previous" => self.ask_for_game(index.checked_sub(1).context("this is the first game")?)?,
            "next" => {
                ensure!(index + 1 < count, "this is the last game");
                self.ask_for_game(index + 1)?;
            }
            "game" => {
                let number = rest.trim().parse::<usize>().ok().filter(|&number| number > 0);
                self.ask_for_game(number.context("type game and its number")? - 1)?;
            }
            "quit" => {
                if let Err(error) = self.session.save_database() {
                    self.mode = Mode::Leaving(None);
                    return Err(error);
                }
                self.mode = if self.session.work.has_changes() {
                    Mode::Leaving(None)
                } else {
                    Mode::Gone(Ending::Quit)
                };
            }
            _ => self.session.command(line)?,
        }
        Ok(())
    }

    fn ask_for(&mut self, destination: Option<Destination>) -> Result<()> {
        match destination {
            Some(Destination::InFile(index)) => self.ask_for_game(index)?,
            Some(_) if self.session.work.has_changes() => self.mode = Mode::Leaving(destination),
            Some(destination) => self.go_to(destination)?,
            None => {}
        }
        Ok(())
    }

    fn go_to(&mut self, destination: Destination) -> Result<()> {
        match destination {
            Destination::InFile(index) => self.session.open_game(index),
            Destination::Found(hit) => self.session.open_hit(hit),
        }
    }

    fn ask_for_game(&mut self, index: usize) -> Result<()> {
        let (current, count) = self.session.place();
        ensure!(index < count, "there is no game {}: the file holds {count}", index + 1);
        if index == current {
            return Ok(());
        }
        // A database keeps its changes from board to board.
        if matches!(self.session.work, Work::Record(_)) && self.session.work.has_changes() {
            self.mode = Mode::Leaving(Some(Destination::InFile(index)));
            return Ok(());
        }
        self.session.open_game(index)
    }

    /// When a file may not be replaced, types the command that saves beside it.
    fn suggest_a_name(&mut self, error: &anyhow::Error) {
        let Some(error) = error.downcast_ref::<FileError>().filter(|_| self.entry.is_empty()) else {
            return;
        };
        let mut path = match error.kind() {
            FileErrorKind::ChangedOnDisk | FileErrorKind::Exists | FileErrorKind::ReadOnly => error.path().into(),
            FileErrorKind::HoldsMore => error.path().with_extension(Format::Sgf.extension()),
            _ => return,
        };
        if path.exists() {
            path = unused_sibling(&path);
        }
        self.entry = format!("save {}", path.display());
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(layout) = Layout::fit(frame, self.session.work.study().game().size(), self.rows) else {
            return;
        };
        let mut view = View {
            session: self.session,
            notice: self.session.notice.clone(),
            question: None,
            entry: &self.entry,
            shows_numbers: self.shows_numbers,
        };
        match &self.mode {
            Mode::Help => return draw_help(frame, HELP),
            Mode::Games(list, _) => return list.draw(frame),
            Mode::Recovering(backups) => {
                let path = backups[backups.len() - 1].path.display();
                view.notice = format!("An earlier study left unsaved work in {path}.");
                view.question = Some("Recover it? (y: yes, n: not now, d: delete it)");
            }
            Mode::Leaving(Some(_)) => view.question = Some("Leave this game without saving? (y/n)"),
            Mode::Leaving(None) => view.question = Some("Leave without saving? (y/n)"),
            Mode::Board | Mode::Gone(_) => {}
        }
        view.draw(frame, &layout);
    }
}
