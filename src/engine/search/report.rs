//! What a search has found.

use std::time::Duration;

use super::Score;
use crate::rules::Point;

/// A principal variation: a move, the play expected to follow, and the score that it leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pv {
    /// For the side that makes the first move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Point>,
    /// How drawish the end of the line is, out of `u16::MAX`, if the weights can tell.
    draw_share: Option<u16>,
}

impl Pv {
    pub(crate) fn new(score: Score, moves: Vec<Point>) -> Self {
        Self {
            score,
            moves,
            draw_share: None,
        }
    }

    pub(super) fn with_draw_share(self, share: Option<f64>) -> Self {
        let draw_share = share.map(|share| (share * f64::from(u16::MAX)).round() as u16);
        Self { draw_share, ..self }
    }

    /// The chance of a draw, from 0 to 1. It is 0 for a forced result, and otherwise `None` if the
    /// weights cannot tell or the line does not come from a search for the best move.
    #[must_use]
    pub fn draw_chance(&self) -> Option<f64> {
        if self.score.is_forced() {
            return Some(0.0);
        }
        let share = f64::from(self.draw_share?) / f64::from(u16::MAX);
        let expected = self.score.win_chance();
        Some(share * 2.0 * expected.min(1.0 - expected))
    }
}

/// What a search knows so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The last depth that it finished, in moves of both sides.
    pub depth: u32,
    /// The length of the longest line looked at.
    pub seldepth: usize,
    /// The number of moves tried, on all threads.
    pub nodes: u64,
    /// The time since the request.
    pub elapsed: Duration,
    /// Best first, and never empty. A forced result in the first is true of the position, and in
    /// the others of their move.
    pub lines: Vec<Pv>,
    /// Moves proved to lose.
    pub refuted: Vec<Point>,
    /// The moves proved to lose with their scores, but for the best move.
    pub(crate) losses: Vec<(Point, Score)>,
}

impl Report {
    /// The best move.
    #[must_use]
    pub fn best(&self) -> Point {
        self.lines[0].moves[0]
    }

    /// How the side to move stands.
    #[must_use]
    pub fn score(&self) -> Score {
        self.lines[0].score
    }

    /// The lines with the loss of the best move in them, if `reply`, a search after that move, has proved one.
    ///
    /// A search that had to leave moves out cannot call the position lost, so its first line hides a loss. In what
    /// this returns, every forced result is only true of its move.
    #[must_use]
    #[doc(hidden)]
    pub fn with_refutation(mut self, reply: &Self) -> Self {
        if reply.score().is_win() {
            let moves = [&[self.best()], &reply.lines[0].moves[..]].concat();
            self.lines[0] = Pv::new((-reply.score()).counted_from(-1), moves);
            self.lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn win_draw_and_loss_agree_with_the_score() {
        let line = |score, share| Pv::new(score, Vec::new()).with_draw_share(share);
        for (value, share) in [(0, 1.0), (-300, 1.0), (300, 1.0), (120, 0.4), (4_000, 0.0)] {
            let score = Score::estimate(value);
            let draw = line(score, Some(share)).draw_chance().unwrap();
            let [win, loss] = [score, -score].map(|score| score.win_chance() - draw / 2.0);
            assert!(win.min(loss) > -1e-9);
            assert!((draw / (draw + 2.0 * win.min(loss)) - share).abs() < 1e-4);
        }
        assert_eq!(line(Score::DRAW, None).draw_chance(), None);
        assert_eq!(line(Score::loss_in(8), Some(0.5)).draw_chance(), Some(0.0));
    }
}
