//! Cutting pasted text into its games.

use super::draft::{Draft, split_number};
use super::line::{
    EMPTY_BOARD, LONGEST_GAME, MOST_MOVES, begins_points, content, is_numbers, numbered_points, parse_opening, points,
    pos_notation,
};
use super::set_up::{is_set_up, parse_set_up};
use super::stated::Stated;
use crate::records::error::{ErrorKind, RecordError, Result};
use crate::records::tree::GameTree;
use crate::rules::Size;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Tags or a first move start a game.
    Numbered,
    /// Single moves or pairs, which are all one game.
    List,
    GameALine,
}

enum Current {
    Moves(Box<Draft>),
    SetUp(String, Stated),
}

pub struct PastedParser {
    text: String,
    size: Size,
    layout: Layout,
    /// Whether its numbers are points, and not offsets from the centre.
    has_points: bool,
    /// What the lines that are only a comment have stated.
    standing: Stated,
    /// Where the next line starts, and its number.
    at: usize,
    line: u32,
    current: Option<Current>,
}

impl PastedParser {
    /// The games are on a board of this `size`, unless they name their own.
    pub fn new(text: String, size: Size) -> Self {
        let lines = || text.lines().map(content).filter(|line| !line.is_empty());
        let is_numbered =
            |line: String| line.starts_with('[') || line.split_whitespace().next().and_then(split_number).is_some();
        let mut numbers = lines().filter(|line| is_numbers(line)).peekable();
        let has_points = numbers.peek().is_some_and(|first| begins_points(first))
            && numbers.all(|line| numbered_points(&line).is_some());
        let is_short = |line: String| {
            let moves = if has_points {
                points(&line, size)
            } else {
                pos_notation(&line)
            };
            (has_points || !is_numbers(&line))
                && line.len() < 20
                && moves.is_ok_and(|moves| moves.len() <= 2 && !moves.contains(&None))
        };
        let states_its_own = |line: &str| Stated::in_line(line) != Ok(Stated::default()) && !content(line).is_empty();
        let layout = if lines().any(is_numbered) {
            Layout::Numbered
        } else if lines().all(is_short) && !text.lines().any(states_its_own) {
            Layout::List
        } else {
            Layout::GameALine
        };
        // A comment below the last game can only be meant for those above it.
        let last_comments = text.lines().rev().take_while(|line| content(line).is_empty());
        let standing = last_comments
            .flat_map(Stated::in_line)
            .fold(Stated::default(), Stated::or);
        Self {
            text,
            size,
            layout,
            has_points,
            standing,
            at: 0,
            line: 1,
            current: None,
        }
    }

    /// Whether it is one line of pos notation, and nothing that writing would lose.
    pub fn is_only_moves(&self) -> bool {
        let line = self.text.trim();
        let (moves, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let size = Stated::in_line(line).unwrap_or_default().size;
        let is_only_a_size = comment == Stated { rule: None, size }.to_string();
        !line.contains('\n') && is_only_a_size && (moves.trim() == EMPTY_BOARD || pos_notation(moves).is_ok())
    }

    pub fn advance(&mut self) -> Result<bool> {
        let is_first = self.current.is_none();
        let mut draft = Draft::default();
        while let Some(whole) = self.text[self.at..].split_inclusive('\n').next() {
            let line = content(whole);
            let starts_a_game =
                is_set_up(&line) || ["[", "1.", "1)", "(1)"].iter().any(|start| line.starts_with(start));
            if draft.has_begun && starts_a_game {
                break;
            }
            let number = self.line;
            self.at += whole.len();
            self.line += 1;
            let stated = Stated::in_line(whole).map_err(|error| error.at_line(number))?;
            if line.is_empty() {
                self.standing = stated.or(self.standing);
                continue;
            }
            if is_set_up(&line) {
                self.current = Some(Current::SetUp(line, stated.or(self.standing)));
                return Ok(true);
            }
            draft.stated = stated.or(draft.stated).or(self.standing);
            self.add(&mut draft, &line, number)
                .map_err(|error| no_record(error, number))?;
            if self.layout == Layout::GameALine {
                break;
            }
        }
        // Text without any move is the empty board.
        let is_a_game = draft.has_begun || is_first;
        if !draft.has_begun {
            draft.stated = draft.stated.or(self.standing);
        }
        self.current = Some(Current::Moves(Box::new(draft)));
        Ok(is_a_game)
    }

    pub fn build(&self) -> Result<GameTree> {
        match self.current.as_ref().ok_or(ErrorKind::Empty)? {
            Current::Moves(draft) => draft.to_tree(self.size),
            Current::SetUp(text, stated) => {
                let tree = parse_set_up(text, stated.size.unwrap_or(self.size));
                let mut tree = tree.map_err(|error| no_record(error, self.line - 1))?;
                tree.rule = stated.rule;
                Ok(tree)
            }
        }
    }

    fn add(&self, draft: &mut Draft, line: &str, number: u32) -> Result<()> {
        if line.len() > LONGEST_GAME {
            Err(ErrorKind::TooLong(MOST_MOVES).into())
        } else if self.layout != Layout::Numbered {
            let size = draft.stated.size.unwrap_or(self.size);
            let moves = if self.has_points {
                points(line, size)
            } else {
                parse_opening(line, size)
            };
            draft.add(&moves?, number)
        } else if draft.add_tag(line) {
            Ok(())
        } else {
            draft.add_numbered(line, number)
        }
    }
}

fn no_record(error: RecordError, line: u32) -> RecordError {
    RecordError::from(ErrorKind::NoRecord(Box::new(error.kind))).at_line(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_error_cell_is_refused_and_not_taken_for_a_comment() {
        let read = |text: &str| PastedParser::new(text.into(), Size::default()).advance();
        assert!(read("#Direct\n0,0, 1,-1 # N/A").unwrap());
        for text in ["#DIV/0!,0, 1,-1\n0,0", "0,0, #N/A,#N/A, 1,1"] {
            assert!(read(text).unwrap_err().to_string().contains("line 1"), "{text}");
        }
    }
}
