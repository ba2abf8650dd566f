//! A position to win, and what is known of it.

use std::fmt;

use super::grade::Grade;
use crate::engine::solver::Method;
use crate::rules::{Game, Point};

/// A position in which the side to move is to win. It prints as its task, such as `Black to win by fours`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// All its stones are set up.
    pub(super) game: Game,
    /// The main line first.
    pub(super) lines: Vec<Vec<Point>>,
    /// Whether each of the winner's moves in the main line is known to win.
    pub(super) is_proven: bool,
    pub(super) method: Option<Method>,
    pub(super) grade: Option<Grade>,
    pub(super) missed_by: Option<Point>,
    pub(super) source: Option<String>,
    pub(super) comment: String,
}

impl Puzzle {
    /// The puzzle of winning this position, with no solution yet.
    #[must_use]
    #[doc(hidden)]
    pub fn new(game: &Game) -> Self {
        let points = game.size().points().filter(|&point| !game.is_vacant(point));
        let stones = points.map(|point| (point, game.stone(point)));
        let set_up = Game::set_up(game.rule(), game.size(), stones, game.mover());
        Self {
            game: set_up.unwrap_or_else(|_| game.clone()),
            lines: Vec::new(),
            is_proven: false,
            method: None,
            grade: None,
            missed_by: None,
            source: None,
            comment: String::new(),
        }
    }

    /// The position, whose stones are all set up.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves of both sides in the solution's main line. It is empty if no solution is known.
    #[must_use]
    pub fn solution(&self) -> &[Point] {
        self.lines.first().map_or(&[], Vec::as_slice)
    }

    /// Whether the engine has shown that the solution wins. One that was read from a record is only a
    /// claim, until [`Finder::complete`](super::Finder::complete) has checked it.
    #[must_use]
    #[doc(hidden)]
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Takes the solution as proved, for a program's own puzzles that a [`Finder`](super::Finder) has made.
    #[must_use]
    #[doc(hidden)]
    pub fn trusted(self) -> Self {
        Self {
            is_proven: !self.lines.is_empty(),
            ..self
        }
    }

    /// The number of the winner's moves in the main line.
    #[must_use]
    #[doc(hidden)]
    pub fn length(&self) -> usize {
        self.solution().len().div_ceil(2)
    }

    /// Whether the solution is by fours or by threats, if that is known.
    #[must_use]
    #[doc(hidden)]
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// How hard it is, if it has been graded.
    #[must_use]
    #[doc(hidden)]
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    /// The move that was played in its game, if that missed the win.
    #[must_use]
    #[doc(hidden)]
    pub fn missed_by(&self) -> Option<Point> {
        self.missed_by
    }

    /// Where it comes from: a game and its move, or a composer's title.
    #[must_use]
    #[doc(hidden)]
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// What its composer says of the position, which may be nothing.
    #[must_use]
    #[doc(hidden)]
    pub fn comment(&self) -> &str {
        &self.comment
    }
}

/// The position after as much of `line` as can be played in `game`.
pub(super) fn after(game: &Game, line: &[Point]) -> Game {
    let mut game = game.clone();
    let _ = line.iter().try_for_each(|&point| game.play(point));
    game
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let by = match self.method {
            Some(Method::Fours) => " by fours",
            Some(Method::Threats) => " by threats",
            _ => "",
        };
        f.pad(&format!("{} to win{by}", self.game.mover()))
    }
}
