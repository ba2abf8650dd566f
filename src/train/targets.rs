//! What the network should say about the positions of a game.

use super::episode::{Episode, Stretch, Turn};
use crate::rules::{Outcome, Point};
use crate::threats::{Position, Verdict};

pub struct Target {
    /// The mover's expected result, from 0 to 1.
    pub value: f32,
    /// The move to learn, unless every move loses.
    pub best: Option<Point>,
}

/// How targets are made from what the searches found.
#[derive(Clone, Copy)]
pub struct Targets {
    /// A position's value is its own search's score blended with the next position's value, which
    /// has this weight: 0 trusts the score alone, and 1 the game's result alone.
    pub foresight: f32,
}

type Visitor<'a> = &'a mut dyn FnMut(&Position, &Target);

impl Targets {
    /// Visits the positions that a search would ask the network about, from the game's end back to
    /// its start. `position` is at that start before and after.
    pub fn walk(self, episode: &Episode, position: &mut Position, visit: Visitor) {
        episode.main.turns.iter().for_each(|turn| position.play(turn.played));
        let mut value = Some(match episode.outcome {
            Outcome::Win(color) => f32::from(color == position.mover()),
            Outcome::Draw => 0.5,
        });
        for (after, Stretch { stones, turns }) in episode.branches.iter().rev() {
            value = self.back_up(
                position,
                &episode.main.turns[*after..position.steps().len()],
                value,
                visit,
            );
            stones
                .iter()
                .chain(turns.iter().map(|turn| &turn.played))
                .for_each(|&point| position.play(point));
            self.back_up(position, turns, None, visit);
            for _ in stones {
                position.undo();
            }
        }
        self.back_up(position, &episode.main.turns[..position.steps().len()], value, visit);
    }

    /// Undoes the `turns`, which have led to a position of this `value` if that is known. Returns
    /// the value before them.
    fn back_up(self, position: &mut Position, turns: &[Turn], mut value: Option<f32>, visit: Visitor) -> Option<f32> {
        for turn in turns.iter().rev() {
            position.undo();
            let own = turn.score.win_chance() as f32;
            // What followed says nothing more about a proof, or about a move that was not played.
            let next = value.filter(|_| !turn.score.is_forced() && turn.played == turn.best);
            let value =
                *value.insert(next.map_or(own, |next| self.foresight * (1.0 - next) + (1.0 - self.foresight) * own));
            if position.verdict() == Verdict::Open {
                visit(
                    position,
                    &Target {
                        value,
                        best: (!turn.score.is_loss()).then_some(turn.best),
                    },
                );
            }
        }
        value
    }
}
