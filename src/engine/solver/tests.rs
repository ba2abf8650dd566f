//! The solver and the checker against brute force, which knows only the rules.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::eval::{Network, Parameters, with_best_kernels};
use crate::rules::testing::{after, endgame, random_games};
use crate::rules::{Board, Color, Game, Point, Rule};
use crate::support::random::Random;
use crate::support::slices::{UNWATCHED, run_to_end};

const METHODS: [Method; 3] = [Method::Fours, Method::Threats, Method::Any];

fn solution(game: &Game, method: Method, first: Option<Point>, most_plies: Option<usize>, threads: usize) -> Solution {
    let (solved, nodes, weights) = (&ProofTable::new(0), &AtomicU64::new(0), Parameters::built_in());
    let is_spent = &|nodes| nodes > if most_plies.is_some() { 20_000_000 } else { 20_000 };
    let task = SolveTask {
        game,
        method,
        first,
        most_plies,
        solved,
        threads,
        bytes: 400_000,
        nodes,
        last_node: u64::MAX,
        stop: &AtomicBool::new(false),
    };
    with_best_kernels!(kernels => run_to_end(solve(&task, |root| Network::new(kernels, &weights, root), is_spent, UNWATCHED)))
}

struct BruteForce {
    attacker: Color,
    known: HashMap<(Vec<u8>, u8, usize), bool>,
}

impl BruteForce {
    /// Whether the attacker, to move, wins within `moves` of its own.
    fn wins(&mut self, board: &Board, method: Method, moves: usize) -> bool {
        let moves = moves.min(board.empty_points().count());
        let key = (
            board.size().points().map(|point| board.cell(point) as u8).collect(),
            method as u8,
            moves,
        );
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let wins = board
            .legal_points(self.attacker)
            .any(|point| self.wins_with(board, point, method, moves));
        self.known.insert(key, wins);
        wins
    }

    fn wins_with(&mut self, board: &Board, point: Point, method: Method, moves: usize) -> bool {
        let (us, next) = (self.attacker, after(board, point, self.attacker));
        if moves < 2 || board.wins(point, us) {
            return moves > 0 && board.wins(point, us);
        }
        let is_of_the_method = match method {
            Method::Fours => self.wins(&next, method, 1),
            Method::Threats => self.wins(&next, Method::Fours, moves - 1),
            Method::Any => next.empty_points().next().is_some(),
        };
        is_of_the_method
            && next
                .legal_points(!us)
                .all(|reply| !next.wins(reply, !us) && self.wins(&after(&next, reply, !us), method, moves - 1))
    }
}

/// Checks each method within `moves` of the attacker, and returns which of them win.
fn compare(game: &Game, moves: usize, rng: &mut Random) -> [bool; 3] {
    let mut brute = BruteForce {
        attacker: game.mover(),
        known: HashMap::new(),
    };
    let (plies, first) = (Some(2 * moves - 1), game.board().legal_points(game.mover()).choose(rng));
    METHODS.map(|method| {
        let check = |solution, expected: bool| match solution {
            Solution::Win(proof) => assert!(expected && Some(proof.length()) <= plies, "{method:?} {game:?}"),
            other => assert!(!expected && other == Solution::None, "{other:?} {method:?} {game:?}"),
        };
        let expected = brute.wins(game.board(), method, moves);
        check(solution(game, method, None, plies, rng.random_range(1..3)), expected);
        if let Some(point) = first {
            check(
                solution(game, method, first, plies, 1),
                brute.wins_with(game.board(), point, method, moves),
            );
        }
        expected
    })
}

#[test]
fn win_and_none_agree_with_brute_force_to_the_end_of_the_game() {
    let mut rng = Random::seed_from_u64(4);
    let wins = Rule::ALL
        .repeat(25)
        .into_iter()
        .filter(|&rule| compare(&endgame(rule, 8, &mut rng), 99, &mut rng)[2]);
    assert!((20..100).contains(&wins.count()));
}

#[test]
fn they_agree_for_short_wins_on_open_boards() {
    let mut rng = Random::seed_from_u64(6);
    let results: Vec<_> = random_games(6, 7)
        .take(150)
        .map(|game| compare(&game, 3, &mut rng))
        .collect();
    assert!(
        [[true; 3], [false, true, true], [false; 3]]
            .iter()
            .all(|kind| results.contains(kind))
    );
}

#[test]
fn the_main_line_of_each_proof_is_a_legal_game_that_its_mover_wins() {
    let mut proofs = 0;
    for game in random_games(3, 12).filter(|game| game.outcome().is_none()).take(200) {
        let Solution::Win(proof) = solution(&game, Method::Threats, None, None, 1) else {
            continue;
        };
        let start = |defence: crate::Defence| [vec![proof.first_move(), defence.point], defence.line].concat();
        for line in proof.defences().into_iter().map(start).chain([proof.main_line()]) {
            let mut played = game.clone();
            assert!(
                line.iter().all(|&point| played.play(point).is_ok()) && line.len() <= proof.length(),
                "{line:?} {game:?}"
            );
            assert_eq!(played.outcome(), Some(crate::Outcome::Win(game.mover())));
        }
        proofs += 1;
    }
    assert!(proofs > 50, "{proofs}");
}

/// Follows a proof against every reply, in the simplest way there is.
fn holds(proof: &crate::Proof, board: &Board, index: usize) -> bool {
    let (us, attack) = (proof.game.mover(), &proof.attacks[index]);
    survives(
        board,
        attack.point,
        us,
        &|next, reply| match attack.replies.iter().find(|listed| listed.0 == reply) {
            _ if has_five(next, us) => true,
            Some(&(_, index)) => holds(proof, next, index),
            None => series_holds(next, &attack.otherwise, us),
        },
    )
}

fn series_holds(board: &Board, series: &[Point], us: Color) -> bool {
    let is_four = |&(&four, _): &(&Point, _)| has_five(&after(board, four, us), us);
    let goes_on = |(&four, rest)| survives(board, four, us, &|next, _| series_holds(next, rest, us));
    has_five(board, us) || series.split_first().filter(is_four).is_some_and(goes_on)
}

fn survives(board: &Board, point: Point, us: Color, goes_on: &dyn Fn(&Board, Option<Point>) -> bool) -> bool {
    let next = after(board, point, us);
    let fails = |reply| !next.wins(reply, !us) && goes_on(&after(&next, reply, !us), Some(reply));
    let is_full = next.empty_points().next().is_none();
    board.is_legal(point, us) && (board.wins(point, us) || !is_full && next.legal_points(!us).all(fails))
}

fn has_five(board: &Board, color: Color) -> bool {
    board.empty_points().any(|point| board.wins(point, color))
}

#[test]
fn a_proof_with_a_reply_removed_or_a_move_changed_is_refused_unless_it_still_holds() {
    let (mut rng, mut refused) = (Random::seed_from_u64(5), 0);
    for rule in Rule::ALL.repeat(60) {
        let game = endgame(rule, 12, &mut rng);
        let Solution::Win(proof) = solution(&game, Method::Threats, None, None, 1) else {
            continue;
        };
        assert!(holds(&proof, game.board(), 0));
        let points: Vec<_> = game.board().empty_points().collect();
        for _ in 0..8 {
            let mut damaged = proof.clone();
            let attack = &mut damaged.attacks[rng.random_range(0..proof.size())];
            match rng.random_range(0..3) {
                0 if !attack.replies.is_empty() => _ = attack.replies.remove(rng.random_range(0..attack.replies.len())),
                1 if !attack.otherwise.is_empty() => attack.otherwise[0] = *points.choose(&mut rng).unwrap(),
                _ => attack.point = *points.choose(&mut rng).unwrap(),
            }
            assert!(
                damaged.verify().is_err() || holds(&damaged, game.board(), 0),
                "{damaged:?}"
            );
            refused += usize::from(damaged.verify().is_err());
        }
    }
    assert!(refused > 100, "{refused}");
}
