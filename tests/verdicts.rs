//! Proofs, searches, false claims, edits, changes of rule and merges, mixed at random and held to brute force.

#![cfg(feature = "tools")]

mod common;

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use common::{Dialogue, ENGINE, fivefold, text};
use fivefold::database::{Database, DatabaseValue, Position, PositionKey, Purpose, Source, Verdict};
use fivefold::deepen::{Audit, Deepener, Settings, Status};
use fivefold::records::ReadOptions;
use fivefold::{Color, Engine, Game, Job, Level, Limits, Method, Outcome, Point, Request, Rule, Size};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

/// With their codes in the protocol.
const RULES: [(Rule, u8); 3] = [(Rule::Freestyle, 0), (Rule::Standard, 1), (Rule::Renju, 4)];
const SIDE: usize = 7;
const EMPTY_POINTS: usize = 7;
const ROUNDS: usize = 24;
const STEPS: usize = 14;

/// Brute force, which knows only the rules.
#[derive(Default)]
struct Oracle(HashMap<PositionKey, Outcome>);

impl Oracle {
    fn outcome(&mut self, game: &Game) -> Outcome {
        let key = Position::of(game).unwrap().key();
        if let Some(outcome) = game.outcome().or(self.0.get(&key).copied()) {
            return outcome;
        }
        let outcomes: Vec<_> = game
            .legal_moves()
            .map(|point| self.outcome(&after(game, point)))
            .collect();
        let ladder = [Outcome::Win(game.mover()), Outcome::Draw, Outcome::Win(!game.mover())];
        let best = ladder.into_iter().find(|outcome| outcomes.contains(outcome)).unwrap();
        self.0.insert(key, best);
        best
    }

    /// Checks every verdict that is more than a claim, and returns how many are proved.
    fn check(&mut self, database: &Database) -> usize {
        let mut proofs = 0;
        for (position, value) in database
            .positions()
            .filter(|(_, value)| value.source() > Some(Source::Claim))
        {
            let truth = match self.outcome(&position.game()) {
                Outcome::Draw => Verdict::Draw,
                Outcome::Win(winner) if winner == position.mover() => Verdict::Loss,
                Outcome::Win(_) => Verdict::Win,
            };
            assert_eq!(
                value.verdict(),
                Some(truth),
                "{position} in {}: {value:?}",
                position.rule()
            );
            proofs += usize::from(value.source() == Some(Source::Proof));
        }
        proofs
    }
}

fn after(game: &Game, point: Point) -> Game {
    let mut next = game.clone();
    next.play(point).unwrap();
    next
}

/// Whether one side has four or five of five points in a row, and the other none.
fn has_four(game: &Game) -> bool {
    let size = game.size();
    size.points().any(|start| {
        [(1, 0), (0, 1), (1, 1), (1, -1)].into_iter().any(|(dx, dy)| {
            let point = |i: isize| {
                Point::new(
                    start.x().checked_add_signed(i * dx)?,
                    start.y().checked_add_signed(i * dy)?,
                )
            };
            let row: Vec<_> = (0..5).filter_map(point).filter(|&point| size.contains(point)).collect();
            let stones: Vec<_> = row.iter().filter_map(|&point| game.stone(point)).collect();
            row.len() == 5 && stones.len() >= 4 && stones.iter().all(|&stone| stone == stones[0])
        })
    })
}

/// One position under each rule. It has no four, and its empty points lie in two rows that one side has most of.
fn endgame(rng: &mut ChaCha8Rng) -> [Game; 3] {
    let size = Size::square(SIDE).unwrap();
    loop {
        let (row, column) = (rng.random_range(0..SIDE), rng.random_range(0..SIDE));
        let is_crossing = |point: &Point| point.y() == row || point.x() == column;
        let empty = size.points().filter(is_crossing).sample(rng, EMPTY_POINTS);
        let mut points: Vec<_> = size.points().filter(|point| !empty.contains(point)).collect();
        points.sort_by_cached_key(|point| rng.random_range(0..if is_crossing(point) { 30 } else { 100 }));
        let strong = *Color::BOTH.choose(rng).unwrap();
        let color = |index| Some(if 2 * index < points.len() { strong } else { !strong });
        let stones = || points.iter().enumerate().map(|(index, &point)| (point, color(index)));
        let games = RULES.map(|(rule, _)| Game::set_up(rule, size, stones(), Color::Black).unwrap());
        if !has_four(&games[0]) {
            return games;
        }
    }
}

/// A position up to `most` moves on, whose game is not over.
fn descendant(game: &Game, most: usize, rng: &mut ChaCha8Rng) -> Game {
    let mut game = game.clone();
    for _ in 0..rng.random_range(0..=most) {
        let next = game.legal_moves().map(|point| after(&game, point));
        game = next
            .filter(|next| next.outcome().is_none())
            .choose(rng)
            .unwrap_or(game.clone());
    }
    game
}

fn read(path: &Path) -> Database {
    Database::from_bytes(&fs::read(path).unwrap(), &ReadOptions::default()).unwrap()
}

fn convert(folder: &Path, arguments: &str) {
    let output = fivefold(folder, &format!("convert {arguments} --force"), "");
    assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
}

/// Does one piece of work on a position, and checks what that shows.
fn work(database: &mut Database, game: &Game, oracle: &mut Oracle, rng: &mut ChaCha8Rng) {
    let settings = Settings::default()
        .nodes(200)
        .total_nodes(rng.random_range(100..20_000));
    let limits = Limits::default().nodes(rng.random_range(5..2_000));
    let mut engine = Engine::new(Level::Max);
    match rng.random_range(0..4) {
        kind @ (0 | 1) => {
            let start = if kind == 0 { Deepener::prove } else { Deepener::prepare };
            let mut deepener = start([game.clone()], &settings).unwrap();
            deepener.advance(database, Duration::MAX);
            let summary = deepener.summary(database);
            assert!(summary.outcome.is_none_or(|outcome| outcome == oracle.outcome(game)));
            for own in summary.moves {
                assert!(
                    own.outcome
                        .is_none_or(|outcome| outcome == oracle.outcome(&after(game, own.line[0])))
                );
            }
        }
        2 => {
            let lines = rng.random_range(1..3);
            let probe = database.probe(&Request::new(game, &limits).lines(lines), Purpose::Analysis);
            let report = probe.search(
                &mut engine,
                |_| (),
                |report, excluded| database.store(game, report, excluded),
            );
            for line in report.unwrap().lines {
                if let Some(plies) = line.score.forced_in() {
                    let winner = if plies > 0 { game.mover() } else { !game.mover() };
                    assert_eq!(oracle.outcome(&after(game, line.moves[0])), Outcome::Win(winner));
                }
            }
        }
        _ => {
            let job = Job::solve(game.clone(), Method::Any, limits);
            if let Some(proof) = engine.run(&job, |_| ControlFlow::Continue(())).unwrap().proof() {
                database.add_proof(proof).unwrap();
            }
        }
    }
}

/// Says something of a move, whatever the truth, as a file or as an edit does. No proof is the worse for it.
fn lie(database: &mut Database, game: &Game, rng: &mut ChaCha8Rng) {
    let position = Position::of(&after(game, game.legal_moves().choose(rng).unwrap())).unwrap();
    let value = match rng.random_range(0..7) {
        0 | 1 => DatabaseValue::win(rng.random_range(0..5)),
        2 | 3 => DatabaseValue::loss(rng.random_range(1..5)),
        kind => DatabaseValue::marked([Verdict::Draw, Verdict::Play, Verdict::Banned][kind - 4]),
    };
    let proofs = |database: &Database| -> Vec<_> {
        let proved = database
            .positions()
            .filter(|(_, value)| value.source() == Some(Source::Proof));
        proved.collect()
    };
    let before = proofs(database);
    if rng.random() {
        database.store_if_better(&position, value);
    } else if database
        .claim(&position, value.with_depth(*[9, 251, 252].choose(rng).unwrap()))
        .is_err()
    {
        assert_eq!(database.value(&position).unwrap().source(), Some(Source::Proof));
    }
    assert_eq!(proofs(database), before);
}

fn passes(database: &Database, game: &Game, winner: Color, is_plain: bool) -> bool {
    let audit = Audit::new(database, game, winner, &Settings::default().nodes(5_000));
    let mut audit = audit.unwrap().plain(is_plain);
    while audit.advance(Duration::MAX) == Status::Working && !audit.has_failed() {}
    audit.holds()
}

/// Has the engine play the winner's side against every defence.
fn play_out(engine: &mut Dialogue, game: &Game, winner: Color, oracle: &mut Oracle) {
    assert_eq!(oracle.outcome(game), Outcome::Win(winner), "{game:?}");
    if game.outcome().is_some() {
        return;
    }
    if game.mover() != winner {
        for point in game.legal_moves() {
            play_out(engine, &after(game, point), winner, oracle);
        }
        return;
    }
    let position = Position::of(game).unwrap();
    let mut board = Vec::new();
    for index in 0..position.stone_count() {
        let color = Color::BOTH[index % 2];
        let point = position.stones(color)[index / 2];
        board.push(format!("{},{},{}", point.x(), point.y(), 1 + u8::from(color != winner)));
    }
    engine.send(&format!("BOARD\n{}\nDONE", board.join("\n")));
    let point = engine.receive().unwrap().parse().unwrap();
    play_out(engine, &after(game, point), winner, oracle);
}

#[test]
fn what_is_proved_is_true_and_a_database_that_passes_keeps_its_win() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let (mut proofs, mut passed, mut failed) = (0, 0, 0);
    for round in 0..ROUNDS {
        let mut oracle = Oracle::default();
        // Most such positions are drawn, and in few does the rule matter.
        let (games, truths) = loop {
            let games = endgame(&mut rng);
            let truths = games.each_ref().map(|game| oracle.outcome(game));
            let is_going_on = games.iter().all(|game| game.outcome().is_none());
            if is_going_on && truths != [Outcome::Draw; 3] && (round % 2 == 0 || truths != [truths[0]; 3]) {
                break (games, truths);
            }
        };
        for name in ["a.db", "b.db"] {
            fs::write(folder.join(name), Database::new().to_bytes()).unwrap();
        }
        for _ in 0..STEPS {
            let name = *["a.db", "b.db"].choose(&mut rng).unwrap();
            let mut database = read(&folder.join(name));
            let start = games.choose(&mut rng).unwrap();
            work(&mut database, &descendant(start, 2, &mut rng), &mut oracle, &mut rng);
            for _ in 0..3 {
                lie(&mut database, &descendant(start, 3, &mut rng), &mut rng);
            }
            fs::write(folder.join(name), database.to_bytes()).unwrap();
            for copy in ["c.db", "c.sgf"] {
                let _ = fs::remove_file(folder.join(copy));
            }
            let rule = RULES.choose(&mut rng).unwrap().0;
            match rng.random_range(0..12) {
                0 => convert(folder, &format!("a.db b.db {name}")),
                1 => {
                    convert(folder, &format!("{name} c.db --rule {rule}"));
                    convert(folder, "b.db c.db b.db");
                }
                2 => {
                    convert(folder, &format!("{name} c.sgf"));
                    convert(folder, &format!("c.sgf c.db --rule {rule}"));
                    convert(folder, "c.db b.db b.db");
                }
                3 => {
                    convert(folder, &format!("{name} c.sgf"));
                    convert(folder, "c.sgf b.db b.db");
                }
                _ => {}
            }
            oracle.check(&database);
            oracle.check(&read(&folder.join("b.db")));
        }
        convert(folder, "a.db b.db a.db");
        let database = read(&folder.join("a.db"));
        proofs += oracle.check(&database);
        for ((game, truth), (_, code)) in games.iter().zip(truths).zip(RULES) {
            for winner in Color::BOTH {
                let passes = [false, true].map(|is_plain| passes(&database, game, winner, is_plain));
                if passes == [false; 2] {
                    failed += usize::from(truth == Outcome::Win(winner));
                    continue;
                }
                let mut command = Command::new(ENGINE);
                let mut engine = Dialogue::start(command.current_dir(folder).args(["--quiet", "--database", "a.db"]));
                engine.send(&format!(
                    "START {SIDE}\nINFO rule {code}\nINFO max_node 5000\nINFO database_readonly 1"
                ));
                assert_eq!(engine.receive().unwrap(), "OK");
                play_out(&mut engine, game, winner, &mut oracle);
                passed += 1;
            }
        }
    }
    assert!(proofs > 100 && passed > 10 && failed > 2, "{proofs} {passed} {failed}");
}
