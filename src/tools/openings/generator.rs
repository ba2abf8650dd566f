//! Making balanced openings.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Result, bail};
use rand::RngExt;

use crate::rules::{random_opening, symmetry::canonical};
use crate::{Engine, Game, Level, Limits, Request, Rule, Size, random};

pub const USUAL_NODES: u64 = 40_000;
/// The closest of many noisy scores flatters, so searches of their own have the last word. Each has
/// so many eighths of the nodes of the balancing, and must find the mover's chance this near a half.
const CONFIRMATIONS: [(u64, f64); 3] = [(2, 0.08), (8, 0.07), (40, 0.08)];
/// After so many failures in a row, the board is taken to have no more.
const MOST_FAILURES: usize = 2_000;

/// Strews some stones, then lets the engine add the one that best evens the game.
pub struct Generator {
    rule: Rule,
    size: Size,
    nodes: u64,
    seed: u64,
    seen: HashSet<Vec<[usize; 3]>>,
}

impl Generator {
    pub fn new(rule: Rule, size: Size, nodes: u64, seed: u64) -> Self {
        Self {
            rule,
            size,
            nodes,
            seed,
            seen: HashSet::new(),
        }
    }

    pub fn avoid(&mut self, game: &Game) {
        self.seen.insert(canonical(game));
    }

    /// The opening of this `number`, which is unlike the others however the board is turned. `None`
    /// once `halt` is set.
    pub fn generate(&mut self, number: u64, halt: &AtomicBool) -> Result<Option<Game>> {
        let mut rng = random::stream([self.seed, number, 0]);
        let mut engine = Engine::new(Level::Max).seed(rng.random());
        let eighths = |count: u64| Limits::default().nodes((self.nodes / 8).saturating_mul(count));
        for _ in 0..MOST_FAILURES {
            let mut game = random_opening(self.rule, self.size, rng.random_range(2..=7), &mut rng);
            let Ok(last) = engine.balance_one(&Request::new(&game, &eighths(4)).stop_on(halt), 0) else {
                continue;
            };
            game.play(last.moves[0])?;
            let is_balanced = CONFIRMATIONS.into_iter().all(|(count, imbalance)| {
                let report = engine.analyse(&Request::new(&game, &eighths(count)).stop_on(halt), |_| ());
                report.is_ok_and(|report| (report.score().win_chance() - 0.5).abs() <= imbalance)
            });
            if halt.load(Relaxed) {
                return Ok(None);
            } else if is_balanced && self.seen.insert(canonical(&game)) {
                return Ok(Some(game));
            }
        }
        bail!("found only {} different balanced openings", self.seen.len())
    }
}
