//! Jobs: their callbacks, their slices and their stack.

use std::ops::ControlFlow::{Break, Continue};
use std::time::Duration;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::engine::solver::{Method, Solution};
use crate::rules::opening::{Action, Opening, OpeningRule, Phase};
use crate::rules::{Color, Error, Game, Point, Rule, Size, parse_moves, random_opening};
use crate::support::random::Random;

fn engine() -> Engine {
    Engine::new(Level::Max).seed(1)
}

fn game(rule: Rule, moves: &str) -> Game {
    Game::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn even_game() -> Game {
    game(Rule::Freestyle, "i12g11k12h10i13i11")
}

/// Black wins by threats in nine moves.
fn puzzle() -> Game {
    game(Rule::Renju, "h6i5k6l5l6j6i7g8h8i8k8j8h9g9i10h10")
}

fn opening(rule: OpeningRule, actions: &str) -> Opening {
    let mut opening = Opening::start(rule, game(Rule::Renju, "")).unwrap();
    for action in actions.split_whitespace() {
        opening.apply(action.parse().unwrap()).unwrap();
    }
    opening
}

/// The answer, and the nodes that it took.
fn whole<T>(job: &Job<T>) -> (T, u64) {
    let mut nodes = 0;
    let answer = engine().run(job, |progress| {
        nodes = progress.nodes;
        Continue(())
    });
    (answer.unwrap(), nodes)
}

/// The answer in the shortest slices that there are, its nodes, and the number of slices.
fn sliced<T: Clone + 'static>(engine: Engine, job: &Job<T>) -> (T, u64, u64) {
    let mut job = engine.start(job.clone());
    let (mut nodes, mut slices) = (0, 0);
    while !job.is_done() {
        nodes = job.advance(Duration::ZERO).nodes;
        slices += 1;
    }
    (job.finish().1.unwrap(), nodes, slices)
}

fn endless_jobs() -> Vec<Job<()>> {
    let (game, limits) = (even_game(), Limits::infinite());
    let mut jobs = vec![
        Job::choose(game.clone(), limits).map(drop),
        Job::analyse(game.clone(), limits)
            .with(|request| request.lines(3))
            .map(drop),
        Job::open(opening(OpeningRule::Soosyrv8, "h8 i9 j10 stay g7"), limits).map(drop),
    ];
    for ask in [Job::solve, Job::shortest_win, Job::first_moves, Job::replies] {
        jobs.push(ask(game.clone(), Method::Any, limits).map(drop));
    }
    jobs
}

#[test]
fn every_job_answers_once_its_callback_breaks() {
    for threads in [1, 2] {
        for job in endless_jobs() {
            let mut counts = Vec::new();
            let answer = engine().threads(threads).run(&job, |progress| {
                counts.push(progress.nodes);
                if progress.nodes > 2_000 {
                    Break(())
                } else {
                    Continue(())
                }
            });
            assert!(
                answer.is_ok() && counts.is_sorted() && counts.last() > Some(&2_000),
                "{job:?}"
            );
        }
    }
}

#[test]
fn every_job_pauses_often_and_answers_when_it_is_finished_early() {
    for job in endless_jobs() {
        let mut sliced = engine().start(job.clone());
        let mut nodes = 0;
        while nodes < 10_000 {
            let before = std::mem::replace(&mut nodes, sliced.advance(Duration::ZERO).nodes);
            assert!(nodes - before < 2_000 && !sliced.is_done(), "{job:?}");
        }
        assert!(sliced.finish().1.is_ok());
        assert!(engine().start(job).finish().1.is_ok());
    }
}

#[test]
fn a_sliced_search_reaches_its_depth_without_starting_over() {
    let job = Job::analyse(even_game(), Limits::default().depth(11)).with(|request| request.lines(2));
    let (_, whole_nodes) = whole(&job);
    let (report, nodes, slices) = sliced(engine(), &job);
    assert_eq!((report.depth, report.lines.len()), (11, 2));
    assert!(
        slices > 30 && nodes < 3 * whole_nodes,
        "{nodes} nodes in {slices} slices, against {whole_nodes}"
    );
}

#[test]
fn a_sliced_search_ends_even_if_its_table_holds_little() {
    let mut engine = engine().threads(2);
    engine.set_hash_size(Some(0));
    let (report, ..) = sliced(engine, &Job::analyse(even_game(), Limits::default().depth(12)));
    assert_eq!(report.depth, 12);
}

#[test]
fn a_sliced_solver_gives_the_same_answers_for_few_more_nodes() {
    let limits = Limits::infinite();
    for job in [
        Job::solve(puzzle(), Method::Threats, limits),
        Job::shortest_win(puzzle(), Method::Threats, limits),
        Job::first_moves(puzzle(), Method::Threats, limits.depth(9)),
        Job::replies(puzzle().pass().unwrap(), Method::Threats, limits.depth(9)),
    ] {
        let (expected, whole_nodes) = whole(&job);
        let (answer, nodes, slices) = sliced(engine(), &job);
        assert_eq!(answer, expected);
        assert!(
            slices > 5 && nodes < whole_nodes * 11 / 10,
            "{nodes} nodes in {slices} slices, against {whole_nodes}"
        );
    }
}

#[test]
fn the_shortest_win_is_certain_on_any_number_of_threads() {
    let job = Job::shortest_win(puzzle(), Method::Threats, Limits::infinite());
    let Answer::ShortestWin {
        solution: Solution::Win(proof),
        is_certain,
    } = sliced(engine().threads(2), &job).0
    else {
        panic!("there is a win");
    };
    assert_eq!((proof.length(), is_certain), (9, true));
}

#[test]
fn a_job_has_its_own_level_and_leaves_out_what_it_excludes() {
    let mut engine = engine();
    let mut choose = |job: Job<Choice>| engine.run(&job, |_| Continue(())).unwrap();
    let job = Job::choose(even_game(), Limits::default().nodes(500));
    assert_eq!(choose(job.clone().level(Level::FiveTuple)).score, None);
    let best = choose(job.clone());
    assert!(best.score.is_some());
    let others = job.with(move |request| request.excluding(&[best.point]));
    assert_ne!(choose(others).point, best.point);
}

#[test]
fn offers_that_have_been_made_are_not_made_again() {
    let mut opening = opening(OpeningRule::Soosyrv8, "h8 i9 j10 stay g7 3 stay");
    let limits = Limits::default().nodes(3_000);
    let offers = |opening: &Opening| whole(&Job::open(opening.clone(), limits)).0;
    // The position is its own mirror image in the diagonal.
    let Action::Point(best) = offers(&opening)[0] else {
        panic!("an offer is a point")
    };
    opening
        .apply(Action::Point(Point::new(14 - best.y(), 14 - best.x()).unwrap()))
        .unwrap();
    for action in offers(&opening) {
        opening.apply(action).unwrap();
    }
    assert_eq!(opening.turn(), Some((Color::White, Phase::Keep)));
}

#[test]
fn a_game_that_is_over_is_refused_by_every_job() {
    let over = game(Rule::Freestyle, "a1a9b1b9c1c9d1d9e1");
    for job in endless_jobs()
        .into_iter()
        .filter(|job| job.game().rule() == Rule::Freestyle)
    {
        let job = Job {
            game: over.clone(),
            ..job
        };
        assert_eq!(engine().run(&job, |_| Continue(())), Err(Error::GameOver));
    }
}

/// Black has 52 closed threes that lead nowhere, so that a search of fours runs through them all.
fn many_fours() -> Game {
    let mut stones = Vec::new();
    for y in (0..25).step_by(2) {
        for left in [0, 6, 12, 18] {
            let colors = [Color::White, Color::Black, Color::Black, Color::Black];
            for (x, color) in (left..).zip(colors) {
                stones.push((Point::new(x, y).unwrap(), Some(color)));
            }
        }
    }
    // Neutral rows keep the others apart.
    for point in Size::square(25).unwrap().points().filter(|point| point.y() % 2 == 1) {
        stones.push((point, None));
    }
    Game::set_up(Rule::Freestyle, Size::square(25).unwrap(), stones, Color::Black).unwrap()
}

#[test]
fn the_solver_goes_deep_on_a_thread_with_little_stack() {
    let job = Job::solve(many_fours(), Method::Fours, Limits::default().nodes(50_000));
    let mut engine = engine();
    engine.prepare(Rule::Freestyle);
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let answer = thread
        .spawn(move || engine.run(&job, |_| Continue(())))
        .unwrap()
        .join()
        .unwrap();
    assert_eq!(answer, Ok(Answer::Win(Solution::Unknown)));
}

/// Plays a claimed win out against a mixture of stubborn and random replies, with a few nodes a move.
fn play_out(engine: &mut Engine, mut game: Game, mut choice: Choice, rng: &mut Random) {
    let mut defender = Engine::new(Level::Max);
    loop {
        let claim = choice.score.unwrap();
        game.play(choice.point).unwrap();
        if game.outcome().is_some() {
            return;
        }
        let reply = if rng.random_bool(0.8) {
            defender.choose(&game, &Limits::default().nodes(300)).unwrap().point
        } else {
            game.legal_moves().choose(rng).unwrap()
        };
        game.play(reply).unwrap();
        choice = engine
            .choose(&game, &Limits::default().nodes(rng.random_range(0..200)))
            .unwrap();
        assert!(
            choice.score.unwrap().above(claim) >= 2,
            "{claim}, then {choice:?} in {game:?}"
        );
    }
}

#[test]
fn a_claimed_win_gets_nearer_with_every_move_at_any_limits() {
    let mut rng = Random::seed_from_u64(19);
    let mut long_wins = 0;
    for rule in Rule::ALL.repeat(4) {
        let mut game = random_opening(rule, Size::default(), 6, &mut rng);
        let mut engines = [engine(), engine()];
        engines[0].set_hash_size(Some(0));
        while game.outcome().is_none() && game.moves().len() < 50 {
            let nodes = [5_000, 50][game.mover()];
            let engine = &mut engines[game.mover()];
            let choice = engine.choose(&game, &Limits::default().nodes(nodes)).unwrap();
            if let Some(plies @ 1..) = choice.score.unwrap().forced_in() {
                long_wins += usize::from(plies >= 11);
                play_out(engine, game, choice, &mut rng);
                break;
            }
            game.play(choice.point).unwrap();
        }
    }
    assert!(long_wins >= 5, "only {long_wins} wins were long");
}

#[test]
fn pondering_leaves_a_quick_move_its_small_table() {
    let game = Game::new(Rule::Freestyle, Size::default());
    let limits = Limits::default().nodes(10_000);
    let table_after = |ponders: bool| {
        let mut engine = Engine::new(Level::Max);
        if ponders {
            engine.ponder(&game, &limits, &std::sync::atomic::AtomicBool::new(true));
        }
        (
            engine.memory.size_for(&limits.budget(&game), 1),
            engine.memory.hash_size,
        )
    };
    assert_eq!(table_after(true), table_after(false));
}
