//! The position that each round of a match starts from.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::error::Error;
use super::generator::Generator;
use super::settings::{Openings, Settings};
use crate::Game;
use crate::support::random::Random;

pub enum OpeningSource {
    /// Used again from the start when they run out.
    Listed(Vec<Game>),
    Generated(Mutex<(Generator, HashMap<u64, Game>)>),
}

impl OpeningSource {
    /// `played` has the rounds and openings of any games before the match was resumed.
    pub fn new(settings: &Settings, seed: u64, played: HashMap<u64, Game>) -> Self {
        match &settings.openings {
            Openings::Book(book) => {
                let mut games = book.openings().to_vec();
                games.shuffle(&mut Random::seed_from_u64(seed));
                Self::Listed(games)
            }
            Openings::Rule(_) => Self::Listed(vec![Game::new(settings.rule, settings.size)]),
            Openings::Generated => {
                let mut generator = Generator::new(settings.rule, settings.size, Generator::USUAL_NODES, seed);
                for game in played.values() {
                    generator.remember(game);
                }
                Self::Generated(Mutex::new((generator, played)))
            }
        }
    }

    /// `None` if halted.
    pub fn position(&self, round: u64, halt: &AtomicBool) -> Result<Option<Game>, Error> {
        match self {
            Self::Listed(games) => Ok(Some(games[round as usize % games.len()].clone())),
            Self::Generated(generated) => {
                let (generator, games) = &mut *generated.lock().expect("no holder of the lock panics");
                if !games.contains_key(&round)
                    && let Some(game) = generator.generate(round, halt)?
                {
                    games.insert(round, game);
                }
                Ok(games.get(&round).cloned())
            }
        }
    }
}
