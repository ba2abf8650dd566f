//! How the sentences of a review name stones and lines.

use std::fmt;

use crate::rules::Point;

/// Stones in a row, which print by their ends, as `j12 to j14`.
pub(super) struct Row<'a>(pub &'a [Point]);

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [first, .., last] => write!(f, "{first} to {last}"),
            few => Moves(few).fmt(f),
        }
    }
}

/// Moves that print with spaces between them.
pub(super) struct Moves<'a>(pub &'a [Point]);

impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.0.iter().map(Point::to_string).collect();
        f.write_str(&names.join(" "))
    }
}
