//! The board as plain text.

use std::fmt;

use super::{Cell, Color, Game, Point, Size};

/// Prints a game's board. The last move, or the winning row, is in brackets.
pub struct Diagram<'a>(pub &'a Game);

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (game, size) = (self.0, self.0.size());
        let marked = game.winning_row().unwrap_or_else(|| game.moves().last().copied().into_iter().collect());
        f.write_str(" ")?;
        (0..size.width()).try_for_each(|x| write!(f, "{:>3}", column_letter(x)))?;
        for point in size.points() {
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
            if marked.contains(&point) { write!(f, "({symbol})") } else { write!(f, " {symbol} ") }?;
        }
        Ok(())
    }
}

pub fn column_letter(x: usize) -> char {
    char::from(b'a' + x as u8)
}

/// Whether a point is one of those that boards mark as landmarks.
pub fn is_star(size: Size, point: Point) -> bool {
    let inset = if size.width().min(size.height()) >= 13 { 3 } else { 2 };
    let is_inset = |at: usize, side: usize| side >= 9 && (at == inset || at == side - 1 - inset);
    let is_middle = |at: usize, side: usize| 2 * at + 1 == side;
    let both = |test: &dyn Fn(usize, usize) -> bool| test(point.x(), size.width()) && test(point.y(), size.height());
    both(&is_inset) || both(&is_middle)
}
