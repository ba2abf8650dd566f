//! What keys and the mouse do at any board: they move the marker, type a line and press buttons.

use ratatui::crossterm::event::{Event, KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::window::{Button, Layout};
use fivefold::text::printable;
use fivefold::{Point, Size};

/// The bytes of a point or a command, and of a comment or a pasted game.
const LONGEST_WORD: usize = 12;
pub const LONGEST_TEXT: usize = 8_000;

pub struct BoardInput {
    pub marker: Point,
    /// What is being typed.
    pub entry: String,
    pub shows_help: bool,
    /// Whether the entry takes long texts. Otherwise it takes a word, and the marker goes to a point that is typed.
    pub takes_text: bool,
}

/// What the user did that a screen must act on.
#[derive(Debug, PartialEq, Eq)]
pub enum Input {
    /// A click on the board, at the marker.
    Click,
    /// The entry, on Enter.
    Line(String),
    /// A key that the marker and the entry had no use for, or the key of a button that was clicked.
    Key(KeyCode),
    /// The wheel, or anything else beside the board and the buttons.
    Mouse(MouseEvent),
    /// A character that the entry had no room for.
    Overflow,
    /// The wish to leave a window that is too small to show a question.
    Abort,
}

impl BoardInput {
    pub fn new(size: Size) -> Self {
        Self {
            marker: size.centre(),
            entry: String::new(),
            shows_help: false,
            takes_text: false,
        }
    }

    /// Takes in an event. A window that is too small has no `layout`. The characters of `shortcuts` are keys
    /// of their own while the entry is empty.
    pub fn read(
        &mut self,
        event: &Event,
        layout: Option<&Layout>,
        buttons: &[Button],
        shortcuts: &str,
    ) -> Option<Input> {
        match (event, layout) {
            (Event::Key(key), None) => matches!(key.code, KeyCode::Char('q') | KeyCode::Pause).then_some(Input::Abort),
            (Event::Key(key), Some(layout)) => self.press(key.code, layout, shortcuts),
            (Event::Mouse(mouse), Some(layout)) => self.point(*mouse, layout, buttons),
            _ => None,
        }
    }

    /// The line of the entry, after a `prompt`. Of one that is wider than `width` it shows the end.
    pub fn line(&self, prompt: &str, width: u16) -> Line<'static> {
        let width = usize::from(width);
        let mut shown: Vec<_> = self.entry.chars().rev().take(width).collect();
        loop {
            let entry: String = shown.iter().rev().collect();
            let line = Line::from(format!("{prompt} {}", printable(&entry)));
            if line.width() + 2 <= width || shown.pop().is_none() {
                return line.bold();
            }
        }
    }

    fn press(&mut self, key: KeyCode, layout: &Layout, shortcuts: &str) -> Option<Input> {
        if std::mem::take(&mut self.shows_help) && key != KeyCode::Pause {
            return None;
        }
        let has_typed = !self.entry.is_empty();
        let longest = if self.takes_text { LONGEST_TEXT } else { LONGEST_WORD };
        match key {
            KeyCode::Left => self.move_marker(layout, -1, 0),
            KeyCode::Right => self.move_marker(layout, 1, 0),
            KeyCode::Up => self.move_marker(layout, 0, -1),
            KeyCode::Down => self.move_marker(layout, 0, 1),
            KeyCode::Enter if has_typed => return Some(Input::Line(std::mem::take(&mut self.entry))),
            KeyCode::Esc if has_typed => self.entry.clear(),
            KeyCode::Backspace => drop(self.entry.pop()),
            KeyCode::Char(typed) if !has_typed && shortcuts.contains(typed) => return Some(Input::Key(key)),
            KeyCode::Char(typed) if self.entry.len() < longest => self.entry.push(typed),
            KeyCode::Char(_) => return Some(Input::Overflow),
            _ => return Some(Input::Key(key)),
        }
        if !self.takes_text
            && let Ok(point) = self.entry.parse()
            && layout.size.contains(point)
        {
            self.marker = point;
        }
        None
    }

    /// Moves the marker as the screen shows the board, whichever way its rows run.
    fn move_marker(&mut self, layout: &Layout, dx: isize, dy: isize) {
        let Layout { size, rows, .. } = *layout;
        if let Some(place) = size.offset(rows.turn(size, self.marker), dx, dy) {
            self.marker = rows.turn(size, place);
        }
    }

    fn point(&mut self, mouse: MouseEvent, layout: &Layout, buttons: &[Button]) -> Option<Input> {
        let place = Position::new(mouse.column, mouse.row);
        if self.shows_help {
            self.shows_help = !is_click(mouse);
            return None;
        }
        if let Some(point) = layout.point_at(place) {
            self.marker = point;
            if is_click(mouse) {
                return Some(Input::Click);
            }
        }
        match layout.button_at(place, buttons) {
            Some(key) if is_click(mouse) => Some(Input::Key(key)),
            _ => Some(Input::Mouse(mouse)),
        }
    }
}

pub fn is_click(mouse: MouseEvent) -> bool {
    mouse.kind == MouseEventKind::Down(MouseButton::Left)
}

#[cfg(test)]
mod tests {
    use ratatui::crossterm::event::KeyModifiers;
    use ratatui::layout::Rect;

    use super::*;
    use fivefold::diagram::Rows;

    const BUTTONS: [Button; 2] = [(KeyCode::F(1), "help"), (KeyCode::F(2), "hint")];

    fn layout(rows: Rows) -> Layout {
        Layout::new(Rect::new(0, 0, 80, 24), Size::default(), rows).unwrap()
    }

    fn press(input: &mut BoardInput, key: KeyCode) -> Option<Input> {
        input.press(key, &layout(Rows::Bottom), "?")
    }

    fn type_in(input: &mut BoardInput, text: &str) -> Vec<Input> {
        text.chars()
            .filter_map(|typed| press(input, KeyCode::Char(typed)))
            .collect()
    }

    fn click(input: &mut BoardInput, column: u16, row: u16) -> Option<Input> {
        let mouse = MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row,
            modifiers: KeyModifiers::NONE,
        };
        input.point(mouse, &layout(Rows::Bottom), &BUTTONS)
    }

    #[test]
    fn up_is_up_whichever_way_the_rows_run_and_the_edge_stops_it() {
        for (rows, top) in [(Rows::Bottom, "h15"), (Rows::Top, "h1")] {
            let mut input = BoardInput::new(Size::default());
            for _ in 0..20 {
                input.press(KeyCode::Up, &layout(rows), "");
            }
            assert_eq!(input.marker.to_string(), top);
        }
    }

    #[test]
    fn the_marker_follows_a_typed_point_but_not_a_text() {
        for (takes_text, marker) in [(false, "c3"), (true, "h8")] {
            let mut input = BoardInput::new(Size::default());
            input.takes_text = takes_text;
            type_in(&mut input, "c3");
            assert_eq!(input.marker.to_string(), marker);
            assert_eq!(press(&mut input, KeyCode::Enter), Some(Input::Line("c3".into())));
            assert_eq!(press(&mut input, KeyCode::Enter), Some(Input::Key(KeyCode::Enter)));
        }
    }

    #[test]
    fn shortcuts_and_escape_are_keys_only_while_nothing_is_typed() {
        let mut input = BoardInput::new(Size::default());
        assert_eq!(type_in(&mut input, "?why?"), [Input::Key(KeyCode::Char('?'))]);
        assert_eq!(input.entry, "why?");
        assert_eq!(type_in(&mut input, "123456789"), [Input::Overflow]);
        assert_eq!(input.line(">", 8).to_string(), "> 5678");
        assert_eq!(press(&mut input, KeyCode::Esc), None);
        assert_eq!(press(&mut input, KeyCode::Esc), Some(Input::Key(KeyCode::Esc)));
    }

    #[test]
    fn a_click_closes_the_help_or_chooses_a_point_or_a_button() {
        let Layout { board, footer, .. } = layout(Rows::Bottom);
        let mut input = BoardInput::new(Size::default());
        input.shows_help = true;
        assert_eq!(click(&mut input, board.x, board.y), None);
        assert_eq!(click(&mut input, board.x, board.y), Some(Input::Click));
        assert_eq!(input.marker.to_string(), "a15");
        let button = click(&mut input, footer.x + 12, footer.bottom() - 1);
        assert_eq!(button, Some(Input::Key(KeyCode::F(2))));
    }
}
