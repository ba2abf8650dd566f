//! Working through the sources on several threads, with a result that does not depend on their number.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use super::sources::{Task, Tasks};
use crate::messages::counted;
use fivefold::puzzles::{Finder, Puzzle, Repeats};
use fivefold::{Color, GameTree, map_in_order};

pub struct Plan<'a> {
    pub finder: &'a (dyn Fn() -> Finder + Sync),
    pub fits: &'a (dyn Fn(&Puzzle) -> bool + Sync),
    /// The most puzzles in all, and the most of them that are found in games.
    pub most: usize,
    pub most_found: usize,
    /// Whether composed puzzles get their solutions and grades.
    pub completes: bool,
    /// Whether games give their mistakes, and not their wins of one solution.
    pub wants_missed: bool,
    pub threads: usize,
}

/// What one task has given.
enum Batch {
    Composed(Box<Puzzle>),
    /// With the number of mistakes that have made no puzzle.
    Found(Vec<Puzzle>, usize),
}

#[derive(Default)]
pub struct Harvest {
    /// In the order of their sources.
    pub puzzles: Vec<Puzzle>,
    /// The games that were looked in.
    pub games: usize,
    /// The review's missed and allowed wins that did not stand a closer look.
    pub excused: usize,
    found: usize,
    repeats: Repeats,
}

impl Plan<'_> {
    pub fn gather(&self, tasks: Tasks, halt: &AtomicBool) -> Harvest {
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
        harvest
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
            Task::Game(tree) => {
                let (puzzles, excused) = self.look_in(finder, &tree, None, poll);
                Batch::Found(puzzles, excused)
            }
            Task::PupilGame(game) => {
                let (puzzles, excused) = self.look_in(finder, &game.tree, Some(game.color), poll);
                let placed = |puzzle: Puzzle| {
                    let source = format!("{}: {}", game.place, puzzle.source().unwrap_or_default());
                    puzzle.with_source(&source)
                };
                Batch::Found(puzzles.into_iter().map(placed).collect(), excused)
            }
            Task::SelfPlay(rule, size, seed) => {
                let game = finder.self_play(rule, size, seed);
                let mut tree = GameTree::new(Some(rule), size);
                tree.add_line(game.moves().iter().copied().map(Some));
                let (puzzles, excused) = self.look_in(finder, &tree, None, poll);
                Batch::Found(puzzles, excused)
            }
        }
    }

    /// The puzzles of one `color` or of both, and the number of mistakes that have made none. The sources have left
    /// out the games that cannot be played.
    fn look_in(
        &self,
        finder: &mut Finder,
        tree: &GameTree,
        color: Option<Color>,
        poll: impl FnMut() -> ControlFlow<()>,
    ) -> (Vec<Puzzle>, usize) {
        if self.wants_missed {
            let missed = finder.find_missed(tree, color, poll).unwrap_or_default();
            return (missed.puzzles, missed.excused.len());
        }
        let mut puzzles = finder.find_in_record(tree, poll).unwrap_or_default();
        puzzles.retain(|puzzle| color.is_none_or(|color| color == puzzle.game().mover()));
        (puzzles, 0)
    }

    /// A composer's puzzles are kept even if they repeat each other, so that their numbers stay.
    fn take(&self, batch: Batch, harvest: &mut Harvest) {
        match batch {
            Batch::Composed(puzzle) if (self.fits)(&puzzle) => {
                harvest.repeats.insert(&puzzle);
                harvest.puzzles.push(*puzzle);
            }
            Batch::Composed(_) => {}
            Batch::Found(puzzles, excused) => {
                harvest.games += 1;
                harvest.excused += excused;
                for puzzle in puzzles {
                    if !self.is_met(harvest) && (self.fits)(&puzzle) && self.is_new(&puzzle, &mut harvest.repeats) {
                        harvest.found += 1;
                        harvest.puzzles.push(puzzle);
                    }
                }
            }
        }
    }

    /// Two games' missed wins are different even if they are on the same points, as fives often are.
    fn is_new(&self, puzzle: &Puzzle, repeats: &mut Repeats) -> bool {
        if self.wants_missed {
            repeats.insert_position(puzzle)
        } else {
            repeats.insert(puzzle)
        }
    }

    fn is_met(&self, harvest: &Harvest) -> bool {
        harvest.puzzles.len() >= self.most || harvest.found >= self.most_found
    }
}
