//! The board as plain text.

use std::fmt;

use super::{Cell, Color, Game};
use crate::diagram::{Rows, column_letter, is_star};

/// Prints a game's board. The last move, or the winning row, is in brackets.
pub struct Diagram<'a> {
    game: &'a Game,
    /// So many of the last moves are shown by their numbers, from one.
    numbered: usize,
    rows: Rows,
}

impl<'a> Diagram<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self {
            game,
            numbered: 0,
            rows: Rows::default(),
        }
    }

    #[cfg(feature = "tools")]
    pub fn rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    #[cfg(feature = "tools")]
    pub fn numbering(self, numbered: usize) -> Self {
        Self { numbered, ..self }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, size) = (self.game, self.game.size());
        let marked = game
            .winning_row()
            .unwrap_or_else(|| game.moves().last().copied().into_iter().collect());
        f.write_str(" ")?;
        (0..size.width()).try_for_each(|x| write!(f, "{:>3}", column_letter(x)))?;
        for point in size.points().map(|place| self.rows.turn(size, place)) {
            if point.x() == 0 {
                write!(f, "\n{:>2}", point.y() + 1)?;
            }
            let symbol = match game.stone(point) {
                Some(Color::Black) => 'X',
                Some(Color::White) => 'O',
                None if game.board().cell(point) == Cell::Wall => '#',
                None if game.outcome().is_none() && game.is_forbidden(point) => '!',
                None if is_star(size, point) => '+',
                None => '.',
            };
            if let Some(index) = game.moves()[game.moves().len() - self.numbered..]
                .iter()
                .position(|&played| played == point)
            {
                write!(f, "{:^3}", index + 1)
            } else if self.numbered == 0 && marked.contains(&point) {
                write!(f, "({symbol})")
            } else {
                write!(f, " {symbol} ")
            }?;
        }
        Ok(())
    }
}
