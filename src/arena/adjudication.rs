//! Ending a game early, once both engines' scores say how it will end.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use super::played::MoveReport;
use crate::{Color, Outcome};

/// A side wins once both engines have put it ahead by `score` for `moves` moves each.
///
/// It reads from `SCORE` or `SCORE,MOVES`. The default, `800,2`, suits Fivefold's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinAdjudication {
    score: u32,
    moves: u32,
}

/// A game of at least `stones` is drawn once both engines have scored it within `score` of zero for `moves` moves each.
///
/// It reads from `SCORE`, `SCORE,MOVES` or `SCORE,MOVES,STONES`. The default, `20,8,60`, suits Fivefold's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawAdjudication {
    score: u32,
    moves: u32,
    stones: u32,
}

impl Default for WinAdjudication {
    fn default() -> Self {
        Self { score: 800, moves: 2 }
    }
}

impl Default for DrawAdjudication {
    fn default() -> Self {
        Self {
            score: 20,
            moves: 8,
            stones: 60,
        }
    }
}

impl WinAdjudication {
    /// `reports` has one for each move of the game.
    pub(super) fn judge(self, reports: &[MoveReport]) -> Option<Outcome> {
        let scores = last_scores(reports, self.moves)?;
        let lead = f64::from(self.score);
        if scores.iter().all(|&score| score >= lead) {
            Some(Outcome::Win(Color::Black))
        } else if scores.iter().all(|&score| score <= -lead) {
            Some(Outcome::Win(Color::White))
        } else {
            None
        }
    }
}

impl DrawAdjudication {
    /// `reports` has one for each move of the game.
    pub(super) fn judge(self, reports: &[MoveReport]) -> Option<Outcome> {
        if reports.len() < self.stones as usize {
            return None;
        }
        let scores = last_scores(reports, self.moves)?;
        let is_dead = scores.iter().all(|score| score.abs() <= self.score.into());
        is_dead.then_some(Outcome::Draw)
    }
}

/// The scores of each side's last `moves`, as Black sees them. `None` if any is missing.
fn last_scores(reports: &[MoveReport], moves: u32) -> Option<Vec<f64>> {
    let first = reports.len().checked_sub((moves as usize).checked_mul(2)?)?;
    let mut scores = Vec::new();
    for (ply, report) in reports.iter().enumerate().skip(first) {
        let score = report.value()?;
        scores.push(if ply.is_multiple_of(2) { score } else { -score });
    }
    Some(scores)
}

impl FromStr for WinAdjudication {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let usual = Self::default();
        match numbers(text, [usual.score, usual.moves]) {
            Some([score, moves]) if score > 0 && moves > 0 => Ok(Self { score, moves }),
            _ => Err(Error::BadWinAdjudication),
        }
    }
}

impl FromStr for DrawAdjudication {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let usual = Self::default();
        match numbers(text, [usual.score, usual.moves, usual.stones]) {
            Some([score, moves, stones]) if moves > 0 => Ok(Self { score, moves, stones }),
            _ => Err(Error::BadDrawAdjudication),
        }
    }
}

/// The `usual` numbers, with the first ones replaced by those in `text`.
fn numbers<const N: usize>(text: &str, mut usual: [u32; N]) -> Option<[u32; N]> {
    for (index, word) in text.split(',').enumerate() {
        *usual.get_mut(index)? = word.trim().parse().ok()?;
    }
    Some(usual)
}

impl fmt::Display for WinAdjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.score, self.moves)
    }
}

impl fmt::Display for DrawAdjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.score, self.moves, self.stones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From Black's first move on. A `?` is a move without a score.
    fn reports(scores: &str) -> Vec<MoveReport> {
        let report = |score| {
            let mut report = MoveReport::default();
            report.note(&format!("depth 3 ev {score}"));
            report
        };
        scores.split(' ').map(report).collect()
    }

    #[test]
    fn a_win_needs_both_engines_to_agree_for_long_enough() {
        let rule: WinAdjudication = "500".parse().unwrap();
        for (scores, winner) in [
            ("? -500 +M9 -M8 +M7", Some(Color::Black)),
            ("-700 600.5 -m6 M5", Some(Color::White)),
            ("? ? +M9 -M8 +M7", None),
            ("+M9 -499 +M7 -M6", None),
            ("+M9 +M9 +M7 +M7", None),
            ("+M9 -M8", None),
        ] {
            assert_eq!(rule.judge(&reports(scores)), winner.map(Outcome::Win), "{scores}");
        }
    }

    #[test]
    fn a_draw_needs_level_scores_and_enough_stones() {
        let rule: DrawAdjudication = "10, 2, 5".parse().unwrap();
        for (scores, is_drawn) in [
            ("300 -10 0 10 3", true),
            ("0 0 0 0", false),
            ("0 0 11 0 0", false),
            ("0 0 ? 0 0", false),
            ("0 0 0 0 +M1", false),
        ] {
            let expected = is_drawn.then_some(Outcome::Draw);
            assert_eq!(rule.judge(&reports(scores)), expected, "{scores}");
        }
    }

    #[test]
    fn senseless_rules_are_refused() {
        for text in ["", "0", "-5", "500,0", "500,2,3", "500,"] {
            assert!(text.parse::<WinAdjudication>().is_err(), "{text}");
        }
        for text in ["x", "10,0", "10,1,2,3"] {
            assert!(text.parse::<DrawAdjudication>().is_err(), "{text}");
        }
    }
}
