//! What a diagram shows, whichever way it is drawn.

use std::collections::HashMap;

use super::Rows;
use crate::records::{GameTree, NodeId, RecordError, Shape};
use crate::rules::{Game, Point};
use crate::support::text::printable;

/// A page scales its pictures to one width, at which fewer lines would look clumsy.
const SMALLEST_SQUARE: usize = 11;

/// A picture of a position. It prints as text, and [`Diagram::svg`] draws it.
///
/// It begins as the whole board without numbers, on which the last move or the winning row is
/// marked, and so are renju's forbidden points. Texts and shapes outside the picture are left out.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    pub(super) game: Game,
    pub(super) rows: Rows,
    pub(super) numbers: HashMap<Point, usize>,
    pub(super) labels: HashMap<Point, String>,
    pub(super) shapes: HashMap<Point, Shape>,
    /// The lowest and the highest corner of the part that is shown.
    pub(super) corners: [Point; 2],
    pub(super) caption: Vec<String>,
    is_bare: bool,
}

impl Diagram {
    /// The present position of `game`.
    pub fn new(game: &Game) -> Self {
        let size = game.size();
        Self {
            game: game.clone(),
            rows: Rows::default(),
            numbers: HashMap::new(),
            labels: HashMap::new(),
            shapes: HashMap::new(),
            corners: [Point::at(0, 0), Point::at(size.width() - 1, size.height() - 1)],
            caption: Vec::new(),
            is_bare: false,
        }
    }

    /// The position at any node of `tree`, with that node's board texts and shapes.
    ///
    /// # Errors
    /// If the line to it cannot be played.
    pub fn of_node(tree: &GameTree, id: NodeId) -> Result<Self, RecordError> {
        let mut diagram = Self::new(&tree.position_at(id)?);
        let node = tree.node(id);
        for (point, text) in node.labels() {
            diagram = diagram.label(point, text);
        }
        for (point, shape) in node.shapes() {
            diagram = diagram.mark(point, shape);
        }
        Ok(diagram)
    }

    /// Chooses where row 1 is drawn.
    #[doc(hidden)]
    pub fn rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    /// Shows move `first` and those after it by their numbers in the game. The first move is 1.
    pub fn numbered_from(mut self, first: usize) -> Self {
        let numbered = self.game.moves().iter().copied().zip(1..);
        self.numbers = numbered.skip(first.saturating_sub(1)).collect();
        self
    }

    /// Shows the last `count` moves as 1, 2, 3 and so on, as books show a variation.
    #[doc(hidden)]
    pub fn numbering(mut self, count: usize) -> Self {
        let moves = self.game.moves();
        let last = &moves[moves.len().saturating_sub(count)..];
        self.numbers = last.iter().copied().zip(1..).collect();
        self
    }

    /// Puts a text on `point`. One that does not fit there is given below the board.
    pub fn label(mut self, point: Point, text: &str) -> Self {
        let text = printable(text);
        if text.trim().is_empty() {
            self.labels.remove(&point);
        } else {
            self.labels.insert(point, text.trim().to_owned());
        }
        self
    }

    /// Puts a shape on `point`.
    pub fn mark(mut self, point: Point, shape: Shape) -> Self {
        self.shapes.insert(point, shape);
        self
    }

    /// Shows only the rectangle between two opposite corners, as far as it lies on the board.
    #[doc(hidden)]
    pub fn crop(mut self, corner: Point, opposite: Point) -> Self {
        self.corners = Point::corners(corner, opposite).map(|point| self.nearest(point.x(), point.y()));
        self
    }

    /// Shows only the stones, texts and shapes so far, and `margin` lines around them.
    pub fn crop_to_stones(mut self, margin: usize) -> Self {
        let is_used = |point: &Point| {
            !self.game.is_vacant(*point) || self.labels.contains_key(point) || self.shapes.contains_key(point)
        };
        let mut used = self.game.size().points().filter(is_used).peekable();
        if used.peek().is_none() {
            return self;
        }
        let [low, high] = Point::around(used);
        self.corners = [
            self.nearest(low.x().saturating_sub(margin), low.y().saturating_sub(margin)),
            self.nearest(high.x().saturating_add(margin), high.y().saturating_add(margin)),
        ];
        self
    }

    /// Shows these `points` and `margin` lines around them, in a square as far as the board has one.
    pub(crate) fn crop_to_square(self, points: impl Iterator<Item = Point>, margin: usize) -> Self {
        let mut points = points.peekable();
        if points.peek().is_none() {
            return self;
        }
        let [low, high] = Point::around(points);
        let side = ((high.x() - low.x()).max(high.y() - low.y()) + 1 + 2 * margin).max(SMALLEST_SQUARE);
        let start = |low: usize, high: usize, length: usize| {
            let centred = (low + high + 1).saturating_sub(side) / 2;
            centred.min(length.saturating_sub(side))
        };
        let size = self.game.size();
        let x = start(low.x(), high.x(), size.width());
        let y = start(low.y(), high.y(), size.height());
        let opposite = self.nearest(x + side - 1, y + side - 1);
        self.crop(Point::at(x, y), opposite)
    }

    /// Adds the lines of `text` below the board.
    pub fn caption(mut self, text: &str) -> Self {
        self.caption.extend(text.lines().map(printable));
        self
    }

    /// Marks neither the last move, the winning row nor forbidden points, as for a puzzle.
    #[doc(hidden)]
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    fn nearest(&self, x: usize, y: usize) -> Point {
        let size = self.game.size();
        Point::at(x.min(size.width() - 1), y.min(size.height() - 1))
    }

    /// The points that are shown, row by row from the top of the picture.
    pub(super) fn lines(&self) -> Vec<Vec<Point>> {
        let [low, high] = self.corners;
        let row = |y| (low.x()..=high.x()).map(|x| Point::at(x, y)).collect();
        let mut lines: Vec<_> = (low.y()..=high.y()).map(row).collect();
        if self.rows == Rows::Bottom {
            lines.reverse();
        }
        lines
    }

    pub(super) fn number(&self, point: Point) -> Option<usize> {
        self.numbers.get(&point).copied()
    }

    /// The winning row or the last move, unless numbers show the order.
    pub(super) fn highlighted(&self) -> Vec<Point> {
        match self.game.moves().last() {
            Some(&last) if !self.is_bare && self.numbers.is_empty() => self.game.winning_row().unwrap_or(vec![last]),
            _ => Vec::new(),
        }
    }

    pub(super) fn shows_as_forbidden(&self, point: Point) -> bool {
        !self.is_bare && self.game.is_forbidden(point) && self.game.outcome().is_none()
    }
}
