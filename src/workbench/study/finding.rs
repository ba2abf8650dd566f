//! What the solver's answer means for a study.

use std::fmt;

use super::error::StudyError;
use crate::engine::Answer;
use crate::engine::proof::Proof;
use crate::engine::solver::Solution;
use crate::rules::{Color, Game, Point};

/// With more defences than this there is no threat to speak of. It also limits the lines of a proof.
const MOST_DEFENCES: usize = 20;

/// What the solver has found by threats. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The side to move wins, starting with this move.
    Win(Color, Point),
    /// Every move but these loses. If there are none, the position is lost.
    Defences(Vec<Point>),
    /// The side to move has no win.
    NoWin(Color),
    /// There are too many moves that do not lose to list them.
    NoThreat {
        /// How many.
        holding: usize,
        /// How many moves there are in all.
        moves: usize,
    },
    /// The solver was stopped before it knew of every move. All but these lose.
    Unfinished {
        /// The moves that are known to defend.
        holding: Vec<Point>,
        /// The moves that may defend or lose.
        undecided: Vec<Point>,
    },
    /// The solver was stopped before it knew.
    Unknown,
}

impl Finding {
    /// Whether it is only a notice for the user. Such a finding never enters the record.
    pub(crate) fn is_notice(&self) -> bool {
        !matches!(self, Self::Win(..) | Self::Defences(_))
    }

    /// What `answer` says of `game`.
    pub(super) fn of(game: &Game, answer: &Answer) -> Result<Self, StudyError> {
        match answer {
            Answer::Win(solution) | Answer::ShortestWin { solution, .. } => Ok(match solution {
                Solution::Win(proof) => Self::Win(game.mover(), proof.first_move()),
                Solution::None => Self::NoWin(game.mover()),
                Solution::Unknown => Self::Unknown,
            }),
            Answer::Replies(replies) => Self::of_replies(game, replies),
            Answer::FirstMoves(_) => Err(StudyError::NotFromTheSolver),
        }
    }

    fn of_replies(game: &Game, replies: &[(Point, Solution)]) -> Result<Self, StudyError> {
        let mut holding = Vec::new();
        let mut undecided = Vec::new();
        for (point, solution) in replies {
            match solution {
                Solution::Win(proof) => {
                    let mut after = game.clone();
                    after.play(*point)?;
                    check_position(&after, proof)?;
                }
                Solution::None => holding.push(*point),
                Solution::Unknown => undecided.push(*point),
            }
        }
        let not_lost = holding.len() + undecided.len();
        Ok(if holding.len() > MOST_DEFENCES {
            Self::NoThreat {
                holding: not_lost,
                moves: replies.len(),
            }
        } else if undecided.is_empty() {
            Self::Defences(holding)
        } else if not_lost <= MOST_DEFENCES {
            Self::Unfinished { holding, undecided }
        } else {
            Self::Unknown
        })
    }
}

/// A proof's main line, and the line after each of the most stubborn defences.
pub(super) fn lines_of(proof: &Proof) -> Vec<Vec<Point>> {
    let mut lines = vec![proof.main_line()];
    for defence in proof.defences().into_iter().take(MOST_DEFENCES) {
        lines.push([vec![proof.first_move(), defence.point], defence.line].concat());
    }
    lines
}

/// Whether two games have the same rule, board, stones and side to move, however they came to them.
#[must_use]
pub fn is_same_position(a: &Game, b: &Game) -> bool {
    (a.rule(), a.size(), a.mover()) == (b.rule(), b.size(), b.mover())
        && a.size().points().all(|point| a.stone(point) == b.stone(point))
}

pub(super) fn check_position(game: &Game, proof: &Proof) -> Result<(), StudyError> {
    if is_same_position(game, proof.game()) {
        Ok(())
    } else {
        Err(StudyError::OtherPosition)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |points: &[Point]| points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
        match self {
            Self::Win(color, point) => write!(f, "{color} wins with {point}."),
            Self::Defences(points) if points.is_empty() => f.write_str("Every move loses to threats."),
            Self::Defences(points) => write!(f, "Every move but {} loses to threats.", names(points)),
            Self::Unfinished { holding, undecided } => {
                write!(f, "Unfinished. Undecided: {}.", names(undecided))?;
                if !holding.is_empty() {
                    write!(f, " Defences: {}.", names(holding))?;
                }
                f.write_str(" The rest lose.")
            }
            Self::NoWin(color) => write!(f, "{color} has no win by threats."),
            Self::NoThreat { holding, moves } => {
                write!(f, "{holding} of {moves} moves are not proved to lose to threats.")
            }
            Self::Unknown => f.write_str("The solver ran out of time."),
        }
    }
}
