//! Turning and mirroring the board.

use super::{Game, Point, Size};

/// One of the eight ways to turn or mirror a square board: any of two mirrors, and then perhaps an
/// exchange of the axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const MIRRORS_X: u8 = 1;
const MIRRORS_Y: u8 = 2;
const MIRRORS: u8 = MIRRORS_X | MIRRORS_Y;
const TRANSPOSES: u8 = 4;

impl Symmetry {
    /// Leaves every point in its place.
    pub const IDENTITY: Self = Self(0);
    /// Exchanges left and right.
    pub const MIRROR_X: Self = Self(MIRRORS_X);
    /// Turns the board by a quarter, clockwise when row 1 is at the bottom.
    pub const QUARTER_TURN: Self = Self(MIRRORS_X | TRANSPOSES);

    /// Those that take a board of `size` onto itself: eight, or four if it is not square.
    pub fn of(size: Size) -> impl Iterator<Item = Self> {
        Self::all().take(if size.width() == size.height() { 8 } else { 4 })
    }

    /// All eight. The first four also suit a board that is not square.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    /// The image of `point` on a board of `size`. One off the board stays as it is.
    #[must_use]
    pub fn apply(self, size: Size, point: Point) -> Point {
        if !size.contains(point) {
            return point;
        }
        let mirrored = [size.width() - 1 - point.x(), size.height() - 1 - point.y()];
        let [x, y] = self.choose([point.x(), point.y()], mirrored);
        Point::at(x, y)
    }

    /// The image of two coordinates, given what each is once `mirrored`.
    fn choose<T: Copy>(self, plain: [T; 2], mirrored: [T; 2]) -> [T; 2] {
        let x = if self.0 & MIRRORS_X == 0 { plain[0] } else { mirrored[0] };
        let y = if self.0 & MIRRORS_Y == 0 { plain[1] } else { mirrored[1] };
        if self.0 & TRANSPOSES == 0 { [x, y] } else { [y, x] }
    }

    /// This one, and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        // After an exchange of the axes, a lone mirror acts on the other one.
        let next = if self.0 & TRANSPOSES == 0 {
            next
        } else {
            next.with_the_other_mirror()
        };
        Self(self.0 ^ next.0)
    }

    /// The one that undoes this one.
    pub(crate) fn inverse(self) -> Self {
        if self.0 & TRANSPOSES == 0 {
            self
        } else {
            self.with_the_other_mirror()
        }
    }

    fn with_the_other_mirror(self) -> Self {
        if matches!(self.0 & MIRRORS, MIRRORS_X | MIRRORS_Y) {
            Self(self.0 ^ MIRRORS)
        } else {
            self
        }
    }
}

/// Whether two moves are alike by the pattern of the stones, ignoring the edges of the board.
pub fn are_symmetric(game: &Game, a: Point, b: Point) -> bool {
    // Measured from the stones' centre of gravity, a symmetry of the pattern needs no shift.
    let stones = game.stones();
    let place = |point: Point| {
        let mut sum = [0, 0];
        for stone in stones {
            sum[0] += point.x() as isize - stone.x() as isize;
            sum[1] += point.y() as isize - stone.y() as isize;
        }
        sum
    };
    Symmetry::all().any(|symmetry| {
        let image = |point| symmetry.choose(place(point), place(point).map(|at| -at));
        let is_image = |stone, other| place(other) == image(stone) && game.stone(other) == game.stone(stone);
        let is_kept = |&stone: &Point| stones.iter().any(|&other| is_image(stone, other));
        image(a) == place(b) && stones.iter().all(is_kept)
    })
}

/// The stones in the one orientation that all their mirror images share.
#[cfg(any(feature = "tools", test))]
pub fn canonical(game: &Game) -> Vec<[usize; 3]> {
    let size = game.size();
    let image = |symmetry: Symmetry| {
        let turn = |(index, &point): (usize, &Point)| {
            let point = symmetry.apply(size, point);
            [point.x(), point.y(), index % 2]
        };
        let mut stones: Vec<_> = game.moves().iter().enumerate().map(turn).collect();
        stones.sort_unstable();
        stones
    };
    Symmetry::of(size).map(image).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, Size, parse_moves};

    #[test]
    fn symmetric_ignore_the_edges() {
        let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8h9h7h6").unwrap()).unwrap();
        let symmetric: Vec<_> = game
            .size()
            .points()
            .filter(|&point| are_symmetric(&game, "g8".parse().unwrap(), point))
            .collect();
        assert_eq!(symmetric, parse_moves("g7i7g8i8").unwrap());
    }

    #[test]
    fn mirror_images_and_other_move_orders_are_alike_but_other_colours_are_not() {
        let form =
            |line| canonical(&Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(line).unwrap()).unwrap());
        assert_eq!(form("a2c1d5"), form("k4o3n1"));
        assert_ne!(form("a2c1d5"), form("c1a2d5"));
    }
}
