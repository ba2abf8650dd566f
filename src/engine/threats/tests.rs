//! The incremental state, the static wins and the defences against the plain rules.

use crate::support::random::Random;
use rand::SeedableRng;
use rand::seq::IteratorRandom;

use super::*;
use crate::rules::testing::{diagram, random_games};
use crate::rules::{Board, Cell, Color, Direction, Game, Point, Rule};

fn after(board: &Board, point: Point, color: Color) -> Board {
    let mut next = board.clone();
    next.set(point, color.into());
    next
}

/// Whether `color`, to move, makes a five within `plies`. It knows only the rules, and to save
/// time follows up only with stones in line with the last one.
fn brute_force_wins(board: &Board, color: Color, plies: usize, tries: &[Point]) -> bool {
    board.empty_points().any(|point| board.wins(point, color))
        || plies > 1
            && tries
                .iter()
                .any(|&point| board.is_legal(point, color) && move_wins(board, point, color, plies))
}

fn move_wins(board: &Board, point: Point, color: Color, plies: usize) -> bool {
    let board = after(board, point, color);
    let star: Vec<Point> = (Direction::ALL.into_iter())
        .flat_map(|direction| (-4..=4).map(move |i| point.step(direction, i)))
        .filter(|&p| board.is_empty(p))
        .collect();
    let threatens = brute_force_wins(&board, color, plies - 2, &star);
    threatens
        && board.legal_points(!color).all(|reply| {
            !board.wins(reply, !color) && brute_force_wins(&after(&board, reply, !color), color, plies - 2, &star)
        })
}

#[test]
fn incremental_state_equals_fresh_state_and_the_rules() {
    let mut rng = Random::seed_from_u64(2);
    for game in random_games(2, 25).take(60) {
        let mut position = Position::new(&game);
        for turn in 0..24 {
            if turn % 3 == 2 {
                position.undo();
            } else {
                position.play(position.board().empty_points().choose(&mut rng).unwrap());
            }
        }
        let (board, mover) = (position.board(), position.mover());
        let stones = board
            .size()
            .points()
            .filter(|&p| !board.is_empty(p))
            .map(|p| (p, board.cell(p).color()));
        let fresh = Position::new(&Game::set_up(board.rule(), board.size(), stones, mover).unwrap());
        assert_eq!(position.key(), fresh.key());
        assert_eq!(position.fours(mover), fresh.fours(mover));
        for point in board.size().points() {
            assert_eq!(position.threats(point), fresh.threats(point));
            assert_eq!(position.is_legal(point), board.is_legal(point, mover));
            let wins = board.cell(point) == Cell::Empty && board.wins(point, mover);
            assert_eq!(position.threats(point)[mover] == Threat::Five, wins);
        }
    }
}

#[test]
fn static_wins_are_real_and_blocks_are_exact() {
    let mut long_wins = 0;
    for game in random_games(3, 9).take(2500) {
        let (board, mover) = (game.board(), game.mover());
        match Position::new(&game).static_result() {
            StaticResult::Win { plies: 1, point } => assert!(board.wins(point, mover)),
            StaticResult::Win { plies, point } => {
                assert!(
                    board.is_legal(point, mover) && move_wins(board, point, mover, plies),
                    "{game:?}"
                );
                long_wins += usize::from(plies == 5);
            }
            StaticResult::Forced(blocks) => {
                let holds = |&p: &Point| !brute_force_wins(&after(board, p, mover), !mover, 1, &[]);
                let holding: PointSet = board.legal_points(mover).filter(holds).collect();
                assert_eq!(holding, blocks.into_iter().flatten().collect(), "{game:?}");
            }
            _ => {}
        }
    }
    assert!(long_wins > 30, "only {long_wins} wins in five plies were tried");
}

/// The opponent's wins are static ones, which the test above checks against the rules.
#[test]
fn every_move_that_is_no_defence_loses() {
    let mut tried = [[0; 2]; Rule::ALL.len()];
    for game in random_games(4, 11).take(30_000) {
        let mut position = Position::new(&game);
        let (StaticResult::Open, Some(defences)) = (position.static_result(), position.defences()) else {
            continue;
        };
        tried[game.rule() as usize][usize::from(defences.plies == 6)] += 1;
        for point in (position.empty_points() - &defences.points).iter() {
            if position.is_legal(point) {
                position.play(point);
                let loses =
                    matches!(position.static_result(), StaticResult::Win { plies, .. } if plies < defences.plies);
                assert!(loses, "{point} defends {game:?}");
                position.undo();
            }
        }
    }
    assert!(tried.as_flattened().iter().all(|&count| count > 50), "{tried:?}");
}

#[test]
fn a_three_has_two_or_three_defences() {
    for row in [". . * X X X * . .", ". * X X * X * .", "O * X X X * * ."] {
        let (game, marked) = diagram(Rule::Freestyle, Color::White, row);
        assert_eq!(
            Position::new(&game).defences().unwrap().points,
            marked.into_iter().collect()
        );
    }
}

#[test]
fn a_caro_four_can_be_enclosed_instead_of_blocked() {
    let (game, marked) = diagram(Rule::Caro, Color::White, "O X X X X * *");
    assert_eq!(
        Position::new(&game).static_result(),
        StaticResult::Forced([Some(marked[0]), Some(marked[1])])
    );
}
