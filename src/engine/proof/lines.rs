//! The lines of play in a proof that holds, for people to read.

use super::tree::{Attack, Proof};
use super::trial::Trial;
use crate::rules::Point;

/// A reply to the first move that needs an answer of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defence {
    /// The reply.
    pub point: Point,
    /// How the game goes on from there to a five, starting with the answer.
    pub line: Vec<Point>,
}

impl Proof {
    /// The most moves, of both sides, that the proof can take to make five.
    #[must_use]
    pub fn length(&self) -> usize {
        self.lengths()[0]
    }

    /// The win against the most stubborn defence, up to the five. Where the defender can only delay
    /// by a four, it does not.
    #[must_use]
    pub fn main_line(&self) -> Vec<Point> {
        self.line_from(Trial::new(&self.game), 0, &self.lengths())
    }

    /// The replies that the first move's own threat does not beat, the most stubborn first.
    #[must_use]
    pub fn defences(&self) -> Vec<Defence> {
        let lengths = self.lengths();
        let mut replies: Vec<_> = self.attacks[0]
            .replies
            .iter()
            .filter_map(|&(reply, next)| Some((reply?, next)))
            .collect();
        replies.sort_by_key(|&(_, next)| std::cmp::Reverse(lengths[next]));
        let defence = |(point, next)| {
            let mut trial = Trial::new(&self.game);
            trial.play(Some(self.first_move()));
            trial.play(Some(point));
            Defence {
                point,
                line: self.line_from(trial, next, &lengths).split_off(2),
            }
        };
        replies.into_iter().map(defence).collect()
    }

    pub(crate) fn lengths(&self) -> Vec<usize> {
        let mut lengths = vec![0; self.attacks.len()];
        for index in self.order().unwrap_or_default() {
            let Attack { replies, otherwise, .. } = &self.attacks[index];
            lengths[index] = 2 + replies
                .iter()
                .map(|&(_, next)| lengths[next])
                .fold(2 * otherwise.len() + 1, usize::max);
        }
        // Only the first can be a five itself: the others leave that to `otherwise`.
        if self.game.board().wins(self.first_move(), self.game.mover()) {
            lengths[0] = 1;
        }
        lengths
    }

    pub(super) fn line_from(&self, mut trial: Trial, mut index: usize, lengths: &[usize]) -> Vec<Point> {
        let attacker = trial.attacker;
        let mut fours = loop {
            let Attack {
                point,
                replies,
                otherwise,
            } = &self.attacks[index];
            if trial.has_five(attacker) {
                break [].iter();
            }
            trial.play(Some(*point));
            let worth = |&(point, next): &(Point, usize)| {
                trial.play(Some(point));
                let delays = trial.has_five(!attacker);
                trial.undo();
                (!delays, lengths[next])
            };
            let Some((reply, next)) = replies
                .iter()
                .filter_map(|&(reply, next)| Some((reply?, next)))
                .max_by_key(worth)
            else {
                let block = best_block(&mut trial);
                trial.play(block);
                break otherwise.iter();
            };
            trial.play(Some(reply));
            index = next;
        };
        while let Some(&four) = fours.next().filter(|_| !trial.has_five(attacker)) {
            trial.play(Some(four));
            let block = best_block(&mut trial);
            trial.play(block);
        }
        trial
            .line
            .iter()
            .flatten()
            .copied()
            .chain(trial.fives(attacker).next())
            .collect()
    }
}

/// A block that stops every five if there is one. Failing any block, it is the nearest legal move.
fn best_block(trial: &mut Trial) -> Option<Point> {
    let mut blocks = trial.blocks();
    let five = trial.fives(trial.attacker).next();
    blocks.sort_by_key(|&block| Some(block) != five);
    let stops_all = |&block: &Point| {
        trial.play(Some(block));
        let stops_all = !trial.has_five(trial.attacker);
        trial.undo();
        stops_all
    };
    blocks
        .iter()
        .copied()
        .find(stops_all)
        .or(blocks.first().copied())
        .or_else(|| {
            five.and_then(|five| {
                trial
                    .board
                    .legal_points(!trial.attacker)
                    .min_by_key(|point| point.x().abs_diff(five.x()) + point.y().abs_diff(five.y()))
            })
        })
}
