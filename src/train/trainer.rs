//! Parameters, and the threads that measure and improve them on games.

use rand::seq::SliceRandom;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::game_record::GameRecord;
use super::model::{Learner, Loss, Mode};
use super::optimiser::Adam;
use super::targets::Targets;
use crate::Rule;
use crate::support::parallel;
use crate::support::random::Random;

/// The games that a thread takes for each step.
const BATCH: usize = 32;

/// Games of one rule.
pub struct Batch {
    pub rule: Rule,
    pub games: Vec<GameRecord>,
}

/// The games, shuffled into batches.
pub fn batches(mut games: Vec<GameRecord>, rng: &mut Random) -> Vec<Batch> {
    games.shuffle(rng);
    let mut batches = Vec::new();
    let mut open = Rule::ALL.map(|rule| Batch {
        rule,
        games: Vec::new(),
    });
    for game in games {
        let batch = &mut open[game.rule as usize];
        batch.games.push(game);
        if batch.games.len() == BATCH {
            batches.push(Batch {
                rule: batch.rule,
                games: std::mem::take(&mut batch.games),
            });
        }
    }
    batches.extend(open.into_iter().filter(|batch| !batch.games.is_empty()));
    batches.shuffle(rng);
    batches
}

pub struct Trainer {
    pub parameters: Vec<f32>,
    /// One for each thread.
    learners: Vec<Learner>,
    pool: ThreadPool,
    adam: Adam,
}

impl Trainer {
    pub fn new(parameters: Vec<f32>, threads: usize) -> Self {
        Self {
            parameters,
            learners: (0..threads).map(|_| Learner::new()).collect(),
            pool: parallel::pool(threads),
            adam: Adam::new(),
        }
    }

    pub fn threads(&self) -> usize {
        self.learners.len()
    }

    pub fn measure(&mut self, batches: &[Batch], targets: Targets) -> Loss {
        self.run(batches, targets, Mode::Measure)
    }

    /// Takes one step against the gradient of all the `batches`, and returns the loss before it.
    pub fn learn(&mut self, batches: &[Batch], targets: Targets, rate: f32) -> Loss {
        let loss = self.run(batches, targets, Mode::Learn);
        let (first, others) = self.learners.split_first_mut().expect("there is a thread");
        for other in others {
            for (sum, part) in first.gradient.iter_mut().zip(&mut other.gradient) {
                *sum += std::mem::take(part);
            }
        }
        self.adam.step(&mut self.parameters, &mut first.gradient, rate);
        loss
    }

    /// Shares the batches among the threads.
    fn run(&mut self, batches: &[Batch], targets: Targets, mode: Mode) -> Loss {
        let each = batches.len().div_ceil(self.learners.len()).max(1);
        let shares = self.learners.par_iter_mut().zip(batches.par_chunks(each));
        let losses = shares.map(|(learner, batches)| {
            let mut loss = Loss::default();
            for Batch { rule, games } in batches {
                loss += learner.run(&self.parameters, *rule, games, targets, mode);
            }
            loss
        });
        // They are added in their order, so that a seed always gives the same sum.
        self.pool.install(|| losses.collect::<Vec<_>>()).into_iter().sum()
    }
}
