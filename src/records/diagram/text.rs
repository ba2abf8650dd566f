//! A diagram as plain text, with three columns for each point.

use std::fmt;

use super::{Diagram, column_letter, is_star};
use crate::records::Shape;
use crate::rules::{Color, Point};

/// Stands on an empty point whose text is given below the board.
const FOOTNOTE: char = '*';

/// Black is `X`, White `O`, a neutral stone `#` and a forbidden point `!`. The last move or the
/// winning row is `(X)`. A triangle is `/X\`, a square `[X]`, a circle `{X}` and a cross `>X<`.
impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines();
        let highlighted = self.highlighted();
        let mut footnotes = Vec::new();
        f.write_str(" ")?;
        for point in &lines[0] {
            write!(f, "{:>3}", column_letter(point.x()))?;
        }
        for line in &lines {
            write!(f, "\n{:>2}", line[0].y() + 1)?;
            for &point in line {
                match self.labels.get(&point) {
                    Some(label) if self.fits_as_text(point, label) => write!(f, "{label:^3}")?,
                    Some(label) => {
                        footnotes.push(format!("{point}: {label}"));
                        self.write_point(f, point, &highlighted)?;
                    }
                    None => self.write_point(f, point, &highlighted)?,
                }
            }
        }
        for line in footnotes.iter().chain(&self.caption) {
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

    fn write_point(&self, f: &mut fmt::Formatter<'_>, point: Point, highlighted: &[Point]) -> fmt::Result {
        if let Some(number) = self.number(point) {
            return write!(f, "{number:^3}");
        }
        let symbol = match self.game.stone(point) {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None if self.game.is_neutral(point) => '#',
            None if self.labels.contains_key(&point) => FOOTNOTE,
            None if self.shows_as_forbidden(point) => '!',
            None if is_star(self.game.size(), point) => '+',
            None => '.',
        };
        let [left, right] = match self.shapes.get(&point) {
            Some(Shape::Triangle) => ['/', '\\'],
            Some(Shape::Square) => ['[', ']'],
            Some(Shape::Circle) => ['{', '}'],
            Some(Shape::Cross) => ['>', '<'],
            None if highlighted.contains(&point) => ['(', ')'],
            None => [' ', ' '],
        };
        write!(f, "{left}{symbol}{right}")
    }
}
