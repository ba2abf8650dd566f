//! Turning and mirroring the board.

use super::{Game, Point};

/// Whether two moves are alike by the pattern of the stones, ignoring the edges of the board.
pub fn are_twins(game: &Game, a: Point, b: Point) -> bool {
    // Measured from the stones' centre of gravity, a symmetry of the pattern needs no shift.
    let (stones, axes) = (game.stones(), [Point::x, Point::y]);
    let place = |point: Point| {
        axes.map(|axis| stones.iter().map(|&stone| axis(point) as isize - axis(stone) as isize).sum::<isize>())
    };
    (0..8).any(|symmetry| {
        let image = |point| {
            let [x, y] = place(point);
            let (x, y) = (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y });
            if symmetry & 4 == 0 { [x, y] } else { [y, x] }
        };
        let is_kept = |&stone: &Point| {
            stones.iter().any(|&other| place(other) == image(stone) && game.stone(other) == game.stone(stone))
        };
        image(a) == place(b) && stones.iter().all(is_kept)
    })
}

/// The stones in the one orientation that all their mirror images share.
#[cfg(any(feature = "tools", test))]
pub fn canonical(game: &Game) -> Vec<[usize; 3]> {
    let (width, height) = (game.size().width(), game.size().height());
    let image = |symmetry: usize| {
        let turn = |(index, point): (usize, &Point)| {
            let x = if symmetry & 1 == 0 { point.x() } else { width - 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { height - 1 - point.y() };
            if symmetry & 4 == 0 { [x, y, index % 2] } else { [y, x, index % 2] }
        };
        let mut stones: Vec<_> = game.moves().iter().enumerate().map(turn).collect();
        stones.sort_unstable();
        stones
    };
    (1..if width == height { 8 } else { 4 }).map(image).fold(image(0), Ord::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, Size, parse_moves};

    #[test]
    fn twins_ignore_the_edges() {
        let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8h9h7h6").unwrap()).unwrap();
        let twins: Vec<_> =
            game.size().points().filter(|&point| are_twins(&game, "g8".parse().unwrap(), point)).collect();
        assert_eq!(twins, parse_moves("g7i7g8i8").unwrap());
    }

    #[test]
    fn mirror_images_and_other_move_orders_are_alike_but_other_colours_are_not() {
        let form =
            |line| canonical(&Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(line).unwrap()).unwrap());
        assert_eq!(form("a2c1d5"), form("k4o3n1"));
        assert_ne!(form("a2c1d5"), form("c1a2d5"));
    }
}
