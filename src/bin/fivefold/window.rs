//! The full-screen terminal, and where things are in it.

use std::io;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, sync_channel};
use std::time::Duration;

use anyhow::Result;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::execute;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};
use ratatui::{DefaultTerminal, Frame};

use fivefold::diagram::Rows;
use fivefold::files::interrupt;
use fivefold::{Point, Size};

/// How often the screen is drawn.
const FRAME: Duration = Duration::from_millis(30);
const PANEL_WIDTH: u16 = 28;
const PANEL_HEIGHT: u16 = 11;
/// The row numbers, and the rows under the board: news, entry and buttons.
pub const MARGIN: u16 = 3;
const FOOTER: u16 = 3;
const BUTTON_WIDTH: u16 = 11;
const MOST_BUTTONS: u16 = 6;

/// A key and its label, under the board. A click on it presses the key.
pub type Button = (KeyCode, &'static str);

/// Puts the terminal back when dropped, also on an error or a panic.
pub struct Window {
    /// Dropping it would print a complaint once the terminal is closed, and so panic.
    terminal: ManuallyDrop<DefaultTerminal>,
    events: Receiver<io::Result<Event>>,
    interrupted: Arc<AtomicBool>,
    is_closed: bool,
}

impl Window {
    pub fn open() -> Result<Self> {
        let interrupted = interrupt::watch()?;
        let (sender, events) = sync_channel(0);
        let window = Self {
            terminal: ManuallyDrop::new(ratatui::try_init()?),
            is_closed: false,
            events,
            interrupted,
        };
        execute!(io::stdout(), EnableMouseCapture)?;
        // Reading never returns once the terminal has hung up, so it gets a thread that can be left behind.
        std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
        Ok(window)
    }

    /// Whether a signal has asked the program to end, or the terminal has been closed. A screen
    /// should then save its work and return.
    pub fn is_interrupted(&self) -> bool {
        self.is_closed || self.interrupted.load(Ordering::Relaxed)
    }

    /// Draws a frame, and returns its area with what the user did meanwhile.
    pub fn exchange(&mut self, draw: impl FnOnce(&mut Frame)) -> Option<(Rect, Event)> {
        let Ok(area) = self.terminal.draw(draw).map(|frame| frame.area) else {
            self.is_closed = true;
            return None;
        };
        let Ok(event) = self.events.recv_timeout(FRAME).ok()? else {
            self.is_closed = true;
            return None;
        };
        Some((area, plain_event(event)?))
    }
}

/// A letter with Ctrl or Alt is no letter: Ctrl-H is Backspace, Ctrl-J is Enter, Ctrl-C is
/// [`KeyCode::Pause`], and the rest are dropped, as are the releases of keys.
fn plain_event(event: Event) -> Option<Event> {
    let Event::Key(key) = event else { return Some(event) };
    let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let has_alt = key.modifiers.contains(KeyModifiers::ALT);
    let code = match key.code {
        _ if key.kind == KeyEventKind::Release => return None,
        // Both at once are AltGr, which does type.
        _ if has_control == has_alt => return Some(event),
        KeyCode::Char('h') if has_control => KeyCode::Backspace,
        KeyCode::Char('j') if has_control => KeyCode::Enter,
        KeyCode::Char('c') if has_control => KeyCode::Pause,
        KeyCode::Char(_) => return None,
        _ => return Some(event),
    };
    Some(Event::Key(code.into()))
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = self.terminal.show_cursor();
        let _ = ratatui::try_restore();
    }
}

pub struct Layout {
    pub size: Size,
    pub rows: Rows,
    /// The columns that a point takes.
    pub pitch: u16,
    /// The points, without their labels.
    pub board: Rect,
    pub panel: Rect,
    pub footer: Rect,
}

impl Layout {
    /// The columns and rows needed.
    fn extent(size: Size, pitch: u16) -> [u16; 2] {
        let width = MARGIN + pitch * size.width() as u16 + 3 + PANEL_WIDTH;
        [
            width.max(BUTTON_WIDTH * MOST_BUTTONS),
            (1 + size.height() as u16).max(PANEL_HEIGHT) + FOOTER,
        ]
    }

    /// `None` if the window is too small.
    pub fn new(area: Rect, size: Size, rows: Rows) -> Option<Self> {
        [3, 2].into_iter().find_map(|pitch| {
            let [width, height] = Self::extent(size, pitch);
            let left = area.width.checked_sub(width)? / 2;
            let top = area.height.checked_sub(height)? / 2;
            let board = Rect::new(
                left + MARGIN,
                top + 1,
                pitch * size.width() as u16,
                size.height() as u16,
            );
            let panel = Rect::new(board.right() + 3, top, PANEL_WIDTH, height - FOOTER);
            Some(Self {
                size,
                rows,
                pitch,
                board,
                panel,
                footer: Rect::new(left, panel.bottom(), area.width - left, FOOTER),
            })
        })
    }

    /// The layout of a `frame`. If that is too small, it draws a message there instead.
    pub fn fit(frame: &mut Frame, size: Size, rows: Rows) -> Option<Self> {
        let layout = Self::new(frame.area(), size, rows);
        if layout.is_none() {
            let [width, height] = Self::extent(size, 2);
            let text = format!(
                "The window is too small: this board needs {width} columns and {height} rows. Enlarge it, or press q to quit."
            );
            frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), frame.area());
        }
        layout
    }

    pub fn point_at(&self, place: Position) -> Option<Point> {
        let x = place.x.checked_sub(self.board.x)? / self.pitch;
        let y = place.y.checked_sub(self.board.y)?;
        let point = Point::new(x.into(), y.into())?;
        self.size.contains(point).then(|| self.rows.turn(self.size, point))
    }

    /// The key of the button at this `place`.
    pub fn button_at(&self, place: Position, buttons: &[Button]) -> Option<KeyCode> {
        if place.y != self.footer.bottom() - 1 {
            return None;
        }
        let index = place.x.checked_sub(self.footer.x)? / BUTTON_WIDTH;
        Some(buttons.get(usize::from(index))?.0)
    }
}

pub fn button_row(buttons: &[Button]) -> Line<'static> {
    let mut row = Line::default();
    for (key, label) in buttons {
        row.push_span(format!("{:^10}", format!("{key} {label}")).reversed());
        row.push_span(" ");
    }
    row
}

pub fn draw_help(frame: &mut Frame, text: &str) {
    let block = Block::bordered()
        .title(" Help ")
        .title_bottom(" Any key goes back ")
        .padding(Padding::horizontal(1));
    frame.render_widget(
        Paragraph::new(text).wrap(Wrap { trim: true }).block(block),
        frame.area(),
    );
}
