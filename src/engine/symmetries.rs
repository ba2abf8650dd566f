//! Moves that differ only by a symmetry of the position.

use crate::engine::threats::PointSet;
use crate::rules::{Game, Point, Size, Symmetry};

/// The symmetries that take a position onto itself.
pub(crate) struct Symmetries {
    size: Size,
    symmetries: Vec<Symmetry>,
}

impl Symmetries {
    pub fn of(game: &Game) -> Self {
        let board = game.board();
        let size = game.size();
        let keeps = |symmetry: &Symmetry| {
            let is_kept = |point| board.cell(symmetry.apply(size, point)) == board.cell(point);
            game.stones().iter().copied().all(is_kept) && size.points().all(is_kept)
        };
        let symmetries = Symmetry::of(size).filter(keeps).collect();
        Self { size, symmetries }
    }

    /// These points and all that are symmetric to them.
    pub fn all(&self, points: impl IntoIterator<Item = Point>) -> PointSet {
        let mut all = PointSet::default();
        for point in points {
            all.extend(self.symmetries.iter().map(|symmetry| symmetry.apply(self.size, point)));
        }
        all
    }

    /// Keeps the first of each set of symmetric moves among `items`.
    pub fn dedup<T>(&self, items: &mut Vec<T>, point_of: impl Fn(&T) -> Point) {
        let mut seen = PointSet::default();
        items.retain(|item| {
            let point = point_of(item);
            let is_new = !seen.contains(point);
            seen |= &self.all([point]);
            is_new
        });
    }
}
