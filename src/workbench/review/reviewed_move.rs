//! What a review says of one move.

use std::fmt;

use crate::engine::search::Score;
use crate::rules::{Color, Point};

/// A move is a mistake if it costs this much of its player's chance.
const MISTAKE: f64 = 0.15;

/// One move, beside the best one. It prints as a sentence for a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The colour of its stone.
    pub color: Color,
    /// The move itself.
    pub played: Point,
    /// How its colour stands with it.
    pub score: Score,
    /// The best move, which may be the same.
    pub best: Point,
    /// How its colour would stand with that.
    pub best_score: Score,
    /// The play expected after the best move, starting with it. Empty if that move was played.
    pub better_line: Vec<Point>,
    /// Whether it lets a forced win go. That win is the better line.
    #[doc(hidden)]
    pub lost_win: Option<LostWin>,
    /// Whether it was placed under an opening rule. Nobody is blamed for such a stone, since it
    /// was restricted, chosen by the opponent, or placed before the colours were settled.
    pub is_in_opening: bool,
}

/// How a forced win was let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LostWin {
    /// The opponent's last move had allowed it.
    Missed,
    /// The player's own last move was already winning.
    ThrownAway,
}

impl ReviewedMove {
    /// Whether it costs its player 15 points of chance or more.
    #[must_use]
    pub fn is_mistake(&self) -> bool {
        self.could_be_better() && self.best_score.win_chance() - self.score.win_chance() >= MISTAKE
    }

    /// Whether it is a mistake or lets a win go, and so deserves a comment.
    #[must_use]
    pub fn is_notable(&self) -> bool {
        self.is_mistake() || self.lost_win.is_some()
    }

    /// Black's chance after it, from 0 to 1, with a draw as a half.
    #[must_use]
    pub fn black_chance(&self) -> f64 {
        match self.color {
            Color::Black => self.score.win_chance(),
            Color::White => (-self.score).win_chance(),
        }
    }

    /// This move as a second try in the place of `first`, judged against the best move of either search.
    #[must_use]
    #[doc(hidden)]
    pub fn instead_of(mut self, first: &Self) -> Self {
        if first.played == self.played {
            return first.clone();
        }
        if first.best == self.played || first.best_score > self.best_score {
            let wins = self.played == first.best || self.score.is_win();
            self.best = first.best;
            self.best_score = first.best_score;
            self.lost_win = first.lost_win.filter(|_| !wins);
        }
        self
    }

    pub(super) fn could_be_better(&self) -> bool {
        !self.is_in_opening && self.played != self.best
    }

    /// Whether `winner` has a forced win both before and after it.
    pub(super) fn keeps_the_win_of(&self, winner: Color) -> bool {
        if self.color == winner {
            self.best_score.is_win() && self.score.is_win()
        } else {
            self.best_score.is_loss() && self.score.is_loss()
        }
    }
}

impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move {}, {} {}: ", self.number, self.color, self.played)?;
        let before = 100.0 * self.best_score.win_chance();
        let after = 100.0 * self.score.win_chance();
        if self.is_mistake() {
            write!(f, "from {before:.0}% to {after:.0}%; {} was better", self.best)?;
        } else if self.lost_win.is_none() {
            write!(f, "{after:.0}%")?;
        }
        if let Some(lost_win) = self.lost_win {
            if self.is_mistake() {
                f.write_str(". It ")?;
            }
            f.write_str(match lost_win {
                LostWin::Missed => "misses a forced win:",
                LostWin::ThrownAway => "throws away a forced win:",
            })?;
            for point in &self.better_line {
                write!(f, " {point}")?;
            }
        }
        f.write_str(".")
    }
}
