//! Cutting pasted text into its games.

use super::draft::{Draft, split_number};
use super::line::{LONGEST_GAME, MOST_MOVES, SIZE_COMMENT, is_set_up, narrow, parse_line, pos_notation, set_up};
use crate::records::error::{Cause, RecordError, Result};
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
    SetUp(String),
}

pub struct Games {
    text: String,
    size: Size,
    layout: Layout,
    /// Where the next line starts, and its number.
    at: usize,
    line: u32,
    current: Option<Current>,
}

impl Games {
    /// The games are on a board of this `size`, unless they name their own.
    pub fn new(text: String, size: Size) -> Self {
        let lines = || text.lines().map(content).filter(|line| !line.is_empty());
        let is_numbered =
            |line: String| line.starts_with('[') || line.split_whitespace().next().and_then(split_number).is_some();
        let is_short = |line: String| {
            let moves = pos_notation(&line);
            line.len() < 20 && moves.is_ok_and(|moves| moves.len() <= 2 && !moves.contains(&None))
        };
        let layout = if lines().any(is_numbered) {
            Layout::Numbered
        } else if lines().all(is_short) && text.lines().all(|line| stated_size(line).is_none()) {
            Layout::List
        } else {
            Layout::GameALine
        };
        Self {
            text,
            size,
            layout,
            at: 0,
            line: 1,
            current: None,
        }
    }

    /// Whether it is one line of pos notation, and nothing that writing would lose.
    pub fn is_only_moves(&self) -> bool {
        let line = self.text.trim();
        let moves = if stated_size(line).is_some() {
            &content(line)
        } else {
            line
        };
        !line.contains('\n') && pos_notation(moves).is_ok()
    }

    pub fn advance(&mut self) -> Result<bool> {
        let is_first = self.current.is_none();
        let mut draft = Draft::default();
        while let Some(whole) = self.text[self.at..].split_inclusive('\n').next() {
            let line = content(whole);
            let size = stated_size(whole);
            let is_blank = line.is_empty() && size.is_none();
            let starts_a_game =
                is_set_up(&line) || ["[", "1.", "1)", "(1)"].iter().any(|start| line.starts_with(start));
            if draft.has_begun && starts_a_game {
                break;
            }
            let number = self.line;
            self.at += whole.len();
            self.line += 1;
            if is_blank {
                continue;
            }
            if is_set_up(&line) {
                self.current = Some(Current::SetUp(line));
                return Ok(true);
            }
            draft.size = size.or(draft.size);
            self.add(&mut draft, &line, number)
                .map_err(|error| no_record(error, number))?;
            if self.layout == Layout::GameALine {
                break;
            }
        }
        // Text without any move is the empty board.
        let is_a_game = draft.has_begun || is_first;
        self.current = Some(Current::Moves(Box::new(draft)));
        Ok(is_a_game)
    }

    pub fn build(&self) -> Result<GameTree> {
        match self.current.as_ref().ok_or(Cause::Empty)? {
            Current::Moves(draft) => draft.to_tree(self.size),
            Current::SetUp(text) => set_up(text, self.size).map_err(|error| no_record(error, self.line - 1)),
        }
    }

    fn add(&self, draft: &mut Draft, line: &str, number: u32) -> Result<()> {
        if line.len() > LONGEST_GAME {
            Err(Cause::TooLong(MOST_MOVES).into())
        } else if self.layout != Layout::Numbered {
            draft.add(&parse_line(line, draft.size.unwrap_or(self.size))?, number)
        } else if draft.add_tag(line) {
            Ok(())
        } else {
            draft.add_numbered(line, number)
        }
    }
}

fn no_record(error: RecordError, line: u32) -> RecordError {
    RecordError::from(Cause::NoRecord(Box::new(error.cause))).at_line(line)
}

/// A line without its comment, which a `#` starts unless it is part of a link or a tag.
fn content(line: &str) -> String {
    // Enough is kept of an overlong line to show that it is one.
    let line = line.trim();
    let line = &line[..line.floor_char_boundary(4 * LONGEST_GAME)];
    if line.starts_with('[') {
        return line.into();
    }
    // A spreadsheet quotes its cells and fills an empty row with dividers, and a chat fences what is pasted.
    let line = narrow(line).replace('"', "");
    if line.starts_with("```") || line.chars().all(|letter| ",; \t".contains(letter)) {
        return String::new();
    }
    match line.split_once("#/") {
        Some((address, moves)) if address.contains("gomocalc") => moves.trim().into(),
        _ => without_comment(&line).trim().into(),
    }
}

/// What a spreadsheet shows in place of a number is left in, so that the line is refused and not cut short.
fn without_comment(line: &str) -> &str {
    const ERROR_CELLS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((moves, comment)) if !ERROR_CELLS.iter().any(|cell| comment.starts_with(cell)) => moves,
        _ => line,
    }
}

fn stated_size(line: &str) -> Option<Size> {
    line[line.find('#')?..].strip_prefix(SIZE_COMMENT)?.trim().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheets_error_cell_is_refused_and_not_taken_for_a_comment() {
        let read = |text: &str| Games::new(text.into(), Size::default()).advance();
        assert!(read("#Direct\n0,0, 1,-1 # N/A").unwrap());
        for text in ["#DIV/0!,0, 1,-1\n0,0", "0,0, #N/A,#N/A, 1,1"] {
            assert!(read(text).unwrap_err().to_string().contains("line 1"), "{text}");
        }
    }
}
