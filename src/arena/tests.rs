//! Simulated matches, through the code that picks the openings, counts the games and ends the test.

use std::collections::HashMap;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::opening_source::OpeningSource;
use super::schedule::Schedule;
use super::{Book, Hypothesis, Openings, Played, Settings, Sprt, Standings};
use crate::rules::random_opening;
use crate::support::random::Random;
use crate::{Color, Game, Point};

/// Engines that are equal over all openings, though each opening has its usual results.
#[derive(Clone, Copy)]
enum Engines {
    /// They play the same game every time, as at fixed nodes.
    Deterministic,
    /// Their moves differ, and one game in five is a toss-up, as in timed play.
    Noisy,
}

/// The answer of a test of 0 against 50 Elo from a book of four openings, if 2,000 games give one.
fn simulate(engines: Engines, repeat_openings: bool, rng: &mut Random) -> Option<Hypothesis> {
    let mut settings = Settings {
        games: 2_000,
        repeat_openings,
        ..Settings::default()
    };
    let book = Book::parse("h8\nh8i9\nh8h9\nh8j10", settings.rule, settings.size).unwrap();
    settings.openings = Openings::Book(book);
    let sprt = Sprt::new(0.0, 50.0).unwrap();
    let source = OpeningSource::new(&[], &settings, rng.random(), HashMap::new());
    let schedule = Schedule::new(2, &settings);
    let mut standings = Standings::new(2, schedule.pairings.clone());
    let mut usual_winners: HashMap<Vec<Point>, [Option<Color>; 2]> = HashMap::new();
    let toss_up = |rng: &mut Random| (!rng.random_bool(0.2)).then(|| Color::BOTH[rng.random_range(0..2)]);

    for round in 0..settings.rounds() {
        // Random stones stand in for the generator's search.
        let fresh = || random_opening(settings.rule, settings.size, 6, rng);
        let opening = source.given(round).cloned().unwrap_or_else(fresh);
        let usual = usual_winners.entry(opening.moves().to_vec());
        let usual = *usual.or_insert_with(|| [toss_up(rng), toss_up(rng)]);
        for (number, mut winner) in (2 * round..).zip(usual) {
            let mut game = opening.clone();
            if matches!(engines, Engines::Noisy) {
                game.play(game.board().empty_points().choose(rng).unwrap()).unwrap();
                if rng.random_bool(0.2) {
                    winner = toss_up(rng);
                }
            }
            standings.add(&played(number, schedule.engines(number), game, winner));
        }
        if let Some(verdict) = sprt.verdict(standings.tally(0, 1).pairs) {
            return Some(verdict);
        }
    }
    None
}

fn played(number: u64, engines: [usize; 2], game: Game, winner: Option<Color>) -> Played {
    Played {
        number,
        engines,
        game,
        given: 0,
        reports: Vec::new(),
        winner,
        forfeit: None,
        is_adjudicated: false,
        effort: Default::default(),
        ignored: Default::default(),
    }
}

fn verdicts(tests: usize, engines: Engines, repeat_openings: bool) -> Vec<Option<Hypothesis>> {
    let mut rng = Random::seed_from_u64(1);
    (0..tests)
        .map(|_| simulate(engines, repeat_openings, &mut rng))
        .collect()
}

fn false_gains(verdicts: &[Option<Hypothesis>]) -> usize {
    let is_gain = |verdict: &&Option<Hypothesis>| **verdict == Some(Hypothesis::H1);
    let count = verdicts.iter().filter(is_gain).count();
    println!("H1 in {count} of {} tests", verdicts.len());
    count
}

#[test]
fn between_equal_engines_on_a_short_book_the_sprt_keeps_its_promise() {
    for engines in [Engines::Deterministic, Engines::Noisy] {
        let verdicts = verdicts(200, engines, false);
        assert!(verdicts.iter().all(Option::is_some));
        // A test that errs in 5% of its runs is expected to do so 10 times, and passes 15 in one set of 23.
        assert!(false_gains(&verdicts) <= 15);
    }
}

#[test]
fn repeated_openings_would_break_that_promise_unless_the_games_are_identical() {
    assert!(false_gains(&verdicts(40, Engines::Noisy, true)) >= 8);
    assert_eq!(verdicts(3, Engines::Deterministic, true), [None; 3]);
}
