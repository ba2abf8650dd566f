//! Making balanced openings.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rand::RngExt;

use super::error::Error;
use crate::rules::{random_opening, symmetry::canonical};
use crate::support::parallel::map_in_order;
use crate::support::random;
use crate::{Engine, Game, Level, Limits, Request, Rule, Size};

/// The most even of many noisy scores looks more even than it is, so fresh searches must confirm it. For each:
/// its nodes, in eighths of the generator's, and how far from a half the mover's chance may be.
const CONFIRMATIONS: [(u64, f64); 3] = [(2, 0.08), (8, 0.07), (40, 0.08)];
/// After this many failures in a row, the board is taken to have no more openings.
const MOST_FAILURES: usize = 2_000;

/// Makes balanced openings, of which no two are alike however the board is turned.
///
/// It strews two to seven stones, then lets the engine add the one that best evens the game.
#[derive(Clone, Debug)]
pub struct Generator {
    recipe: Recipe,
    seen: HashSet<Vec<[usize; 3]>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    rule: Rule,
    size: Size,
    nodes: u64,
    seed: u64,
}

impl Generator {
    /// The most nodes that a match balances its own openings with.
    pub const USUAL_NODES: u64 = 40_000;

    /// Each opening is balanced with `nodes`, and confirmed by searches of up to five times as many.
    #[must_use]
    pub fn new(rule: Rule, size: Size, nodes: u64, seed: u64) -> Self {
        Self {
            recipe: Recipe {
                rule,
                size,
                nodes,
                seed,
            },
            seen: HashSet::new(),
        }
    }

    /// Notes an opening as made. Returns whether it is new.
    pub(super) fn remember(&mut self, game: &Game) -> bool {
        self.seen.insert(canonical(game))
    }

    /// The opening of this `number`, or `None` once `stop` is set.
    ///
    /// # Errors
    /// If the board has no more.
    pub fn generate(&mut self, number: u64, stop: &AtomicBool) -> Result<Option<Game>, Error> {
        let recipe = self.recipe;
        let opening = recipe.find(number, stop, |game| self.remember(game));
        self.check(opening.as_ref(), stop)?;
        Ok(opening)
    }

    pub(super) fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// Fails if the recipe has found no `opening` although it was not stopped.
    pub(super) fn check(&self, opening: Option<&Game>, stop: &AtomicBool) -> Result<(), Error> {
        if opening.is_none() && !stop.load(Relaxed) {
            return Err(Error::TooFewOpenings(self.seen.len()));
        }
        Ok(())
    }

    /// Passes the first `count` openings to `take`, in order, until that fails. They are the ones
    /// that [`generate`](Self::generate) gives, whatever the number of `threads`.
    ///
    /// # Errors
    /// If the board has fewer, or `take` fails.
    pub fn generate_all<E: From<Error>>(
        &mut self,
        count: u64,
        threads: usize,
        mut take: impl FnMut(Game) -> Result<(), E>,
    ) -> Result<(), E> {
        let recipe = self.recipe;
        let stop = AtomicBool::new(false);
        // The first balanced opening of each number, which may repeat an earlier one.
        let find = |(): &mut (), number| recipe.find(number, &stop, |_| true);
        let take_all = |candidates: &mut dyn Iterator<Item = Option<Game>>| {
            let result = (0..).zip(candidates).try_for_each(|(number, candidate)| {
                let opening = match candidate {
                    Some(game) if !self.remember(&game) => self.generate(number, &stop)?,
                    candidate => candidate,
                };
                take(opening.ok_or(Error::TooFewOpenings(self.seen.len()))?)
            });
            stop.store(true, Relaxed);
            result
        };
        map_in_order(threads, 0..count, || (), find, take_all)
    }
}

impl Recipe {
    /// The first balanced opening of this `number` that `accept` takes. `None` if there is none, or
    /// once `stop` is set.
    pub(super) fn find(self, number: u64, stop: &AtomicBool, mut accept: impl FnMut(&Game) -> bool) -> Option<Game> {
        let mut rng = random::stream([self.seed, number, 0]);
        let mut engine = Engine::new(Level::Max).seed(rng.random());
        for _ in 0..MOST_FAILURES {
            let mut game = random_opening(self.rule, self.size, rng.random_range(2..=7), &mut rng);
            let is_balanced = self.balance(&mut engine, &mut game, stop);
            if stop.load(Relaxed) {
                break;
            }
            if is_balanced && accept(&game) {
                return Some(game);
            }
        }
        None
    }

    /// Adds the stone that best evens `game`. Returns whether that is even enough.
    fn balance(self, engine: &mut Engine, game: &mut Game, stop: &AtomicBool) -> bool {
        let eighths = |count: u64| Limits::default().nodes((self.nodes / 8).saturating_mul(count));
        let Ok(last) = engine.balance_one(&Request::new(game, &eighths(4)).stop_on(stop), 0) else {
            return false;
        };
        if game.play(last.moves[0]).is_err() {
            return false;
        }
        CONFIRMATIONS.into_iter().all(|(count, imbalance)| {
            let report = engine.analyse(&Request::new(game, &eighths(count)).stop_on(stop), |_| ());
            report.is_ok_and(|report| (report.score().win_chance() - 0.5).abs() <= imbalance)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_do_not_change_what_a_seed_gives() {
        let never = AtomicBool::new(false);
        let fresh = Generator::new(Rule::Freestyle, Size::square(7).unwrap(), 80, 3);
        // The first candidate of number 2 is then a repeat.
        let mut alone = fresh.clone();
        let avoided = fresh.clone().generate(2, &never).unwrap().unwrap();
        alone.remember(&avoided);
        let mut together = alone.clone();

        let expected: Vec<_> = (0..6).filter_map(|n| alone.generate(n, &never).unwrap()).collect();
        let mut openings = Vec::new();
        let result = together.generate_all(1000, 3, |game| {
            openings.push(game);
            anyhow::ensure!(openings.len() < 6, "enough");
            Ok(())
        });
        assert_eq!(result.unwrap_err().to_string(), "enough");
        assert_eq!(openings, expected);
        assert!(!openings.contains(&avoided));
    }
}
