//! What the network should say about the positions of a game.

use super::game_record::{GameRecord, Stretch, Turn};
use crate::engine::search::is_won_at_horizon;
use crate::engine::threats::{Position, StaticResult};
use crate::rules::{Outcome, Point};

pub struct Target {
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The move to learn, unless every move loses.
    pub best: Option<Point>,
    /// Whether the game was drawn. A branch is not played to its end.
    pub is_drawn: Option<bool>,
    /// What the search alone found, if the position starts a branch. Only those are like the
    /// search's leaves, whose risk is to be learnt: after a good move, the upside is far smaller.
    pub as_leaf: Option<f32>,
}

/// How targets are made from what the searches found.
#[derive(Clone, Copy)]
pub struct Targets {
    /// TD(lambda): a position's value is its own search's score blended with the next position's value, which
    /// has this weight: 0 trusts the score alone, and 1 the game's result alone.
    pub td_lambda: f32,
}

/// What is known from the moves that followed a position.
struct Future {
    value: Option<f32>,
    line: LineKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LineKind {
    Main(Outcome),
    Branch,
}

type Visitor<'a> = &'a mut dyn FnMut(&Position, &Target);

impl Targets {
    /// Visits the positions that a search would ask the network about, from the game's end back to
    /// its start. `position` is at that start before and after.
    pub fn walk(self, record: &GameRecord, position: &mut Position, visit: Visitor) {
        let main = &record.main.turns;
        for turn in main {
            position.play(turn.played);
        }
        let mut future = Future {
            value: Some(match record.outcome {
                Outcome::Win(color) => f32::from(color == position.mover()),
                Outcome::Draw => 0.5,
            }),
            line: LineKind::Main(record.outcome),
        };
        for (after, Stretch { stones, turns }) in record.branches.iter().rev() {
            self.back_up(position, &main[*after..position.steps().len()], &mut future, visit);
            for &point in stones {
                position.play(point);
            }
            for turn in turns {
                position.play(turn.played);
            }
            let mut of_branch = Future {
                value: None,
                line: LineKind::Branch,
            };
            self.back_up(position, turns, &mut of_branch, visit);
            for _ in stones {
                position.undo();
            }
        }
        self.back_up(position, &main[..position.steps().len()], &mut future, visit);
    }

    /// Undoes the `turns`, and carries the `future` back with them.
    fn back_up(self, position: &mut Position, turns: &[Turn], future: &mut Future, visit: Visitor) {
        let is_drawn = match future.line {
            LineKind::Main(outcome) => Some(outcome == Outcome::Draw),
            LineKind::Branch => None,
        };
        for (index, turn) in turns.iter().enumerate().rev() {
            position.undo();
            let searched = turn.score.win_chance() as f32;
            let mut value = searched;
            // What followed says nothing more about a proof, or about a move that was not played.
            if let Some(next) = future.value
                && !turn.score.is_forced()
                && turn.played == turn.best
            {
                value = self.td_lambda * (1.0 - next) + (1.0 - self.td_lambda) * searched;
            }
            future.value = Some(value);
            let is_open = position.static_result() == StaticResult::Open;
            if is_open && !(turn.score.is_win() && is_won_at_horizon(position)) {
                let best = (!turn.score.is_loss()).then_some(turn.best);
                visit(
                    position,
                    &Target {
                        value,
                        best,
                        is_drawn,
                        as_leaf: (future.line == LineKind::Branch && index == 0).then_some(searched),
                    },
                );
            }
        }
    }
}
