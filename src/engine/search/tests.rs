//! What the search promises, against the plain rules.

use crate::support::clock::Instant;
use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::eval::simd::Portable;
use crate::engine::eval::{Network, Parameters};
use crate::engine::threats::Position;
use crate::rules::testing::{after, diagram, endgame, random_games};
use crate::rules::{Board, Color, Game, Outcome, Point, Rule};
use crate::support::random::Random;
use crate::support::slices::{UNWATCHED, run_to_end};

fn legal_moves(game: &Game) -> Vec<Point> {
    game.board().legal_points(game.mover()).collect()
}

fn task<'a>(game: &'a Game, moves: &'a [Point], nodes: u64) -> Task<'a> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let budget = Budget {
        start: Instant::now(),
        target: None,
        limit: None,
        nodes: Some(nodes),
        depth: None,
    };
    let has_every_move = moves == legal_moves(game);
    Task {
        game,
        moves,
        has_every_move,
        lines: 1,
        only_move_matters: false,
        budget,
        params: Params::of(game.rule()),
        threads: 1,
        stop: &NEVER,
    }
}

fn run(task: &Task) -> Report {
    let (tt, weights) = (TranspositionTable::new(1 << 18, 0), Parameters::built_in());
    let wins = WinTable::default();
    run_to_end(search(
        task,
        Tables { tt: &tt, wins: &wins },
        |root| Network::new(Portable, &weights, root),
        UNWATCHED,
        &mut |_| (),
    ))
}

/// Tries every move, and knows only the rules.
#[derive(Default)]
struct BruteForce(HashMap<(Vec<u8>, usize), bool>);

impl BruteForce {
    /// Whether `color`, to move, wins within `plies`.
    fn wins(&mut self, board: &Board, color: Color, plies: usize) -> bool {
        let key = (
            board.size().points().map(|point| board.cell(point) as u8).collect(),
            plies,
        );
        if let Some(&known) = self.0.get(&key) {
            return known;
        }
        let wins = board.empty_points().any(|point| board.wins(point, color))
            || plies > 1
                && board
                    .legal_points(color)
                    .any(|p| self.loses(&after(board, p, color), !color, plies - 1));
        self.0.insert(key, wins);
        wins
    }

    /// Whether `color`, to move, loses within `plies`.
    fn loses(&mut self, board: &Board, color: Color, plies: usize) -> bool {
        let fails = |p| plies > 1 && !board.wins(p, color) && self.wins(&after(board, p, color), !color, plies - 1);
        board.empty_points().next().is_some() && board.legal_points(color).all(fails)
    }
}

#[test]
fn claimed_wins_and_losses_hold_against_brute_force() {
    let mut rng = Random::seed_from_u64(12);
    let mut long_claims = [0; 2];
    for rule in Rule::ALL.repeat(120) {
        let game = endgame(rule, 13, &mut rng);
        let (moves, board, mover) = (legal_moves(&game), game.board(), game.mover());
        let report = run(&Task {
            lines: rng.random_range(1..4),
            ..task(&game, &moves, rng.random_range(1..3_000))
        });
        for Pv { score, moves, .. } in &report.lines {
            let Some(plies) = score.forced_in() else { continue };
            let (next, left) = (after(board, moves[0], mover), plies.unsigned_abs() as usize - 1);
            let mut referee = BruteForce::default();
            let holds = if plies > 0 {
                referee.loses(&next, !mover, left)
            } else {
                referee.wins(&next, !mover, left)
            };
            assert!(holds, "{score} by {} in {game:?}", moves[0]);
            long_claims[usize::from(plies > 0)] += usize::from(left >= 4);
        }
        if let Some(plies @ ..0) = report.score().forced_in() {
            assert!(
                BruteForce::default().loses(board, mover, plies.unsigned_abs() as usize),
                "{game:?}"
            );
        }
    }
    assert!(
        long_claims.iter().all(|&count| count >= 10),
        "only {long_claims:?} long losses and wins were tried"
    );
}

#[test]
fn the_mate_search_proves_only_what_brute_force_confirms() {
    let (mut rng, weights) = (Random::seed_from_u64(14), Parameters::built_in());
    let mut long_proofs = [0; 2];
    for rule in Rule::ALL.repeat(200) {
        let game = endgame(rule, 13, &mut rng);
        let (moves, board, mover) = (legal_moves(&game), game.board(), game.mover());
        let (tt, wins) = (TranspositionTable::new(1 << 18, 0), WinTable::default());
        let shared = worker::Shared {
            task: &task(&game, &moves, 0),
            tables: Tables { tt: &tt, wins: &wins },
            nodes: 0.into(),
            dismissed: false.into(),
        };
        let position = Position::new(&game);
        let network = Network::new(Portable, &weights, &position);
        let mut worker = worker::Worker::new(&shared, network, position, UNWATCHED);
        // Its share is counted from the nodes of the main search.
        for _ in 0..1_000 {
            worker.play(moves[0]);
            worker.position.undo();
        }
        for score in [Score::BEST_ESTIMATE, Score::WORST_ESTIMATE] {
            mate::MateSearch::default().catch_up(&mut worker, score);
        }
        let Some(plies) = worker.probe().and_then(|entry| entry.score.forced_in()) else {
            continue;
        };
        let (mut referee, length) = (BruteForce::default(), plies.unsigned_abs() as usize);
        let holds = if plies > 0 {
            referee.wins(board, mover, length)
        } else {
            referee.loses(board, mover, length)
        };
        assert!(holds, "{plies} in {game:?}");
        long_proofs[usize::from(plies > 0)] += usize::from(length >= 5);
    }
    assert!(long_proofs.iter().all(|&count| count >= 5), "only {long_proofs:?}");
}

#[test]
fn a_line_with_a_forced_result_runs_to_its_five() {
    let mut long_lines = [0; 2];
    for game in random_games(15, 20).take(300) {
        let moves = legal_moves(&game);
        let report = run(&Task {
            lines: 2,
            ..task(&game, &moves, 3_000)
        });
        for line in &report.lines {
            let Some(plies) = line.score.forced_in() else { continue };
            let mut end = game.clone();
            line.moves.iter().for_each(|&point| end.play(point).unwrap());
            let winner = if plies > 0 { game.mover() } else { !game.mover() };
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{line:?} in {game:?}");
            assert!(line.moves.len() <= plies.unsigned_abs() as usize);
            long_lines[usize::from(plies > 0)] += usize::from(line.moves.len() > 5);
        }
    }
    assert!(long_lines.iter().all(|&count| count >= 5), "only {long_lines:?}");
}

#[test]
fn a_stop_at_any_moment_gives_legal_lines_in_order() {
    let mut rng = Random::seed_from_u64(13);
    for game in random_games(13, 12).take(300) {
        let (moves, stop) = (legal_moves(&game), AtomicBool::new(rng.random_bool(0.1)));
        let (lines, threads) = (rng.random_range(1..6), rng.random_range(1..3));
        let report = run(&Task {
            lines,
            threads,
            stop: &stop,
            ..task(&game, &moves, rng.random_range(0..4_000))
        });
        assert_eq!(report.lines.len(), lines.min(moves.len()));
        assert!(report.lines.is_sorted_by(|a, b| a.score >= b.score), "{report:?}");
        for (index, line) in report.lines.iter().enumerate() {
            assert!(
                report.lines[..index]
                    .iter()
                    .all(|earlier| earlier.moves[0] != line.moves[0])
            );
            let mut game = game.clone();
            assert!(
                line.moves.iter().all(|&point| game.play(point).is_ok()),
                "{line:?} in {game:?}"
            );
        }
    }
}

#[test]
fn a_loss_among_some_of_the_moves_is_no_loss_of_the_position() {
    for row in ["O X X X X *", ". * X X X * ."] {
        let (game, defences) = diagram(Rule::Freestyle, Color::White, row);
        let others: Vec<_> = legal_moves(&game)
            .into_iter()
            .filter(|point| !defences.contains(point))
            .collect();
        let report = run(&task(&game, &others, 20_000));
        assert_eq!((report.score().forced_in(), report.refuted.len()), (None, others.len()));
        assert!(report.lines[0].draw_chance().is_some_and(|draw| draw < 1e-6));
    }
}
