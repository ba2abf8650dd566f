//! What keys and clicks mean, and the questions that the study asks.

use anyhow::{Context, Result, bail, ensure};
use ratatui::Frame;
use ratatui::crossterm::event::{Event, KeyCode, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::command::Command;
use super::games::GameList;
use super::recovery::Backup;
use super::session::{Ending, Session};
use super::view::{BUTTONS, View};
use super::work::Work;
use crate::input::{BoardInput, Input, LONGEST_TEXT, is_click};
use crate::window::{Layout, Window, draw_help};
use fivefold::Job;
use fivefold::diagram::Rows;
use fivefold::explore::Hit;
use fivefold::files::{FileError, FileErrorKind, unused_sibling};
use fivefold::records::Format;
use fivefold::study::{Edit, Walk};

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
    input: BoardInput,
    shows_numbers: bool,
}

pub fn run(session: &mut Session, rows: Rows) -> Result<Ending> {
    let mut window = Window::open()?;
    let mut screen = Screen::new(session, rows);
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

/// The command that a key stands for.
fn command_of(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::PageUp => Command::Walk(Walk::Back),
        KeyCode::PageDown => Command::Walk(Walk::On),
        KeyCode::Home => Command::Walk(Walk::Start),
        KeyCode::End => Command::Walk(Walk::End),
        KeyCode::Tab => Command::Walk(Walk::Other),
        KeyCode::Delete => Command::Edit(Edit::Delete),
        KeyCode::Char('<') => Command::PreviousGame,
        KeyCode::Char('>') => Command::NextGame,
        KeyCode::F(1) => Command::Help,
        KeyCode::F(2) => Command::Solve,
        KeyCode::F(3) => Command::Defend,
        KeyCode::F(4) => Command::Numbers,
        KeyCode::F(5) => Command::Save(None),
        KeyCode::F(6) | KeyCode::Esc | KeyCode::Pause => Command::Quit,
        KeyCode::F(7) => Command::Undo,
        KeyCode::F(8) => Command::Redo,
        KeyCode::F(9) => Command::Games,
        KeyCode::F(10) | KeyCode::Char('/') => Command::Explore,
        _ => return None,
    })
}

impl<'a> Screen<'a> {
    fn new(session: &'a mut Session, rows: Rows) -> Self {
        let mut input = BoardInput::new(session.work.study().game().size());
        input.takes_text = true;
        Self {
            mode: offer(session.abandoned_backups()),
            session,
            rows,
            input,
            shows_numbers: false,
        }
    }

    fn handle(&mut self, event: &Event, area: Rect) -> Result<()> {
        let game = self.session.work.study().game();
        let layout = Layout::new(area, game.size(), self.rows);
        if layout.is_some() && !matches!(self.mode, Mode::Board) {
            return match event {
                Event::Key(key) => self.answer(key.code),
                Event::Mouse(mouse) => self.point_in_list(*mouse, area),
                _ => Ok(()),
            };
        }
        let command = match self.input.read(event, layout.as_ref(), &BUTTONS, "<>/") {
            Some(Input::Click | Input::Key(KeyCode::Enter)) => Some(Command::Edit(Edit::play(self.input.marker))),
            Some(Input::Line(line)) => Some(Command::parse(&line, game, self.input.marker)?),
            Some(Input::Key(key)) => command_of(key),
            Some(Input::Mouse(mouse)) => layout.and_then(|layout| self.mouse_command(mouse, &layout)),
            Some(Input::Overflow) => bail!("a line takes {LONGEST_TEXT} bytes at most"),
            Some(Input::Abort) => {
                self.mode = Mode::Gone(Ending::Interrupted);
                None
            }
            None => None,
        };
        command.map_or(Ok(()), |command| self.obey(command))
    }

    /// The command of the wheel, or of a click in the table of `--games`.
    fn mouse_command(&self, mouse: MouseEvent, layout: &Layout) -> Option<Command> {
        let place = Position::new(mouse.column, mouse.row);
        match (mouse.kind, &self.session.explorer) {
            (MouseEventKind::ScrollUp, _) => Some(Command::Walk(Walk::Back)),
            (MouseEventKind::ScrollDown, _) => Some(Command::Walk(Walk::On)),
            (_, Some(explorer)) if is_click(mouse) && explorer.area(layout).contains(place) => {
                let point = explorer.move_at(place, layout);
                Some(point.map_or(Command::Explore, |point| Command::Edit(Edit::play(point))))
            }
            _ => None,
        }
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        let session = &mut *self.session;
        session.notice.clear();
        let game = session.work.study().game();
        let (index, count) = session.place();
        match command {
            Command::Walk(walk) => session.work.walk(walk)?,
            Command::Edit(Edit::Delete) => session.delete()?,
            Command::Edit(edit) => session.work.edit(edit)?,
            Command::Undo => {
                session.work.undo()?;
                session.notice = "Undone".into();
            }
            Command::Redo => {
                session.work.redo()?;
                session.notice = "Redone".into();
            }
            Command::Analyse => {
                session.analysis.is_on ^= true;
                session.analysis.restart(game);
            }
            Command::Lines(lines) => {
                session.analysis.lines = lines;
                session.analysis.restart(game);
            }
            Command::Solve => session.analysis.solve(game, Job::solve),
            Command::Defend => session.analysis.solve(game, Job::replies),
            Command::Store => session.toggle_storing()?,
            Command::StoreTree => session.store_tree()?,
            Command::Save(path) => {
                session.notice = session.work.save(path.as_deref())?;
                session.save_database()?;
            }
            Command::Games => {
                self.mode = Mode::Games(session.game_list()?, (0..count).map(Destination::InFile).collect());
            }
            Command::Game(index) => self.ask_for_game(index)?,
            Command::PreviousGame => self.ask_for_game(index.checked_sub(1).context("this is the first game")?)?,
            Command::NextGame if index + 1 == count => bail!("this is the last game"),
            Command::NextGame => self.ask_for_game(index + 1)?,
            Command::Explore => self.list_hits()?,
            Command::Numbers => self.shows_numbers ^= true,
            Command::Help => self.input.shows_help = true,
            Command::Quit => {
                // If the database cannot be saved, the question stays beside the error.
                self.mode = Mode::Leaving(None);
                session.save_database()?;
                if !session.work.has_changes() {
                    self.mode = Mode::Gone(Ending::Quit);
                }
            }
        }
        Ok(())
    }

    /// Takes a key that was pressed in a list or at a question.
    fn answer(&mut self, key: KeyCode) -> Result<()> {
        match (std::mem::replace(&mut self.mode, Mode::Board), key) {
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
            KeyCode::Char('y') => {
                self.session.recover(backup)?;
                self.centre_marker();
                return Ok(());
            }
            KeyCode::Char('d') => backup.delete(),
            KeyCode::Char('n') | KeyCode::Esc | KeyCode::Pause => {}
            _ => backups.push(backup),
        }
        self.mode = offer(backups);
        Ok(())
    }

    fn point_in_list(&mut self, mouse: MouseEvent, area: Rect) -> Result<()> {
        let Mode::Games(list, rows) = &mut self.mode else {
            return Ok(());
        };
        match (mouse.kind, list.at_row(mouse.row, area.height)) {
            (MouseEventKind::ScrollUp, _) => list.press(KeyCode::Up),
            (MouseEventKind::ScrollDown, _) => list.press(KeyCode::Down),
            (_, Some(index)) if is_click(mouse) => {
                let destination = rows.get(index).copied();
                self.mode = Mode::Board;
                self.ask_for(destination)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn list_hits(&mut self) -> Result<()> {
        let explorer = self.session.explorer.as_ref();
        let explorer = explorer.context("there are no games to explore: name them with --games")?;
        ensure!(!explorer.hits().is_empty(), "none of the games reaches this position");
        let rows = explorer.hits().iter().copied().map(Destination::Found).collect();
        self.mode = Mode::Games(explorer.list(), rows);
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
            Destination::InFile(index) => self.session.open_game(index)?,
            Destination::Found(hit) => self.session.open_hit(hit)?,
        }
        self.centre_marker();
        Ok(())
    }

    fn centre_marker(&mut self) {
        self.input.marker = self.session.work.study().game().size().centre();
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
        self.go_to(Destination::InFile(index))
    }

    /// When a file may not be replaced, types the command that saves beside it.
    fn suggest_a_name(&mut self, error: &anyhow::Error) {
        let Some(error) = error
            .downcast_ref::<FileError>()
            .filter(|_| self.input.entry.is_empty())
        else {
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
        self.input.entry = format!("save {}", path.display());
    }

    fn draw(&self, frame: &mut Frame) {
        let Some(layout) = Layout::fit(frame, self.session.work.study().game().size(), self.rows) else {
            return;
        };
        if self.input.shows_help {
            return draw_help(frame, HELP);
        }
        let mut view = View {
            session: self.session,
            notice: self.session.notice.clone(),
            question: None,
            input: &self.input,
            shows_numbers: self.shows_numbers,
        };
        match &self.mode {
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

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

    use super::super::analysis::Analysis;
    use super::super::record::FileOptions;
    use super::*;
    use fivefold::records::ReadOptions;
    use fivefold::{Engine, Level, Runner};

    /// Types `keys`, with Enter for each line feed, and returns what is then on the screen.
    fn type_in(screen: &mut Screen, keys: &str) -> String {
        let area = Rect::new(0, 0, 80, 24);
        for typed in keys.chars() {
            let key = if typed == '\n' {
                KeyCode::Enter
            } else {
                KeyCode::Char(typed)
            };
            screen.handle(&Event::Key(key.into()), area).unwrap();
        }
        let mut terminal = Terminal::new(TestBackend::new(area.width, area.height)).unwrap();
        terminal.draw(|frame| screen.draw(frame)).unwrap();
        terminal.backend().to_string()
    }

    /// It needs no pseudo-terminal, so it also runs on Windows.
    #[test]
    fn an_open_file_is_edited_and_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.sgf");
        std::fs::write(&path, "(;PB[Ann];B[hh])").unwrap();
        let options = FileOptions {
            read_options: ReadOptions::default(),
            output_encoding: None,
        };
        let work = Work::open(&path, 0, options).unwrap();
        let analysis = Analysis::new(Runner::new(Engine::new(Level::Beginner)).unwrap(), 1);
        let mut session = Session::new(work, options, None, analysis);
        let mut screen = Screen::new(&mut session, Rows::Bottom);

        let shown = type_in(&mut screen, "end\na15\ncomment Far away\nquit\n");
        for text in ["Ann - ?", "Move 2: Black to move", "Far away", "Leave without saving?"] {
            assert!(shown.contains(text), "{shown}");
        }
        type_in(&mut screen, "nsave\nquit\n");
        assert!(matches!(screen.mode, Mode::Gone(Ending::Quit)));
        let saved = std::fs::read_to_string(&path).unwrap();
        assert!(saved.contains(";W[aa]C[Far away]"), "{saved}");
    }
}
