//! The openings of a match.

use std::sync::Mutex;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::options::Options;
use crate::random::Random;
use crate::rules::Game;
use crate::tools::openings::{self, Generator};

/// The opening of each round.
pub enum Book {
    /// Used again from the start when they run out.
    Listed(Vec<Game>),
    Generated(Box<Mutex<(Generator, Vec<Game>)>>),
}

impl Book {
    pub fn new(options: &Options) -> Result<Self> {
        let (rule, size, seed) = (options.rule, options.size, options.seed.unwrap_or_else(rand::random));
        Ok(if let Some(path) = &options.openings {
            let mut games = openings::read(path, rule, size)?;
            if 2 * games.len() < options.games as usize {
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
            Self::Generated(Box::new(Mutex::new((Generator::new(rule, size, openings::USUAL_NODES, seed), Vec::new()))))
        })
    }

    pub fn opening(&self, round: usize) -> Result<Game> {
        match self {
            Self::Listed(games) => Ok(games[round % games.len()].clone()),
            Self::Generated(generated) => {
                let (generator, games) = &mut *generated.lock().expect("no holder of the lock panics");
                while games.len() <= round {
                    games.push(generator.generate()?);
                }
                Ok(games[round].clone())
            }
        }
    }
}
