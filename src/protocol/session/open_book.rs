//! The book that the engine plays from.

use super::sink::Sink;
use crate::workbench::book::Book;
use crate::{Game, Rule, Size};

#[derive(Default)]
pub struct OpenBook {
    pub book: Option<Book>,
    /// The rule and the board that it was last asked about.
    board: Option<(Rule, Size)>,
}

impl OpenBook {
    /// Says once that it has nothing for this kind of game, which is otherwise easy to miss.
    pub fn check_board(&mut self, game: &Game, sink: &mut Sink) {
        let (rule, size) = (game.rule(), game.size());
        if let Some(book) = &self.book
            && self.board.replace((rule, size)) != Some((rule, size))
            && !book.boards().contains(&(rule, size))
        {
            let own: Vec<_> = book
                .boards()
                .iter()
                .map(|(rule, size)| format!(" {rule} {size},"))
                .collect();
            sink.message(match own.concat() {
                own if own.is_empty() => "the book is empty".into(),
                own => format!("the book is of{own} and not of {rule} {size}: book-rule sets its rule"),
            });
        }
    }
}
