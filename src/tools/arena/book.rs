//! The openings of a match.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::options::Options;
use crate::Game;
use crate::random::Random;
use crate::tools::openings::{self, Generator};

/// The opening of each round.
pub enum Book {
    /// Used again from the start when they run out.
    Listed(Vec<Game>),
    Generated(Mutex<(Generator, HashMap<u64, Game>)>),
}

impl Book {
    /// `played` has the rounds and openings of any games before the match was resumed.
    pub fn new(options: &Options, seed: u64, played: HashMap<u64, Game>) -> Result<Self> {
        let (rule, size) = (options.rule(), options.size());
        Ok(if let Some(path) = &options.openings {
            let mut games = openings::read(path, rule, size)?;
            if (games.len() as u64) < options.rounds() {
                eprintln!(
                    "warning: openings repeat after {} games; if the games do too, the statistics are too confident",
                    2 * games.len()
                );
            }
            games.shuffle(&mut Random::seed_from_u64(seed));
            Self::Listed(games)
        } else if options.swap2 {
            Self::Listed(vec![Game::new(rule, size)])
        } else {
            let mut generator = Generator::new(rule, size, Generator::USUAL_NODES, seed);
            for game in played.values() {
                generator.remember(game);
            }
            Self::Generated(Mutex::new((generator, played)))
        })
    }

    /// `None` if halted.
    pub fn opening(&self, round: u64, halt: &AtomicBool) -> Result<Option<Game>> {
        match self {
            Self::Listed(games) => Ok(Some(games[round as usize % games.len()].clone())),
            Self::Generated(generated) => {
                let (generator, games) = &mut *generated.lock().expect("no holder of the lock panics");
                if !games.contains_key(&round) {
                    games.extend(generator.generate(round, halt)?.map(|game| (round, game)));
                }
                Ok(games.get(&round).cloned())
            }
        }
    }
}
