//! A pattern of stones, and finding it anywhere on a board.

use std::str::FromStr;

use super::stone::Stone;
use crate::rules::{Color, Error, GRID, Point, Size, Symmetry, parse_moves};

/// Stones, and points that must be empty, wherever they lie and however they are turned or mirrored.
///
/// It reads from black stones, white stones and empty points, such as `h8i8j8/g8/k8`, of which the
/// later parts may be left out. It also reads from a picture such as `OXXX./??O`, with `X` for Black,
/// `O` for White, `.` for an empty point, `?` for any, and `/` or a line break between rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Its different orientations.
    variants: Vec<Variant>,
}

/// Why something is no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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

/// One orientation, pushed into the lowest corner.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Variant {
    stones: Vec<Stone>,
    empty: Vec<Point>,
    /// Its highest column and row.
    reach: [usize; 2],
}

impl Pattern {
    /// The pattern of these points, each with its stone or with `None` if it must be empty.
    ///
    /// # Errors
    /// If there is no stone, or a point comes twice.
    pub fn new(points: impl IntoIterator<Item = (Point, Option<Color>)>) -> Result<Self, PatternError> {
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

    /// The same, which also fits with Black and White exchanged.
    #[must_use]
    pub fn in_either_color(mut self) -> Self {
        for mut variant in self.variants.clone() {
            for stone in &mut variant.stones {
                *stone = Stone::new(stone.point(), !stone.color());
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

    /// How many of a game's `stones` are down when it first shows the pattern, if it ever does.
    /// The first `set_up` of them arrive together.
    pub(super) fn first_in(&self, stones: &[Stone], set_up: usize, size: Size, board: &mut Scratch) -> Option<usize> {
        board.rows = [[0; ROWS]; 2];
        for (number, stone) in (1..).zip(stones) {
            let point = stone.point();
            board.rows[stone.color()][point.y()] |= 1 << point.x();
            board.numbers[point.index()] = number;
        }
        let mut first = None;
        for variant in &self.variants {
            let corners = variant.corners(board);
            if corners.iter().fold(0, |all, row| all | row) == 0 {
                continue;
            }
            for (y, mut row) in corners.into_iter().enumerate() {
                while row != 0 {
                    let shown = variant.shown_at([row.trailing_zeros() as usize, y], set_up, size, board);
                    first = first.into_iter().chain(shown).min();
                    row &= row - 1;
                }
            }
        }
        first
    }
}

/// A board's rows, with room below them for a pattern's.
const ROWS: usize = 64;
/// The rows that a pattern's corner is looked for in: the largest board's, rounded up to whole vectors.
const CORNER_ROWS: usize = 28;

/// The last position of the game that is being looked at.
pub(super) struct Scratch {
    /// A bit for each stone of each colour.
    rows: [[u32; ROWS]; 2],
    /// When each stone arrived, from 1. It is stale on empty points.
    numbers: [u16; GRID],
}

impl Scratch {
    pub fn new() -> Self {
        Self {
            rows: [[0; ROWS]; 2],
            numbers: [0; GRID],
        }
    }

    fn is_taken(&self, point: Point) -> bool {
        (self.rows[0][point.y()] | self.rows[1][point.y()]) >> point.x() & 1 == 1
    }
}

impl Variant {
    fn new(mut cells: Vec<(Point, Option<Color>)>) -> Self {
        cells.sort_by_key(|cell| cell.0.index());
        let left = cells.iter().map(|cell| cell.0.x()).min().unwrap_or(0);
        let bottom = cells.iter().map(|cell| cell.0.y()).min().unwrap_or(0);
        let mut variant = Self {
            stones: Vec::new(),
            empty: Vec::new(),
            reach: [0, 0],
        };
        for (point, color) in cells {
            let point = Point::at(point.x() - left, point.y() - bottom);
            variant.reach = [variant.reach[0].max(point.x()), point.y()];
            match color {
                Some(color) => variant.stones.push(Stone::new(point, color)),
                None => variant.empty.push(point),
            }
        }
        variant
    }

    /// A bit for each place of its lowest corner at which the board has all its stones.
    fn corners(&self, board: &Scratch) -> [u32; CORNER_ROWS] {
        let mut corners = [u32::MAX; CORNER_ROWS];
        for stone in &self.stones {
            let point = stone.point();
            let rows = &board.rows[stone.color()][point.y()..][..CORNER_ROWS];
            for (corner, row) in corners.iter_mut().zip(rows) {
                *corner &= row >> point.x();
            }
        }
        corners
    }

    /// When the last of its stones arrived at this corner, if its empty points were still empty then.
    fn shown_at(&self, [x, y]: [usize; 2], set_up: usize, size: Size, board: &Scratch) -> Option<usize> {
        if x + self.reach[0] >= size.width() || y + self.reach[1] >= size.height() {
            return None;
        }
        let placed = |point: Point| Point::at(x + point.x(), y + point.y());
        let number = |point: Point| usize::from(board.numbers[point.index()]);
        let numbers = self.stones.iter().map(|stone| number(placed(stone.point())));
        let shown = numbers.fold(set_up, usize::max);
        let was_empty = |&point: &Point| !board.is_taken(placed(point)) || number(placed(point)) > shown;
        self.empty.iter().all(was_empty).then_some(shown)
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
