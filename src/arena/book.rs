//! Lists of openings as text, one a line.

use crate::records::{RecordError, content, parse_opening};
use crate::{Error, Game, Point, Rule, Size};

/// Why a text is not a [`Book`]. A number is that of the line, from one.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    /// It has only blank lines and comments.
    #[error("the book holds no openings")]
    Empty,
    /// The line is not a list of moves.
    #[error("line {0}: {1}")]
    Unreadable(usize, RecordError),
    /// The line has a pass.
    #[error("line {0}: an opening cannot have a pass")]
    Pass(usize),
    /// The line has an illegal move, or ends the game.
    #[error("line {0}: {1}")]
    Illegal(usize, Error),
}

/// One opening or more, for one rule and board.
#[derive(Clone, Debug)]
pub struct Book {
    openings: Vec<Game>,
    /// Of its text, by which a resumed match knows it again.
    pub(super) checksum: u32,
}

impl Book {
    /// Reads one opening a line, as Gomocup's offsets from the centre or in pos notation. `#` starts a comment.
    ///
    /// # Errors
    /// If a line is not a game that can go on, or there is none.
    pub fn parse(text: &str, rule: Rule, size: Size) -> Result<Self, BookError> {
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.lines()) {
            let line = content(line);
            if !line.is_empty() {
                openings.push(opening(number, &line, rule, size)?);
            }
        }
        if openings.is_empty() {
            return Err(BookError::Empty);
        }
        Ok(Self {
            openings,
            checksum: crc32fast::hash(text.as_bytes()),
        })
    }

    /// The openings, in the order of the text.
    #[must_use]
    pub fn openings(&self) -> &[Game] {
        &self.openings
    }
}

fn opening(number: usize, line: &str, rule: Rule, size: Size) -> Result<Game, BookError> {
    let moves = parse_opening(line, size).map_err(|error| BookError::Unreadable(number, error))?;
    let points: Option<Vec<Point>> = moves.into_iter().collect();
    let points = points.ok_or(BookError::Pass(number))?;
    let game = Game::from_moves(rule, size, &points).map_err(|error| BookError::Illegal(number, error))?;
    if game.outcome().is_some() {
        return Err(BookError::Illegal(number, Error::GameOver));
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn book(text: &str) -> Result<Book, BookError> {
        Book::parse(text, Rule::Freestyle, Size::default())
    }

    #[test]
    fn both_notations_give_the_same_game() {
        let book = book("\"0,0\", 1,-1, -7,7\n,,,\nH8 i7a15 # the same").unwrap();
        let [first, second] = book.openings() else { panic!() };
        assert_eq!(first, second);
        assert_eq!(first.moves(), crate::parse_moves("h8i7a15").unwrap());
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("0,0, 1", "not an offset"),
            ("0,0, #N/A,#N/A", "not a point"),
            ("0,8", "the board"),
            ("0,0, 0,0", "occupied"),
            ("a1b1a2b2a3b3a4b4a5", "over"),
        ] {
            let error = book(&format!("h8\n{line}")).unwrap_err().to_string();
            assert!(error.starts_with("line 2: ") && error.contains(cause), "{error}");
        }
        assert!(matches!(book("# nothing"), Err(BookError::Empty)));
    }
}
