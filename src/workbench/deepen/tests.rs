//! The prover, the audit and the zones against brute force, which knows only the rules.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::proof::Zone;
use crate::engine::solver::Method;
use crate::records::database::{Database, DatabaseValue, Position, PositionKey, Verdict};
use crate::rules::testing::{after, random_games};
use crate::rules::{Board, Color, Game, Outcome, Rule, Size, parse_moves};
use crate::support::random::Random;
use crate::{Engine, Level, Limits, Request, Score};

const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];

fn game_after(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

/// A position that a database can hold, without a four, in which `empty` points are left. They lie in two rows,
/// so that there is something to play for.
fn endgame(rule: Rule, empty: usize, rng: &mut Random) -> Game {
    let size = Size::square(7).unwrap();
    loop {
        let (row, column) = (rng.random_range(0..7), rng.random_range(0..7));
        let crossing = size.points().filter(|point| point.y() == row || point.x() == column);
        let left = crossing.sample(rng, empty);
        let strong = Color::BOTH[rng.random_range(0..2usize)];
        let mut points = size
            .points()
            .filter(|point| !left.contains(point))
            .sample(rng, size.area());
        points.sort_by_cached_key(|point| {
            rng.random_bool(if point.y() == row || point.x() == column {
                0.1
            } else {
                0.6
            })
        });
        let count = usize::midpoint(points.len(), usize::from(strong == Color::Black));
        let stones = (points.iter().enumerate())
            .map(|(index, &point)| (point, Some(if index < count { strong } else { !strong })));
        let game = Game::set_up(rule, size, stones, Color::BOTH[points.len() % 2]).unwrap();
        let has_four = |color| left.iter().any(|&point| game.board().wins(point, color));
        if game.board().five().is_none() && game.outcome().is_none() && !Color::BOTH.into_iter().any(has_four) {
            return game;
        }
    }
}

fn brute_force(game: &mut Game, known: &mut HashMap<PositionKey, Outcome>) -> Outcome {
    let key = Position::of(game).unwrap().key();
    if let Some(outcome) = game.outcome().or(known.get(&key).copied()) {
        return outcome;
    }
    let mover = game.mover();
    let mut best = Outcome::Win(!mover);
    for point in game.legal_moves().collect::<Vec<_>>() {
        game.play(point).unwrap();
        let outcome = brute_force(game, known);
        game.undo();
        if outcome == Outcome::Win(mover) || outcome == Outcome::Draw && best != Outcome::Win(mover) {
            best = outcome;
        }
    }
    known.insert(key, best);
    best
}

fn finish(mut deepener: Deepener, database: &mut Database) -> Summary {
    while deepener.advance(database, Duration::from_secs(1)) == Status::Working {}
    deepener.summary(database)
}

fn prove(game: &Game, database: &mut Database) -> Option<Outcome> {
    finish(Deepener::prove([game.clone()], &Settings::default()).unwrap(), database).outcome
}

fn holes(database: &Database, game: &Game, winner: Color, nodes: u64) -> Vec<Hole> {
    let mut audit = Audit::new(database, game, winner, &Settings::default().nodes(nodes)).unwrap();
    while audit.advance(Duration::from_secs(1)) == Status::Working {}
    assert_eq!(audit.holds(), audit.holes().is_empty());
    audit.holes()
}

#[test]
fn every_verdict_and_every_audit_agrees_with_brute_force() {
    let mut rng = Random::seed_from_u64(22);
    for (rule, is_draw) in RULES
        .repeat(8)
        .into_iter()
        .zip([true, false, false, false].into_iter().cycle())
    {
        // A draw takes far more work to prove.
        let empty = if is_draw { 5 } else { 7 };
        let mut known = HashMap::new();
        let (game, truth) = loop {
            let mut game = endgame(rule, empty, &mut rng);
            // Few positions without the threat of two fours are won, and brute force is slow.
            let threats = crate::engine::threats::Position::new(&game);
            let has_threat = |color| threats.has(color, crate::engine::threats::Threat::OpenFour);
            if !is_draw && !Color::BOTH.into_iter().any(has_threat) {
                continue;
            }
            let truth = brute_force(&mut game, &mut known);
            if (truth == Outcome::Draw) == is_draw {
                break (game, truth);
            }
        };
        let (mut proved, mut prepared) = (Database::new(), Database::new());
        assert_eq!(prove(&game, &mut proved), Some(truth), "{game:?}");
        let preparation = Deepener::prepare([game.clone()], &Settings::default().nodes(300)).unwrap();
        assert_eq!(finish(preparation, &mut prepared).outcome, Some(truth), "{game:?}");
        for (position, value) in proved.positions().chain(prepared.positions()) {
            if let Some(claimed) = marks::claimed(value, position.mover()) {
                let five = position.game().board().five().map(Outcome::Win);
                assert_eq!(
                    claimed,
                    five.unwrap_or_else(|| brute_force(&mut position.game(), &mut known))
                );
            }
        }
        for side in Color::BOTH {
            assert_eq!(
                holes(&proved, &game, side, 1_000).is_empty(),
                truth == Outcome::Win(side),
                "{game:?}"
            );
        }
    }
}

#[test]
fn a_proof_holds_by_the_plain_check_with_a_stone_anywhere_outside_its_zone() {
    let (engine, mut rng) = (Engine::new(Level::Max), Random::seed_from_u64(23));
    let (mut threats, mut stones) = (0, 0);
    let is_quiet = |board: &Board| {
        !board
            .empty_points()
            .any(|point| Color::BOTH.iter().any(|&c| board.wins(point, c)))
    };
    for game in random_games(24, 11).filter(|game| is_quiet(game.board())).take(400) {
        let request = Request::new(&game, &Limits::default().nodes(3_000));
        let solution = engine.solver(&request, Method::Threats).unwrap().win();
        let Some(proof) = solution.proof() else { continue };
        let zone = Zone::of(&game, &proof.attacks).expect("both checks agree").relevant;
        threats += usize::from(proof.size() > 1);
        let outside = game.board().empty_points().filter(|&point| !zone.contains(point));
        for point in outside.sample(&mut rng, 12) {
            let board = after(game.board(), point, !game.mover());
            let taken = game.size().points().filter(|&point| !board.is_empty(point));
            let taken = taken.map(|point| (point, board.cell(point).color()));
            let mut burdened = proof.clone();
            burdened.game = Game::set_up(game.rule(), game.size(), taken, game.mover()).unwrap();
            assert_eq!(burdened.verify(), Ok(()), "{point} {proof:?}");
            stones += 1;
        }
        for _ in 0..6 {
            let mut damaged = proof.clone();
            let attack = &mut damaged.attacks[rng.random_range(0..proof.size())];
            if attack.replies.is_empty() || rng.random_bool(0.3) {
                attack.point = game.board().empty_points().choose(&mut rng).unwrap();
            } else {
                attack.replies.remove(rng.random_range(0..attack.replies.len()));
            }
            assert!(
                Zone::of(&game, &damaged.attacks).is_none() || damaged.verify().is_ok(),
                "{damaged:?}"
            );
        }
    }
    assert!(threats > 20 && stones > 200, "{threats} {stones}");
}

#[test]
fn a_proof_with_quiet_moves_survives_restarts_and_shows_a_hole_that_is_cut_into_it() {
    let (game, mut database) = (game_after("h8a1i7o15"), Database::new());
    let settings = Settings::default();
    let mut restarts = 0;
    loop {
        let mut prover = Deepener::prove([game.clone()], &settings).unwrap();
        let mut slices = (0..4 + 8 * restarts).map(|_| prover.advance(&mut database, Duration::ZERO));
        if slices.any(|status| status == Status::Done) {
            break;
        }
        database = Database::from_bytes(&database.to_bytes(), &crate::records::ReadOptions::default()).unwrap();
        restarts += 1;
    }
    assert!(restarts > 0);
    assert_eq!(holes(&database, &game, Color::Black, 1), []);

    let root = Position::of(&game).unwrap();
    for (point, _) in database.children(&root) {
        database.delete(&root.with(point).unwrap());
    }
    assert_eq!(holes(&database, &game, Color::Black, 1)[0].line, game.moves());
}

#[test]
fn an_audit_confirms_a_win_that_only_a_search_finds() {
    let moves = parse_moves("h8h9j7i9j9j8k7i7i6h6k9k8l8m7m9n10l5k4j5f4g5k6l11l9k10i8").unwrap();
    let game = Game::from_moves(Rule::Renju, Size::default(), &moves).unwrap();
    assert_eq!(holes(&Database::new(), &game, Color::Black, 1_000_000), []);
    let found = holes(&Database::new(), &game, Color::Black, 1_000);
    assert!(matches!(&found[..], [hole] if hole.line == moves), "{found:?}");
}

#[test]
fn a_leaf_is_recalled_in_a_like_position_only_if_it_still_wins() {
    let settings = Settings::default();
    let cache = Arc::new(proof_cache::ProofCache::new(1 << 20));
    let mut worker = worker::Worker::new(
        &settings,
        cache,
        Arc::default(),
        Arc::new(allowance::Allowance::new(u64::MAX)),
    );
    let line = |moves| line::Line::of(&game_after(moves)).unwrap();
    let win = worker.solve(&line("h8a1i8a3j8o1"), Color::Black, 1_000).ok().unwrap();
    assert_eq!(win.length, 3);
    let mut simulate = |moves| {
        let hits = worker.cache.probe(&line(moves), Color::Black);
        let win = worker.simulate(&line(moves), Color::Black, &hits);
        win.map(|win| win.point.to_string())
    };
    // Turned by a quarter, with other wasted stones, and with one more of Black's.
    for moves in ["h8b2h9n2h10n13", "h8b2h9n2h10n13c12a7"] {
        assert!(["h7", "h11"].contains(&simulate(moves).unwrap().as_str()));
    }
    // With the three blocked, and with a four of White's that lies far from it.
    assert_eq!([simulate("h8g8i8a3j8k8"), simulate("h8a1i8a2j8a3o15a4")], [None, None]);
}

#[test]
fn a_false_claim_is_neither_believed_nor_confirmed() {
    let (game, mut database) = (game_after("h8a1i8a3j8a5k8"), Database::new());
    let root = Position::of(&game).unwrap();
    database.set_value(&root, DatabaseValue::loss(5));
    database.set_value(&root.with("o1".parse().unwrap()).unwrap(), DatabaseValue::win(4));
    assert_eq!(Audit::claimant(&database, &game), Some(Color::White));
    assert_ne!(holes(&database, &game, Color::White, 100), []);

    let (game, mut database) = (game_after("h8a1i8a15j8o1"), Database::new());
    database.set_value(&Position::of(&game).unwrap(), DatabaseValue::win(4));
    let summary = finish(Deepener::prove([game], &Settings::default()).unwrap(), &mut database);
    assert_eq!(
        (summary.outcome, summary.corrections),
        (Some(Outcome::Win(Color::Black)), 1)
    );
}

#[test]
fn a_claim_is_backed_up_only_as_a_claim() {
    let (game, mut database) = (game_after("h8i9"), Database::new());
    let root = Position::of(&game).unwrap();
    database
        .claim(&root.with("a1".parse().unwrap()).unwrap(), DatabaseValue::win(4))
        .unwrap();
    let settings = Settings::default().total_nodes(2_000);
    let prepared = finish(Deepener::prepare([game.clone()], &settings).unwrap(), &mut database);
    let proved = finish(Deepener::prove([game], &settings).unwrap(), &mut database);
    for summary in [prepared, proved] {
        assert_eq!(
            (summary.outcome, summary.claimed),
            (None, Some(Outcome::Win(Color::Black)))
        );
        assert!(
            summary
                .moves
                .iter()
                .all(|own| own.outcome.is_none() && !own.score.is_forced())
        );
    }
}

#[test]
fn an_audit_holds_the_database_to_what_an_engine_would_play() {
    let (game, mut database) = (game_after("h8a2i8a3j8a4"), Database::new());
    let after = |moves: &str| Position::of(&game_after(&format!("h8a2i8a3j8a4{moves}"))).unwrap();
    // A false claim is not played while there is a proof.
    let mut proof = Database::new();
    prove(&game, &mut proof);
    proof.set_value(&after("o15"), DatabaseValue::win(2));
    assert_eq!(holes(&proof, &game, Color::Black, 100), []);

    database.set_value(&after("k8"), DatabaseValue::win(4));
    assert_eq!(holes(&database, &game, Color::Black, 100), []);
    for (moves, value) in [
        ("o15", DatabaseValue::win(2)),
        ("o15", DatabaseValue::marked(Verdict::Play)),
        // The reply is not stored, and the solver's win needs the banned five.
        ("k8l8g8", DatabaseValue::marked(Verdict::Banned)),
    ] {
        let mut spoilt = database.clone();
        spoilt.set_value(&after(moves), value);
        let mut audit = Audit::new(&spoilt, &game, Color::Black, &Settings::default().nodes(100)).unwrap();
        while !audit.has_failed() && audit.advance(Duration::MAX) == Status::Working {}
        assert_eq!(audit.holes().len(), 1, "{moves} {value}");
    }
}

#[test]
fn a_shallow_search_leaves_a_deep_estimate_as_it_is() {
    let game = game_after("h8i9");
    let root = Position::of(&game).unwrap();
    let settings = Settings::default().nodes(2_000).total_nodes(150_000);
    for (score, start) in [
        (-700, Deepener::prepare as fn(_, &_) -> _),
        (700, Deepener::prepare),
        (700, Deepener::prove),
    ] {
        let (score, mut database) = (Score::estimate(score), Database::new());
        let deep = DatabaseValue::of_position(score, 60);
        database.store_if_better(&root, deep);
        database.store_if_better(
            &root.with("i7".parse().unwrap()).unwrap(),
            DatabaseValue::of_move(score, 59),
        );
        finish(start([game.clone()], &settings).unwrap(), &mut database);
        assert!(database.len() > 2);
        assert_eq!(database.value(&root), Some(deep));
    }
}

#[test]
fn an_unfinished_proof_replaces_only_the_estimates_that_it_sees_beyond() {
    for moves in ["h8h9j10", "h8i9j10", "h8h9j8"] {
        let (game, mut database) = (game_after(moves), Database::new());
        let settings = Settings::default().threads(1).total_nodes(200_000);
        let preparation = Deepener::prepare([game.clone()], &settings.clone().nodes(10_000));
        finish(preparation.unwrap(), &mut database);
        let prepared: Vec<_> = database.positions().collect();
        finish(Deepener::prove([game], &settings).unwrap(), &mut database);
        assert!(database.len() > prepared.len());
        for (position, before) in prepared {
            let after = database.value(&position).unwrap();
            assert!(
                after == before || after.verdict().is_some() || after.depth() > before.depth(),
                "{moves}: {before:?} became {after:?}"
            );
        }
    }
}

#[test]
fn a_deep_estimate_goes_with_the_move_that_it_came_from() {
    let (game, mut database) = (game_after("h8a1i8a3j8"), Database::new());
    let root = Position::of(&game).unwrap();
    let (score, blunder) = (Score::estimate(3_900), root.with("o15".parse().unwrap()).unwrap());
    database.store_if_better(&root, DatabaseValue::of_position(score, 60));
    database.store_if_better(&blunder, DatabaseValue::of_move(score, 59));
    let settings = Settings::default().nodes(200).total_nodes(2_000);
    finish(Deepener::prepare([game], &settings).unwrap(), &mut database);
    assert_eq!(database.value(&blunder).unwrap().verdict(), Some(Verdict::Loss));
    let value = database.value(&root).unwrap();
    assert!(value.depth() < 60 && value.position_score() < Some(score), "{value:?}");
}

#[test]
fn an_unfinished_proof_gives_a_position_the_score_of_one_of_its_replies() {
    for moves in ["h8h9i8", "h8i9i7", "h8h9j8"] {
        let settings = Settings::default().threads(1).total_nodes(100_000);
        let deepener = Deepener::prove([game_after(moves)], &settings).unwrap();
        let summary = finish(deepener, &mut Database::new());
        assert!(summary.score < Some(Score::DRAW), "{summary:?}");
        let mut scores = summary.moves.iter().map(|reply| reply.score);
        assert!(scores.any(|score| Some(score) == summary.score), "{summary:?}");
    }
}

#[test]
fn it_keeps_to_its_nodes() {
    for (threads, start) in [
        (1, Deepener::prove as fn(_, &_) -> _),
        (3, Deepener::prove),
        (3, Deepener::prepare),
    ] {
        let settings = Settings::default().threads(threads).total_nodes(60_000);
        let mut deepener: Deepener = start([game_after("h8i9")], &settings).unwrap();
        assert_eq!(
            deepener.advance(&mut Database::new(), Duration::MAX),
            Status::OutOfNodes
        );
        assert!((60_000..70_000).contains(&deepener.nodes()), "{}", deepener.nodes());
    }
}

#[test]
fn a_proof_is_finished_although_its_positions_are_dropped_and_read_again() {
    let (game, mut database) = (game_after("h8a1i7o15"), Database::new());
    let (mut room, mut reloads) = (2_000, 0);
    let mut status = Status::Full;
    while status == Status::Full {
        room += room / 2;
        let mut deepener = Deepener::prove([game.clone()], &Settings::default()).unwrap();
        deepener.room = room;
        status = Status::Working;
        while status == Status::Working {
            let was_over = deepener.bytes(&database) > room && deepener.held() > 0;
            status = deepener.advance(&mut database, Duration::ZERO);
            reloads += usize::from(was_over && deepener.held() == 0);
        }
    }
    assert!(status == Status::Done && reloads > 0, "{status:?} {reloads}");
    assert_eq!(holes(&database, &game, Color::Black, 1), []);
}

#[test]
fn no_more_of_a_database_is_read_than_there_is_memory_for() {
    let (game, mut database) = (game_after("h8i9"), Database::new());
    let settings = Settings::default().nodes(50).total_nodes(30_000);
    finish(Deepener::prepare([game.clone()], &settings).unwrap(), &mut database);
    assert!(database.len() > 100);
    for start in [Deepener::prepare as fn(_, &_) -> _, Deepener::prove] {
        let mut deepener: Deepener = start([game.clone()], &Settings::default().total_nodes(5_000)).unwrap();
        deepener.room = deepener.bytes(&database) + 20 * memory::HELD_BYTES;
        assert_eq!(deepener.advance(&mut database.clone(), Duration::MAX), Status::Full);
        assert!(deepener.held() < 25, "{}", deepener.held());
    }
}
