//! A reviewed move in English.

use std::fmt;

use super::mistake::{Grade, Mistake, Reason};
use super::reviewed_move::{LostWin, ReviewedMove};
use super::tactic::Tactic;
use super::words::{Moves, Row};
use crate::engine::search::Score;
use crate::rules::Point;

/// The most moves of both sides that a sentence lists.
const LONGEST_LINE: usize = 7;

impl ReviewedMove {
    /// `Move 6, White a1: a blunder.` A move that is no mistake has its player's chance for a grade.
    #[must_use]
    #[doc(hidden)]
    pub fn heading(&self) -> String {
        let [_, after] = self.percents();
        let verdict = match &self.mistake {
            Some(mistake) => mistake.grade.to_string(),
            None => format!("{after:.0}%"),
        };
        format!("Move {}, {} {}: {verdict}.", self.number, self.color, self.played)
    }

    /// The reason, the punishment and the advice, as far as it has them.
    #[doc(hidden)]
    pub fn sentences(&self) -> impl Iterator<Item = String> + use<> {
        let all = [
            self.reason_in_words(),
            self.punishment_in_words(),
            self.advice_in_words(),
        ];
        all.into_iter().flatten()
    }

    /// What is wrong with it, as in `White had an open three, j12 to j14, and k11 does not stop it.`
    #[must_use]
    pub fn reason_in_words(&self) -> Option<String> {
        let mistake = self.mistake.as_ref()?;
        let Self { color, played, .. } = *self;
        let opponent = !color;
        let row = Row(&mistake.stones);
        let cause = mistake.cause.as_ref();
        let mut words = match mistake.reason {
            Reason::MissedFive => {
                let fate = if mistake.loses { "loses instead" } else { "misses it" };
                let five = self.best;
                format!("{color} had a four, {row}, and could have made five at {five}. {played} {fate}.")
            }
            Reason::IgnoredFour => format!("{opponent} had a four, {row}, and {played} does not block it."),
            Reason::IgnoredThree => format!("{opponent} had an open three, {row}, and {played} does not stop it."),
            Reason::AllowedWin => {
                let win = forced_win(cause, &mistake.punishment);
                format!("{played} loses: it allows {opponent} {win}.")
            }
            Reason::MissedWin => {
                let win = forced_win(cause, &self.better_line);
                let fate = match self.lost_win {
                    // A move that costs so little may win too, beyond what the search has seen.
                    _ if mistake.grade == Grade::Inaccuracy => "passes it up",
                    Some(LostWin::ThrownAway) => "lets it go",
                    _ => "misses it",
                };
                format!("{color} had {win}, and {played} {fate}.")
            }
            Reason::LostGround => {
                let [before, after] = self.percents();
                format!("{played} loses ground: {color}'s chance falls from {before:.0}% to {after:.0}%.")
            }
        };
        if mistake.loses && self.lost_win.is_some() && mistake.reason != Reason::MissedFive {
            words += " That turns a win into a loss.";
        }
        Some(words)
    }

    /// What punishes it, as in `White can win with j11 j10 j15.` There is nothing to say if it only misses a win.
    #[must_use]
    #[doc(hidden)]
    pub fn punishment_in_words(&self) -> Option<String> {
        let Mistake { reason, punishment, .. } = self.mistake.as_ref()?;
        let opponent = !self.color;
        if self.score.is_loss() && !punishment.is_empty() {
            return Some(format!(
                "{opponent} can win {}.",
                way(-self.score.counted_from(1), punishment)
            ));
        }
        let answer = punishment.first().filter(|_| *reason == Reason::LostGround)?;
        Some(format!("{opponent}'s best answer is {answer}."))
    }

    /// What should have been played, as in `Better was j11.` There is nothing to add to a missed five.
    #[must_use]
    #[doc(hidden)]
    pub fn advice_in_words(&self) -> Option<String> {
        self.mistake.as_ref().filter(|one| one.reason != Reason::MissedFive)?;
        Some(if self.best_score.is_win() {
            format!(
                "{} could have won {}.",
                self.color,
                way(self.best_score, &self.better_line)
            )
        } else if self.best_score.is_loss() {
            format!("The game was lost anyway, but {} was the move to try.", self.best)
        } else {
            format!("Better was {}.", self.best)
        })
    }

    /// Its player's chance with the best move and with this one.
    pub(super) fn percents(&self) -> [f64; 2] {
        [self.best_score, self.score].map(|score| 100.0 * score.win_chance())
    }
}

impl fmt::Display for ReviewedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading())?;
        self.sentences().try_for_each(|words| write!(f, " {words}"))
    }
}

/// Names a forced win by its `cause`, which may be the first move of its `line` or come later.
fn forced_win(cause: Option<&Tactic>, line: &[Point]) -> String {
    match cause {
        Some(cause) if line.first() == Some(&cause.point) => format!("a forced win by {cause}"),
        Some(cause) => format!("a forced win that leads to {cause}"),
        None => "a forced win".into(),
    }
}

/// How a `line` with this winning `score` goes: all of it, or its length and its start.
fn way(score: Score, line: &[Point]) -> String {
    match score.forced_in() {
        Some(plies) if line.len() > LONGEST_LINE => {
            let own_moves = plies.unsigned_abs().div_ceil(2);
            format!(
                "within {own_moves} moves, starting with {}",
                Moves(&line[..LONGEST_LINE])
            )
        }
        _ => format!("with {}", Moves(line)),
    }
}
