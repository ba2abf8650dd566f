//! The puzzles that a review's mistakes make: the wins that were missed, and those that were allowed.

use std::ops::ControlFlow;

use super::finder::{Finder, source_of};
use super::puzzle::Puzzle;
use crate::records::{GameTree, RecordError};
use crate::rules::{Color, Game};
use crate::workbench::review::{Reason, Review, ReviewedMove};

/// The puzzles of one game's mistakes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Missed {
    /// In the order of play. A move that was missed several times makes one puzzle, whose source names them all.
    pub puzzles: Vec<Puzzle>,
    /// The numbers of the moves that make none, since on a closer look they win too, or nothing defends.
    pub excused: Vec<usize>,
}

impl Puzzle {
    /// The puzzle of doing better than a `reviewed` move: to win if that missed a forced win, or else
    /// to defend if it allowed one. `None` for any other move.
    ///
    /// It needs no engine, since its solution is the review's better line.
    #[must_use]
    pub fn of_mistake(reviewed: &ReviewedMove) -> Option<Self> {
        let mistake = reviewed.mistake.as_ref()?;
        let position = reviewed.position();
        if mistake.reason == Reason::MissedFive || reviewed.lost_win.is_some() {
            Self::of_missed_win(position, reviewed.played, &reviewed.better_line)
        } else if mistake.loses {
            Self::of_allowed_win(position, reviewed.played, reviewed.best, &mistake.punishment)
        } else {
            None
        }
    }

    /// Whether it sets the task of an `earlier` puzzle of its game, and that puzzle's first move solves it.
    #[must_use]
    #[doc(hidden)]
    pub fn repeats(&self, earlier: &Self) -> bool {
        let task = |puzzle: &Self| (puzzle.goal, puzzle.game.mover(), puzzle.length());
        task(self) == task(earlier) && self.solutions().any(|point| earlier.solution().first() == Some(&point))
    }
}

impl Finder {
    /// Reviews a record's main line, and makes a puzzle of each forced win that the player of this `color` missed
    /// or allowed. Without a colour it takes both players.
    ///
    /// It calls `poll` between its steps, and once that breaks it returns what it has.
    ///
    /// # Errors
    /// If that line cannot be played.
    #[doc(hidden)]
    pub fn find_missed(
        &mut self,
        tree: &GameTree,
        color: Option<Color>,
        mut poll: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Missed, RecordError> {
        let game = tree.replay_main_line()?.into_game();
        let review = self.review(tree, &game, &mut poll);
        let mut missed = Missed::default();
        let mut found = Vec::<(Puzzle, Vec<usize>)>::new();
        for reviewed in review.moves() {
            let puzzle = Puzzle::of_mistake(reviewed);
            let Some(mut puzzle) = puzzle.filter(|_| color.is_none_or(|color| color == reviewed.color)) else {
                continue;
            };
            if poll().is_break() {
                break;
            }
            if !self.work_out(&mut puzzle) {
                missed.excused.push(reviewed.number);
            } else if let Some((_, numbers)) = found.iter_mut().find(|(earlier, _)| puzzle.repeats(earlier)) {
                numbers.push(reviewed.number);
            } else {
                found.push((puzzle, vec![reviewed.number]));
            }
        }
        for (puzzle, numbers) in found {
            let numbers: Vec<_> = numbers.iter().map(ToString::to_string).collect();
            let mut source = format!("{}move {}", source_of(tree), numbers[0]);
            if numbers.len() > 1 {
                source = format!("{source}, and again at {}", numbers[1..].join(", "));
            }
            missed.puzzles.push(puzzle.with_source(&source));
        }
        Ok(missed)
    }

    fn review(&mut self, tree: &GameTree, game: &Game, poll: &mut dyn FnMut() -> ControlFlow<()>) -> Review {
        let mut review = Review::of_record(tree, game);
        self.engine.clear_hash();
        while poll().is_continue()
            && let Some(job) = review.next_job(&self.nodes(Review::NODES))
            && let Ok(answer) = self.engine.run(&job, |_| ControlFlow::Continue(()))
        {
            review.accept(answer);
        }
        review
    }
}
