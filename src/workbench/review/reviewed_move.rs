//! What a review says of one move.

use super::line::Line;
use super::mistake::{BLUNDER, Grade, MISTAKE, Mistake, Reason, is_hopeless, is_mistake};
use super::oversight::Oversight;
use super::tactic::{Tactic, TacticKind};
use crate::engine::search::Score;
use crate::rules::{Color, Game, Point};

/// One move, beside the best one. It prints as sentences for a comment.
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
    /// How its colour would stand with that. It is never less than `score`, and the same if that move was played.
    pub best_score: Score,
    /// The play expected after the best move, starting with it. A forced win is given whole. Empty if that move was
    /// played.
    pub better_line: Vec<Point>,
    /// What is wrong with it, if anything.
    pub mistake: Option<Mistake>,
    /// Whether it lets a forced win go. That win is the better line.
    #[doc(hidden)]
    pub lost_win: Option<LostWin>,
    /// Whether it was placed under an opening rule or taken from a match's book. Nobody is blamed for such a stone,
    /// since it was restricted, chosen by somebody else, or placed before the colours were settled.
    pub is_in_opening: bool,
    position: Game,
    /// The move, and the best play after it.
    line: Line,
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
    /// Judges the first move of `played` against that of `best`, in `position`.
    pub(super) fn new(position: Game, mut played: Line, mut best: Line, is_in_opening: bool) -> Self {
        let oversight = Oversight::of(&position, played.moves[0]);
        if let Some(oversight) = &oversight {
            correct(&position, oversight, &mut played, &mut best);
        }
        let is_best = best.moves[0] == played.moves[0];
        let mut reviewed = Self {
            number: position.moves().len() + 1,
            color: position.mover(),
            played: played.moves[0],
            score: played.score,
            best: best.moves[0],
            best_score: best.score.max(played.score),
            better_line: if is_best { Vec::new() } else { best.shown() },
            mistake: None,
            lost_win: None,
            is_in_opening,
            position,
            line: played,
        };
        if !is_in_opening {
            reviewed.lost_win = (best.score.is_win() && !reviewed.score.is_win()).then_some(LostWin::Missed);
            reviewed.mistake = reviewed.find_mistake(oversight, &best);
        }
        reviewed
    }

    /// Whether it has a [`Mistake`], of any grade.
    #[must_use]
    pub fn is_mistake(&self) -> bool {
        self.mistake.is_some()
    }

    /// Whether it deserves a comment, as every mistake does.
    #[must_use]
    pub fn is_notable(&self) -> bool {
        self.is_mistake()
    }

    /// The position before it.
    #[must_use]
    pub fn position(&self) -> &Game {
        &self.position
    }

    /// The position after it.
    #[must_use]
    pub fn position_after(&self) -> Game {
        after(&self.position, self.played)
    }

    /// How much of its player's chance it gives up, from 0 to 1.
    #[must_use]
    pub fn cost(&self) -> f64 {
        self.best_score.win_chance() - self.score.win_chance()
    }

    /// How good it is: 1 for the best move, and evenly less down to 0 for a blunder. A stone of the opening has none,
    /// and nor has a move that makes a lost game no worse.
    #[must_use]
    pub fn accuracy(&self) -> Option<f64> {
        let least_cost = match self.mistake.as_ref().map(|mistake| mistake.grade) {
            None if self.is_in_opening || is_hopeless(self.best_score) => return None,
            None => 0.0,
            Some(Grade::Inaccuracy | Grade::Mistake) => MISTAKE,
            Some(Grade::Blunder) => BLUNDER,
        };
        Some(1.0 - self.cost().clamp(least_cost, BLUNDER) / BLUNDER)
    }

    /// A key by which the worse of two moves is the greater: its grade, and then its cost in thousandths.
    #[must_use]
    pub fn severity(&self) -> (Option<Grade>, u32) {
        let grade = self.mistake.as_ref().map(|mistake| mistake.grade);
        (grade, (1000.0 * self.cost()).round() as u32)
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
    pub fn instead_of(self, first: &Self) -> Self {
        if first.played == self.played {
            return first.clone();
        }
        if first.best == self.played {
            return Self::new(self.position, first.best_line(), first.best_line(), false);
        }
        if first.best_score <= self.best_score {
            return self;
        }
        Self::new(self.position, self.line, first.best_line(), false)
    }

    fn best_line(&self) -> Line {
        if self.better_line.is_empty() {
            return self.line.clone();
        }
        Line {
            score: self.best_score,
            moves: self.better_line.clone(),
        }
    }

    /// Whether `winner` has a forced win both before and after it.
    pub(super) fn keeps_the_win_of(&self, winner: Color) -> bool {
        if self.color == winner {
            self.best_score.is_win() && self.score.is_win()
        } else {
            is_hopeless(self.best_score) && self.score.is_loss()
        }
    }

    fn find_mistake(&self, oversight: Option<Oversight>, best: &Line) -> Option<Mistake> {
        let punishment = self.line.sequel();
        let mut grade = Grade::of_cost(self.cost());
        let is_costly = is_mistake(self.best_score, self.score);
        let (reason, cause) = if let Some(Oversight { tactic, .. }) = oversight {
            let reason = match tactic.kind {
                TacticKind::Five if tactic.color == self.color => Reason::MissedFive,
                TacticKind::Five => Reason::IgnoredFour,
                _ => Reason::IgnoredThree,
            };
            let is_harmless = reason == Reason::IgnoredThree && is_hopeless(self.best_score);
            grade = if is_harmless { Grade::Mistake } else { Grade::Blunder };
            (reason, Some(tactic))
        } else if is_costly && self.score.is_loss() {
            (Reason::AllowedWin, punishment.deciding_tactic(&self.position_after()))
        } else if self.lost_win.is_some() {
            (Reason::MissedWin, best.deciding_tactic(&self.position))
        } else if is_costly {
            (Reason::LostGround, None)
        } else {
            return None;
        };
        let mut stones = cause.as_ref().map_or_else(Vec::new, |cause| cause.stones.clone());
        stones.retain(|&stone| !self.position.is_vacant(stone));
        Some(Mistake {
            reason,
            grade,
            stones,
            cause,
            loses: self.score.is_loss() && !is_hopeless(self.best_score),
            punishment: punishment.shown(),
        })
    }
}

/// Makes the lines agree with what is plain to see, whatever the searches have found.
fn correct(position: &Game, oversight: &Oversight, played: &mut Line, best: &mut Line) {
    let Oversight { tactic, remedies } = oversight;
    let point = played.moves[0];
    if tactic.color != position.mover() {
        *played = Line::of_plain_win(&after(position, point), tactic).after(point);
    }
    let own = Tactic::of(position.board(), remedies[0], position.mover());
    let outruns = |own: &Tactic| own.kind == TacticKind::Five || tactic.kind != TacticKind::Five;
    if let Some(own) = own.filter(|own| own.kind.is_decisive() && outruns(own)) {
        *best = Line::of_plain_win(position, &own);
    } else if best.moves[0] == point || is_hopeless(best.score) && !remedies.contains(&best.moves[0]) {
        // What holds out longest may be a string of useless fours.
        best.moves = vec![remedies[0]];
    }
}

fn after(position: &Game, played: Point) -> Game {
    let mut game = position.clone();
    let is_legal = game.play(played).is_ok();
    debug_assert!(is_legal);
    game
}
