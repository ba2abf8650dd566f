//! Random openings.

use rand::{Rng, RngExt};

use super::{Game, Point, Rule, Size};

/// A game of `stones` moves (at most 8, so that nobody has won) strewn around a random point,
/// which may be at the edge.
pub(crate) fn random_opening(rule: Rule, size: Size, stones: usize, rng: &mut impl Rng) -> Game {
    debug_assert!(stones <= 8);
    let mut game = Game::new(rule, size);
    let focus = Point::at(rng.random_range(0..size.width()), rng.random_range(0..size.height()));
    let focus = if rng.random_bool(0.2) { size.centre() } else { focus };
    let radius = rng.random_range(2..=4i32);
    while game.moves().len() < stones {
        let mut offset = || rng.random_range(-radius..=radius) as isize;
        if let Some(point) = size.offset(focus, offset(), offset()) {
            // A point that is taken or forbidden is simply drawn again.
            let _ = game.play(point);
        }
    }
    game
}
