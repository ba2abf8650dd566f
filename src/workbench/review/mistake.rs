//! What is wrong with a move, and how badly.

use std::fmt;

use super::tactic::Tactic;
use crate::engine::search::Score;
use crate::rules::Point;

/// The shares of its player's chance that make a move a mistake, and a blunder.
pub(crate) const MISTAKE: f64 = 0.15;
pub(super) const BLUNDER: f64 = 0.35;
/// The moves of both sides in which a four-three or a double three wins.
pub(super) const SHORT_WIN: usize = 5;

/// Why a move is a mistake. Where several fit, it is the first. The first three are found without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    /// Its player could have made five.
    MissedFive,
    /// It does not block a four that could be blocked.
    IgnoredFour,
    /// It leaves an open three that could be stopped or outrun, and makes no four.
    IgnoredThree,
    /// It gives the opponent a forced win.
    AllowedWin,
    /// Its player had a forced win.
    MissedWin,
    /// It costs 15 points of its player's chance or more.
    LostGround,
}

/// How bad a mistake is, mildest first. It prints as `an inaccuracy`, `a mistake` or `a blunder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// It misses or allows a forced win, but costs less than 15 points of chance.
    Inaccuracy,
    /// It costs 15 points or more, or ignores an open three in a game that was lost anyway.
    Mistake,
    /// It costs 35 points or more, or overlooks a five, a four or an open three.
    Blunder,
}

/// What is wrong with a [`ReviewedMove`](super::ReviewedMove).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Why it is one.
    pub reason: Reason,
    /// How bad it is.
    pub grade: Grade,
    /// The stones that show it, which are on the board before the move. The four or three of the first three reasons
    /// runs from one end to the other.
    pub stones: Vec<Point>,
    /// The five that was missed, what the opponent makes of the four or three, or the combination that decides the
    /// forced win, if one does.
    pub cause: Option<Tactic>,
    /// Whether the opponent has a forced win after it, which a better move would not have allowed.
    pub loses: bool,
    /// The play expected after it, starting with the opponent's answer. A forced win is given whole.
    pub punishment: Vec<Point>,
}

impl Reason {
    /// Every reason, in order.
    pub const ALL: [Self; 6] = [
        Self::MissedFive,
        Self::IgnoredFour,
        Self::IgnoredThree,
        Self::AllowedWin,
        Self::MissedWin,
        Self::LostGround,
    ];

    /// `missed-five`, `ignored-four`, `ignored-three`, `allowed-win`, `missed-win` or `lost-ground`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::MissedFive => "missed-five",
            Self::IgnoredFour => "ignored-four",
            Self::IgnoredThree => "ignored-three",
            Self::AllowedWin => "allowed-win",
            Self::MissedWin => "missed-win",
            Self::LostGround => "lost-ground",
        }
    }
}

/// It prints as a heading, such as `Missed five`.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissedFive => "Missed five",
            Self::IgnoredFour => "Ignored four",
            Self::IgnoredThree => "Ignored open three",
            Self::AllowedWin => "Allowed forced win",
            Self::MissedWin => "Missed forced win",
            Self::LostGround => "Lost ground",
        })
    }
}

impl Grade {
    /// `inaccuracy`, `mistake` or `blunder`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }

    pub(super) fn of_cost(cost: f64) -> Self {
        match cost {
            BLUNDER.. => Self::Blunder,
            MISTAKE.. => Self::Mistake,
            _ => Self::Inaccuracy,
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if *self == Self::Inaccuracy { "an" } else { "a" };
        write!(f, "{article} {}", self.name())
    }
}

/// Whether a position with this score is proved lost, or has had its best moves refuted.
pub(super) fn is_hopeless(score: Score) -> bool {
    score <= Score::WORST_ESTIMATE
}

/// Whether a move that scores `played` beside the `best` costs much, or allows a short win that could be put off.
pub(super) fn is_mistake(best: Score, played: Score) -> bool {
    let loses_soon = played <= Score::loss_in(SHORT_WIN + 1) && !is_hopeless(best);
    loses_soon || best.win_chance() - played.win_chance() >= MISTAKE
}
