//! Making balanced openings.

use std::collections::HashSet;

use anyhow::{Result, bail};
use rand::{RngExt, SeedableRng};

use crate::random::Random;
use crate::rules::{random_opening, symmetry::canonical};
use crate::{Engine, Game, Level, Limits, Request, Rule, Size};

/// An opening is balanced if the mover's chance is within this of a half.
const IMBALANCE: f64 = 0.06;
pub const USUAL_NODES: u64 = 40_000;
/// After so many failures in a row, the board is taken to have no more.
const MOST_FAILURES: usize = 2_000;

/// Strews some stones, then lets the engine add the one that best evens the game.
pub struct Generator {
    rule: Rule,
    size: Size,
    nodes: u64,
    engine: Engine,
    rng: Random,
    seen: HashSet<Vec<[usize; 3]>>,
}

impl Generator {
    pub fn new(rule: Rule, size: Size, nodes: u64, seed: u64) -> Self {
        Self {
            rule,
            size,
            nodes,
            engine: Engine::new(Level::Max).seed(seed),
            rng: Random::seed_from_u64(!seed),
            seen: HashSet::new(),
        }
    }

    /// An opening that is unlike the earlier ones, however the board is turned.
    pub fn generate(&mut self) -> Result<Game> {
        for _ in 0..MOST_FAILURES {
            let mut game = random_opening(self.rule, self.size, self.rng.random_range(2..=7), &mut self.rng);
            let share = Limits::default().nodes(self.nodes / 2);
            let Ok(last) = self.engine.balance_one(&Request::new(&game, &share), 0) else { continue };
            game.play(last.moves[0])?;
            // The closest of many noisy scores flatters, so a search of its own has the last word.
            let report = self.engine.analyse(&Request::new(&game, &share), |_| ());
            let is_balanced = report.is_ok_and(|report| (report.score().win_chance() - 0.5).abs() <= IMBALANCE);
            if is_balanced && game.outcome().is_none() && self.seen.insert(canonical(&game)) {
                return Ok(game);
            }
        }
        bail!("found only {} different balanced openings", self.seen.len())
    }
}
