//! The position that each round of a match starts from.
//!
//! Games from one opening are alike even where their moves differ, so a match that played an opening again would take
//! old evidence for new. Unless that is asked for, a book that runs out is followed by generated openings.

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard};

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::engine_config::EngineConfig;
use super::error::Error;
use super::generator::Generator;
use super::settings::{Openings, Settings};
use crate::Game;
use crate::support::random::Random;

/// The fewest nodes that an opening is balanced with, however few the engines have.
const FEWEST_NODES: u64 = 2_400;

pub struct OpeningSource {
    /// For the first rounds.
    listed: Vec<Game>,
    /// Whether those are used again when they run out.
    repeats: bool,
    /// By round, the openings of the games before the match was resumed.
    played: HashMap<u64, Game>,
    generator: Mutex<Generator>,
    /// By round. The first game of a round makes its opening, while the others wait for that lock.
    generated: Mutex<HashMap<u64, Arc<Mutex<Option<Game>>>>>,
}

impl OpeningSource {
    pub fn new(engines: &[EngineConfig], settings: &Settings, seed: u64, played: HashMap<u64, Game>) -> Self {
        let mut generator = Generator::new(settings.rule, settings.size, balancing_nodes(engines), seed);
        let (listed, repeats) = match &settings.openings {
            Openings::Book(book) => {
                let mut games = book.openings().to_vec();
                games.shuffle(&mut Random::seed_from_u64(seed));
                if !settings.repeat_openings {
                    games.retain(|game| generator.remember(game));
                }
                (games, settings.repeat_openings)
            }
            Openings::Rule(_) => (vec![Game::new(settings.rule, settings.size)], true),
            Openings::Generated => (Vec::new(), false),
        };
        for game in played.values() {
            generator.remember(game);
        }
        Self {
            listed,
            repeats,
            played,
            generator: Mutex::new(generator),
            generated: Mutex::default(),
        }
    }

    /// How many rounds there are before the list runs out.
    pub fn listed_rounds(&self) -> u64 {
        self.listed.len() as u64
    }

    /// The opening of this `round`, unless it has to be generated.
    pub fn given(&self, round: u64) -> Option<&Game> {
        let index = if self.repeats {
            round % self.listed_rounds()
        } else {
            round
        };
        self.played.get(&round).or(self.listed.get(index as usize))
    }

    /// `None` if halted.
    pub fn position(&self, round: u64, halt: &AtomicBool) -> Result<Option<Game>, Error> {
        if let Some(game) = self.given(round) {
            return Ok(Some(game.clone()));
        }
        let slot = lock(&self.generated).entry(round).or_default().clone();
        let mut opening = lock(&slot);
        if opening.is_none() {
            // The search holds no lock on the generator, so that several rounds can be prepared at once.
            let recipe = lock(&self.generator).recipe();
            *opening = recipe.find(round, halt, |game| lock(&self.generator).remember(game));
            lock(&self.generator).check(opening.as_ref(), halt)?;
        }
        Ok(opening.clone())
    }
}

/// An opening need be no more even than the engines can tell. With more nodes, it would cost more than its games.
fn balancing_nodes(engines: &[EngineConfig]) -> u64 {
    let nodes = engines.iter().map(|engine| engine.allowance.nodes.unwrap_or(u64::MAX));
    nodes.max().unwrap_or(0).clamp(FEWEST_NODES, Generator::USUAL_NODES)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder of the lock panics")
}
