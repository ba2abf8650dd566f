//! A diagram as plain text, with three columns for each point.

use std::fmt;

use super::grid::stars;
use super::{Diagram, Rows, column_letter};
use crate::records::Shape;
use crate::rules::Point;

/// Stands on an empty point whose text is given below the board.
const FOOTNOTE: u8 = b'*';

/// Black is `X`, White `O`, a neutral stone `#` and a forbidden point `!`. The last move or the
/// winning row is `(X)`. A triangle is `/X\`, a square `[X]`, a circle `{X}` and a cross `>X<`.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sheet = Sheet::new(self.corners, self.rows);
        self.draw_symbols(&mut sheet);
        self.draw_brackets(&mut sheet);
        for (&point, number) in &self.numbers {
            sheet.write(point, &number.to_string());
        }
        let mut footnotes = Vec::new();
        for (&point, label) in &self.labels {
            if self.fits_as_text(point, label) {
                sheet.write(point, label);
            } else if let Some(place) = sheet.place(point) {
                footnotes.push((place, format!("{point}: {label}")));
            }
        }
        footnotes.sort();
        f.write_str(str::from_utf8(&sheet.text).map_err(|_| fmt::Error)?)?;
        for line in footnotes.iter().map(|(_, line)| line).chain(&self.caption) {
            write!(f, "\n{line}")?;
        }
        Ok(())
    }
}

impl Diagram {
    /// Whether a label can stand on its point without hiding something or passing for a stone.
    fn fits_as_text(&self, point: Point, label: &str) -> bool {
        let is_free = self.game.is_vacant(point) && !self.shapes.contains_key(&point);
        is_free && label.is_ascii() && label.len() <= 3 && !["X", "O", "#", "!"].contains(&label)
    }

    /// Each kind of symbol covers those before it.
    fn draw_symbols(&self, sheet: &mut Sheet) {
        let game = &self.game;
        stars(game.size()).for_each(|point| sheet.put(point, b'+'));
        let forbidden = game.forbidden_points().filter(|&point| self.shows_as_forbidden(point));
        forbidden.for_each(|point| sheet.put(point, b'!'));
        self.labels.keys().for_each(|&point| sheet.put(point, FOOTNOTE));
        game.neutral_stones().for_each(|point| sheet.put(point, b'#'));
        for &point in game.stones() {
            if let Some(color) = game.stone(point) {
                sheet.put(point, [b'X', b'O'][color]);
            }
        }
    }

    fn draw_brackets(&self, sheet: &mut Sheet) {
        for point in self.highlighted() {
            sheet.enclose(point, *b"()");
        }
        for (&point, shape) in &self.shapes {
            let brackets = match shape {
                Shape::Triangle => b"/\\",
                Shape::Square => b"[]",
                Shape::Circle => b"{}",
                Shape::Cross => b"><",
            };
            sheet.enclose(point, *brackets);
        }
    }
}

/// The board in ASCII. Whatever is drawn outside its corners is left out.
struct Sheet {
    text: Vec<u8>,
    corners: [Point; 2],
    rows: Rows,
}

impl Sheet {
    /// An empty board, with its letters and numbers.
    fn new(corners: [Point; 2], rows: Rows) -> Self {
        let [low, high] = corners;
        let width = high.x() + 1 - low.x();
        let height = high.y() + 1 - low.y();
        let mut text = Vec::with_capacity(3 * (width + 1) * (height + 1));
        text.push(b' ');
        for x in low.x()..high.x() + 1 {
            text.extend_from_slice(&[b' ', b' ', column_letter(x) as u8]);
        }
        let empty_row = [*b" . "; 32];
        for line in 0..height {
            let number = 1 + if rows == Rows::Top {
                low.y() + line
            } else {
                high.y() - line
            };
            text.extend_from_slice(&[b'\n', b" 12"[number / 10], b'0' + (number % 10) as u8]);
            text.extend_from_slice(empty_row[..width].as_flattened());
        }
        Self { text, corners, rows }
    }

    /// Where the three columns of `point` begin.
    fn place(&self, point: Point) -> Option<usize> {
        let [low, high] = self.corners;
        let [left, right] = [point.x().checked_sub(low.x())?, high.x().checked_sub(point.x())?];
        let [below, above] = [point.y().checked_sub(low.y())?, high.y().checked_sub(point.y())?];
        let line = if self.rows == Rows::Top { below } else { above };
        Some(3 * ((line + 1) * (left + right + 2) + left) + 1)
    }

    fn put(&mut self, point: Point, symbol: u8) {
        if let Some(place) = self.place(point) {
            self.text[place + 1] = symbol;
        }
    }

    fn enclose(&mut self, point: Point, [left, right]: [u8; 2]) {
        if let Some(place) = self.place(point) {
            self.text[place] = left;
            self.text[place + 2] = right;
        }
    }

    /// Replaces all three columns with a `word` that fits them.
    fn write(&mut self, point: Point, word: &str) {
        if let Some(place) = self.place(point) {
            self.text[place..place + 3].copy_from_slice(format!("{word:^3.3}").as_bytes());
        }
    }
}
