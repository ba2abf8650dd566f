//! Points as SGF names them, and the properties that list them.

use crate::records::error::{Expected, RecordError, Result};
use crate::records::format::Format;
use crate::records::note::{Filling, Shape};
use crate::rules::{Color, Point, Size};

pub(super) const AREAS: [(&str, Filling); 7] = [
    ("AB", Filling::Stones(Color::Black)),
    ("AW", Filling::Stones(Color::White)),
    ("AE", Filling::Empty),
    ("TR", Filling::Shapes(Shape::Triangle)),
    ("SQ", Filling::Shapes(Shape::Square)),
    ("CR", Filling::Shapes(Shape::Circle)),
    ("MA", Filling::Shapes(Shape::Cross)),
];

/// The point of a board that two letters name.
pub fn point(text: &str, size: Size) -> Result<Point> {
    let coordinate = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let from_the_top = match *text.as_bytes() {
        [x, y] => coordinate(x).zip(coordinate(y)).and_then(|(x, y)| Point::new(x, y)),
        _ => None,
    };
    let on_the_board = from_the_top.filter(|&point| size.contains(point));
    let point = on_the_board.ok_or_else(|| RecordError::unexpected(text, Expected::Point(Format::Sgf)))?;
    Ok(size.flipped(point))
}

/// The name of a point of the board.
pub fn letters(point: Point, size: Size) -> String {
    let row = size.height().saturating_sub(point.y() + 1);
    [point.x(), row].map(|at| char::from(b'a' + at as u8)).iter().collect()
}

/// The name of the rectangle with this lowest and highest corner.
pub fn rectangle([low, high]: [Point; 2], size: Size) -> String {
    let top_left = letters(Point::at(low.x(), high.y()), size);
    if low == high {
        return top_left;
    }
    format!("{top_left}:{}", letters(Point::at(high.x(), low.y()), size))
}
