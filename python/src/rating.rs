//! Balanced openings, and the fit of ratings.

use std::sync::atomic::AtomicBool;

use fivefold::Rule;
use fivefold::arena::{self, Book, Generator, HeadToHead};
use pyo3::prelude::*;

use crate::arguments::{RuleArgument, SizeArgument};
use crate::errors::bad_input;
use crate::game::PyGame;
use crate::waiting::attend;

/// A twentieth of what a match spends, since both colours are played from each opening anyway.
const BALANCING_NODES: u64 = Generator::USUAL_NODES / 20;

/// The openings of the built-in book. Only Gomocup's leagues have one.
#[pyfunction]
pub fn book(rule: RuleArgument, size: SizeArgument) -> PyResult<Vec<PyGame>> {
    let (RuleArgument(rule), SizeArgument(size)) = (rule, size);
    let text = match (rule, size.width(), size.height()) {
        (Rule::Freestyle, 15, 15) => include_str!("../../books/freestyle15.txt"),
        (Rule::Freestyle, 20, 20) => include_str!("../../books/freestyle20.txt"),
        (Rule::Standard, 15, 15) => include_str!("../../books/standard.txt"),
        (Rule::Renju, 15, 15) => include_str!("../../books/renju.txt"),
        (Rule::Caro, 15, 15) => include_str!("../../books/caro.txt"),
        _ => return Ok(Vec::new()),
    };
    let book = Book::parse(text, rule, size).map_err(bad_input)?;
    Ok(book.openings().iter().cloned().map(PyGame).collect())
}

/// `count` new openings, or as many as the board has.
#[pyfunction]
pub fn generate(
    py: Python<'_>,
    rule: RuleArgument,
    size: SizeArgument,
    count: u64,
    seed: u64,
) -> PyResult<Vec<PyGame>> {
    let mut generator = Generator::new(rule.0, size.0, BALANCING_NODES, seed);
    let stop = AtomicBool::new(false);
    let opening = |number| generator.generate(number, &stop).ok()?;
    attend(
        py,
        &stop,
        |_| (0..count).map_while(opening).map(PyGame).collect(),
        |()| Ok(()),
    )
}

/// For each player, its rating and the ends of its interval. A result is two players' indices, and the
/// wins, draws and losses of the first.
#[pyfunction]
pub fn fit_ratings(
    fixed: Vec<Option<f64>>,
    results: Vec<(usize, usize, u32, u32, u32)>,
) -> PyResult<Vec<Option<[f64; 3]>>> {
    let mut meetings = Vec::new();
    for (first, second, wins, draws, losses) in results {
        meetings.push(HeadToHead::new(
            [first, second],
            wins.into(),
            draws.into(),
            losses.into(),
        ));
    }
    let ratings = arena::fit_ratings(&fixed, &meetings).map_err(bad_input)?;
    let numbers = |elo: arena::Elo| [elo.estimate, elo.interval[0], elo.interval[1]];
    Ok(ratings.into_iter().map(|rating| rating.map(numbers)).collect())
}
