//! Working through the sources on several threads, with a result that does not depend on their number.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use super::sources::{Task, Tasks};
use crate::messages::counted;
use fivefold::map_in_order;
use fivefold::puzzles::{Finder, Puzzle, Repeats};

pub struct Plan<'a> {
    pub finder: &'a (dyn Fn() -> Finder + Sync),
    pub fits: &'a (dyn Fn(&Puzzle) -> bool + Sync),
    /// The most puzzles in all, and the most of them that are found in games.
    pub most: usize,
    pub most_found: usize,
    /// Whether composed puzzles get their solutions and grades.
    pub completes: bool,
    pub threads: usize,
}

/// What one task has given.
enum Batch {
    Composed(Box<Puzzle>),
    Found(Vec<Puzzle>),
}

#[derive(Default)]
struct Harvest {
    puzzles: Vec<Puzzle>,
    found: usize,
    games: usize,
    repeats: Repeats,
}

impl Plan<'_> {
    /// The puzzles in the order of their sources, and the number of games that were looked in.
    pub fn gather(&self, tasks: Tasks, halt: &AtomicBool) -> (Vec<Puzzle>, usize) {
        let has_enough = AtomicBool::new(false);
        let is_over = || halt.load(Relaxed) || has_enough.load(Relaxed);
        let tasks = tasks.take_while(|_| !is_over());
        let work = |finder: &mut Finder, task| self.work(finder, task, &is_over);
        let mut harvest = Harvest::default();
        let spinner = ProgressBar::new_spinner();
        map_in_order(self.threads, tasks, self.finder, work, |batches| {
            while !self.is_met(&harvest)
                && let Some(batch) = batches.next()
            {
                self.take(batch, &mut harvest);
                let (puzzles, games) = (counted(harvest.puzzles.len(), "puzzle"), counted(harvest.games, "game"));
                spinner.set_message(format!("{puzzles} from {games}"));
                spinner.tick();
            }
            has_enough.store(true, Relaxed);
        });
        spinner.finish_and_clear();
        (harvest.puzzles, harvest.games)
    }

    fn work(&self, finder: &mut Finder, task: Task, is_over: &dyn Fn() -> bool) -> Batch {
        let poll = || {
            if is_over() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match task {
            Task::Composed(mut puzzle) => {
                if self.completes {
                    finder.complete(&mut puzzle);
                }
                Batch::Composed(puzzle)
            }
            // The sources have left out the games that cannot be played.
            Task::Game(tree) => Batch::Found(finder.find_in_record(&tree, poll).unwrap_or_default()),
            Task::SelfPlay(rule, size, seed) => {
                let game = finder.self_play(rule, size, seed);
                Batch::Found(finder.find(&game, poll))
            }
        }
    }

    /// A composer's puzzles are kept even if they repeat each other, so that their numbers stay.
    fn take(&self, batch: Batch, harvest: &mut Harvest) {
        match batch {
            Batch::Composed(puzzle) if (self.fits)(&puzzle) => {
                harvest.repeats.insert(&puzzle);
                harvest.puzzles.push(*puzzle);
            }
            Batch::Composed(_) => {}
            Batch::Found(puzzles) => {
                harvest.games += 1;
                for puzzle in puzzles {
                    if !self.is_met(harvest) && (self.fits)(&puzzle) && harvest.repeats.insert(&puzzle) {
                        harvest.found += 1;
                        harvest.puzzles.push(puzzle);
                    }
                }
            }
        }
    }

    fn is_met(&self, harvest: &Harvest) -> bool {
        harvest.puzzles.len() >= self.most || harvest.found >= self.most_found
    }
}
