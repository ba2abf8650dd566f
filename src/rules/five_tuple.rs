//! The classic five-tuple player, and the place to start reading.
//!
//! Every five points in a line form a window, and every win fills one. A window that holds stones
//! of one side only is worth something to both: to its owner as a chance, to the other as a
//! danger. It adds that worth to each of its empty points, and the richest point is the move.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::rules::{Board, Cell, Color, Direction, Point};

/// The worth of a window with no stones, and with one to four of the mover's.
pub const OWN: [u32; 5] = [7, 35, 800, 15_000, 800_000];
/// The worth of a window with no stones, and with one to four of the opponent's.
pub const OPPOSING: [u32; 5] = [7, 15, 400, 1_800, 100_000];

/// The five-tuple player's choice among the legal `moves`, if there are any.
pub fn choose(board: &Board, mover: Color, moves: &[Point], rng: &mut impl Rng) -> Option<Point> {
    let dangers: Vec<Point> = board.empty_points().filter(|&p| board.wins(p, !mover)).collect();
    let rank = |point| {
        (
            board.wins(point, mover),
            averted(board, point, mover, &dangers),
            score(board, point, mover),
        )
    };
    let ranked: Vec<_> = moves.iter().map(|&point| (rank(point), point)).collect();
    let best = ranked.iter().map(|&(rank, _)| rank).max()?;
    let ties: Vec<_> = ranked.iter().filter(|&&(rank, _)| rank == best).collect();
    ties.choose(rng).map(|&&(_, point)| point)
}

/// How many of the opponent's winning points a stone on `point` spoils. In caro it can do that
/// from a distance, by enclosing the row.
fn averted(board: &Board, point: Point, mover: Color, dangers: &[Point]) -> usize {
    let mut after = board.clone();
    after.set(point, mover.into());
    dangers
        .iter()
        .filter(|&&danger| danger == point || !after.wins(danger, !mover))
        .count()
}

/// The total of the twenty windows that contain the empty `point`.
pub fn score(board: &Board, point: Point, mover: Color) -> u32 {
    let mut total = 0;
    for direction in Direction::ALL {
        for start in -4..=0 {
            let cell = |i| board.cell(point.step(direction, start + i));
            let count = |wanted: Cell| (0..5).filter(|&i| cell(i) == wanted).count();
            let can_win = |color| can_win(board, color, [cell(-1), cell(5)]);
            total += match (count(mover.into()), count((!mover).into()), count(Cell::Wall)) {
                (0, 0, 0) => OWN[0],
                (own, 0, 0) if can_win(mover) => OWN[own],
                (0, opposing, 0) if can_win(!mover) => OPPOSING[opposing],
                _ => 0,
            };
        }
    }
    total
}

/// Whether filling a window would win for `color`, given what stands just beyond its `ends`.
pub fn can_win(board: &Board, color: Color, ends: [Cell; 2]) -> bool {
    let overline = board.rule().needs_exactly_five(color) && ends.contains(&color.into());
    let enclosed = board.rule().is_caro() && ends == [(!color).into(); 2];
    !overline && !enclosed
}

#[cfg(test)]
mod tests {
    use crate::support::random::Random;
    use rand::SeedableRng;

    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::{diagram, random_games};

    #[test]
    fn a_point_gets_the_sum_of_its_windows() {
        // One empty window down, one on the diagonal, and one across.
        let (game, marked) = diagram(Rule::Freestyle, Color::Black, "* X X . . O");
        assert_eq!(score(game.board(), marked[0], Color::Black), 7 + 7 + 800);
        assert_eq!(score(game.board(), marked[0], Color::White), 7 + 7 + 400);
    }

    #[test]
    fn a_row_that_cannot_win_is_worth_nothing() {
        for (rule, row) in [(Rule::Standard, "X X * X X X O"), (Rule::Caro, "O X * X X X O")] {
            let (game, marked) = diagram(rule, Color::Black, row);
            assert_eq!(score(game.board(), marked[0], Color::Black), 7 + 7);
        }
    }

    #[test]
    fn it_wins_when_it_can_and_otherwise_stops_a_loss_when_it_can() {
        let mut rng = Random::seed_from_u64(1);
        for game in random_games(1, 10).take(500) {
            let (board, mover) = (game.board(), game.mover());
            let is_safe = |point| {
                let mut after = board.clone();
                after.set(point, mover.into());
                !after.empty_points().any(|reply| after.wins(reply, !mover))
            };
            let moves: Vec<Point> = board.legal_points(mover).collect();
            let point = choose(board, mover, &moves, &mut rng).unwrap();
            if board.empty_points().any(|p| board.wins(p, mover)) {
                assert!(board.wins(point, mover));
            } else {
                assert_eq!(is_safe(point), board.legal_points(mover).any(is_safe));
            }
        }
    }
}
