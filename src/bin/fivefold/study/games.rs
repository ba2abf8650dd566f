//! A list of games to choose from.

use std::path::Path;

use anyhow::Result;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;
use ratatui::widgets::{Block, List, ListState, Padding};

use crate::messages::counted;
use fivefold::files::Games;
use fivefold::records::ReadOptions;
use fivefold::text::printable;

/// The rows that Page Up and Page Down move by.
const PAGE: usize = 20;

pub struct GameList {
    titles: Vec<String>,
    pub selected: usize,
}

impl GameList {
    pub fn new(titles: Vec<String>, selected: usize) -> Self {
        let selected = selected.min(titles.len().saturating_sub(1));
        Self { titles, selected }
    }

    pub fn of_file(path: &Path, read_options: ReadOptions, selected: usize) -> Result<Self> {
        let mut titles = Vec::new();
        for tree in Games::open(path, read_options)? {
            titles.push(match tree {
                Ok(tree) => tree.heading().to_string(),
                Err(error) => error.to_string(),
            });
        }
        Ok(Self::new(titles, selected))
    }

    pub fn press(&mut self, key: KeyCode) {
        let last = self.titles.len().saturating_sub(1);
        let selected = match key {
            KeyCode::Up => self.selected.saturating_sub(1),
            KeyCode::Down => self.selected + 1,
            KeyCode::PageUp => self.selected.saturating_sub(PAGE),
            KeyCode::PageDown => self.selected + PAGE,
            KeyCode::Home => 0,
            KeyCode::End => last,
            _ => self.selected,
        };
        self.selected = selected.min(last);
    }

    /// The game on this `row` of a window of `height` rows.
    pub fn at_row(&self, row: u16, height: u16) -> Option<usize> {
        let index = self.first_shown(height) + usize::from(row.checked_sub(1)?);
        (row + 1 < height && index < self.titles.len()).then_some(index)
    }

    pub fn draw(&self, frame: &mut Frame) {
        let height = frame.area().height;
        let first = self.first_shown(height);
        let width = self.titles.len().to_string().len();
        let shown = self.titles.iter().enumerate().skip(first).take(height.into());
        let rows = shown.map(|(index, title)| format!("{:>width$}  {}", index + 1, printable(title)));
        let block = Block::bordered()
            .title(format!(" {} ", counted(self.titles.len(), "game")))
            .title_bottom(" Enter opens one, Esc goes back ")
            .padding(Padding::horizontal(1));
        let list = List::new(rows).block(block).highlight_symbol("> ");
        let mut state = ListState::default().with_selected(Some(self.selected - first));
        frame.render_stateful_widget(list.highlight_style(Style::new().reversed()), frame.area(), &mut state);
    }

    /// The list is shown a page at a time.
    fn first_shown(&self, height: u16) -> usize {
        let rows = usize::from(height.saturating_sub(2)).max(1);
        self.selected / rows * rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_finds_the_game_on_the_page_that_is_shown() {
        let mut list = GameList::new(vec![String::new(); 25], 0);
        let rows = |list: &GameList| [0, 1, 5, 6, 11].map(|row| list.at_row(row, 12));
        assert_eq!(rows(&list), [None, Some(0), Some(4), Some(5), None]);
        list.press(KeyCode::End);
        list.press(KeyCode::Down);
        assert_eq!(list.selected, 24);
        assert_eq!(rows(&list), [None, Some(20), Some(24), None, None]);
    }
}
