//! Positions for tests: drawn by hand, or random but repeatable.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::{Board, Cell, Color, Game, Point, Rule, Size};
use crate::support::random::Random;

/// Reads a picture of the corner of a 15 x 15 board, and returns the game and its starred points.
/// `X` is black, `O` white, `#` neutral, and `.` and `*` are empty.
pub fn diagram(rule: Rule, mover: Color, picture: &str) -> (Game, Vec<Point>) {
    let (mut stones, mut marked) = (Vec::new(), Vec::new());
    for (y, row) in picture.lines().enumerate() {
        for (x, symbol) in row.split_whitespace().enumerate() {
            let point = Point::new(x, y).unwrap();
            match symbol {
                "X" => stones.push((point, Some(Color::Black))),
                "O" => stones.push((point, Some(Color::White))),
                "#" => stones.push((point, None)),
                "*" => marked.push(point),
                _ => assert_eq!(symbol, "."),
            }
        }
    }
    (Game::set_up(rule, Size::default(), stones, mover).unwrap(), marked)
}

/// Positions of every rule, full of threats but without a five, on boards of up to `side`.
pub fn random_games(seed: u64, side: usize) -> impl Iterator<Item = Game> {
    let mut rng = Random::seed_from_u64(seed);
    Rule::ALL.into_iter().cycle().map(move |rule| {
        let size = Size::new(rng.random_range(7..=side), rng.random_range(7..=side)).unwrap();
        let (density, black_share) = (rng.random_range(0.1..0.45), rng.random_range(0.25..0.75));
        let mut board = Board::new(rule, size);
        let mut stones = Vec::new();
        for point in size.points() {
            let color = if rng.random_bool(black_share) {
                Color::Black
            } else {
                Color::White
            };
            if rng.random_bool(density) && !board.wins(point, color) {
                let color = rng.random_bool(0.97).then_some(color);
                board.set(point, color.map_or(Cell::Wall, Cell::from));
                stones.push((point, color));
            }
        }
        Game::set_up(rule, size, stones, Color::BOTH[rng.random_range(0..2usize)]).unwrap()
    })
}

pub fn after(board: &Board, point: Point, color: Color) -> Board {
    let mut next = board.clone();
    next.set(point, color.into());
    next
}

/// A position without a four, and with `empty` empty points or one more.
pub fn endgame(rule: Rule, empty: usize, rng: &mut Random) -> Game {
    loop {
        let size = Size::new(rng.random_range(6..8), rng.random_range(6..8)).unwrap();
        let (mut board, strong) = (Board::new(rule, size), Color::BOTH[rng.random_range(0..2usize)]);
        for point in size.points().sample(rng, size.area()) {
            let color = if rng.random_bool(0.8) { strong } else { !strong };
            let next = after(&board, point, color);
            if board.empty_points().count() > empty && !next.empty_points().any(|p| next.wins(p, color)) {
                board = next;
            }
        }
        if board.empty_points().count() <= empty + 1 {
            let stones = size
                .points()
                .filter(|&p| !board.is_empty(p))
                .map(|p| (p, board.cell(p).color()));
            return Game::set_up(rule, size, stones, Color::BOTH[rng.random_range(0..2usize)]).unwrap();
        }
    }
}
