//! A pattern of stones, in all its orientations.

use std::str::FromStr;

use crate::rules::{Color, Error, Point, Size, Symmetry, parse_moves};

/// Stones, and points that must be empty, wherever they lie and however they are turned or mirrored.
///
/// It reads from black stones, white stones and empty points, such as `h8i8j8/g8/k8`, of which the
/// later parts may be left out. It also reads from a picture such as `OXXX./??O`, with `X` for Black,
/// `O` for White, `.` for an empty point, `?` for any, and `/` or a line break between rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Its different orientations.
    pub(super) variants: Vec<Variant>,
}

/// Why something is no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatternError {
    /// It has no stone.
    #[error("a pattern needs a stone")]
    NoStone,
    /// It names a point twice.
    #[error("the pattern has {0} twice")]
    Repeated(Point),
    /// Its points come in more than three parts.
    #[error("a pattern has three parts at most: black stones, white stones and empty points")]
    TooManyParts,
    /// Its picture has some other sign.
    #[error("{0:?} has no meaning in a pattern: use X, O, . for an empty point and ? for any")]
    BadSign(char),
    /// Its picture fits on no board.
    #[error("the pattern is larger than any board")]
    TooLarge,
    /// Some part of it is not a point.
    #[error(transparent)]
    BadPoint(#[from] Error),
}

/// Columns and rows.
pub(super) type Offset = [i16; 2];

/// One orientation, counted from the lowest corner of the rectangle around its stones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Variant {
    pub stones: Vec<(Offset, Color)>,
    pub empty: Vec<Offset>,
    /// The highest corner of that rectangle.
    pub stones_reach: Offset,
    /// The lowest and the highest corner of the one around all its points.
    pub corners: [Offset; 2],
}

impl Pattern {
    /// The pattern of these points, each with its stone or with `None` if it must be empty.
    ///
    /// # Errors
    /// If there is no stone, or a point comes twice.
    pub(crate) fn new(points: impl IntoIterator<Item = (Point, Option<Color>)>) -> Result<Self, PatternError> {
        let mut cells = Vec::<(Point, Option<Color>)>::new();
        for (point, color) in points {
            if cells.iter().any(|cell| cell.0 == point) {
                return Err(PatternError::Repeated(point));
            }
            cells.push((point, color));
        }
        if cells.iter().all(|cell| cell.1.is_none()) {
            return Err(PatternError::NoStone);
        }
        let largest = Size::square(25)?;
        let mut pattern = Self { variants: Vec::new() };
        for symmetry in Symmetry::all() {
            let turn = |&(point, color)| (symmetry.apply(largest, point), color);
            pattern.add(Variant::new(cells.iter().map(turn).collect()));
        }
        Ok(pattern)
    }

    /// This pattern, which also fits with Black and White exchanged.
    #[must_use]
    pub fn in_either_color(mut self) -> Self {
        for mut variant in self.variants.clone() {
            for (_, color) in &mut variant.stones {
                *color = !*color;
            }
            self.add(variant);
        }
        self
    }

    fn add(&mut self, variant: Variant) {
        if !self.variants.contains(&variant) {
            self.variants.push(variant);
        }
    }
}

impl Variant {
    fn new(mut cells: Vec<(Point, Option<Color>)>) -> Self {
        cells.sort_by_key(|cell| cell.0.index());
        let [low, high] = Point::around(cells.iter().filter(|cell| cell.1.is_some()).map(|cell| cell.0));
        let offset = |point: Point| [point.x() as i16 - low.x() as i16, point.y() as i16 - low.y() as i16];
        let mut variant = Self {
            stones: Vec::new(),
            empty: Vec::new(),
            stones_reach: offset(high),
            corners: Point::around(cells.iter().map(|cell| cell.0)).map(offset),
        };
        for (point, color) in cells {
            match color {
                Some(color) => variant.stones.push((offset(point), color)),
                None => variant.empty.push(offset(point)),
            }
        }
        variant
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        if text.contains(|sign: char| sign.is_ascii_digit()) {
            Self::new(listed_points(text)?)
        } else {
            Self::new(pictured_points(text)?)
        }
    }
}

fn listed_points(text: &str) -> Result<Vec<(Point, Option<Color>)>, PatternError> {
    let mut colors = [Some(Color::Black), Some(Color::White), None].into_iter();
    let mut points = Vec::new();
    for part in text.split('/') {
        let color = colors.next().ok_or(PatternError::TooManyParts)?;
        for point in parse_moves(part)? {
            points.push((point, color));
        }
    }
    Ok(points)
}

fn pictured_points(text: &str) -> Result<Vec<(Point, Option<Color>)>, PatternError> {
    let mut points = Vec::new();
    for (y, row) in text.trim().split(['/', '\n']).enumerate() {
        for (x, sign) in row.chars().filter(|sign| !sign.is_whitespace()).enumerate() {
            let color = match sign {
                'X' | 'x' => Some(Color::Black),
                'O' | 'o' => Some(Color::White),
                '.' => None,
                '?' => continue,
                _ => return Err(PatternError::BadSign(sign)),
            };
            points.push((Point::new(x, y).ok_or(PatternError::TooLarge)?, color));
        }
    }
    Ok(points)
}
