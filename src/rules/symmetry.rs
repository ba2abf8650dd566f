//! Turning and mirroring the board.

use super::{Game, Point};

/// The stones in the one orientation that all their mirror images share.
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
    fn mirror_images_and_other_move_orders_are_alike_but_other_colours_are_not() {
        let form =
            |line| canonical(&Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(line).unwrap()).unwrap());
        assert_eq!(form("a2c1d5"), form("k4o3n1"));
        assert_ne!(form("a2c1d5"), form("c1a2d5"));
    }
}
