//! A position to win or to defend, and what is known of it.

use std::fmt;

use super::grade::Grade;
use crate::engine::solver::Method;
use crate::rules::{Game, Outcome, Point};

/// What the side to move is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Win by force.
    Win,
    /// Find a move after which the opponent has no forced win.
    Defend,
}

/// A position in which the side to move is to win or to defend. It prints as its task, such as
/// `Black to win by fours` or `White to defend`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// All its stones are set up.
    pub(super) game: Game,
    pub(super) goal: Goal,
    /// The main line first.
    pub(super) lines: Vec<Vec<Point>>,
    /// The other first moves that solve it. Each has a line.
    pub(super) others: Vec<Point>,
    /// Whether each of the mover's moves in the main line is known to reach the goal.
    pub(super) is_proven: bool,
    pub(super) method: Option<Method>,
    pub(super) grade: Option<Grade>,
    pub(super) missed_by: Option<Point>,
    /// How the opponent wins after that move, if the goal is to defend.
    pub(super) punishment: Vec<Point>,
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
            goal: Goal::Win,
            lines: Vec::new(),
            others: Vec::new(),
            is_proven: false,
            method: None,
            grade: None,
            missed_by: None,
            punishment: Vec::new(),
            source: None,
            comment: String::new(),
        }
    }

    /// The puzzle of a position whose mover `played` a move, and so missed the `win` that a search has proved.
    /// `None` if these moves cannot be played.
    pub(super) fn of_missed_win(game: &Game, played: Point, win: &[Point]) -> Option<Self> {
        let mut puzzle = Self::of_wrong_move(game, played, win)?;
        puzzle.method = Some(method_of(game, win));
        Some(puzzle)
    }

    /// The puzzle of a position whose mover `played` a move in place of the `defence`, and so allowed the
    /// `punishment` that a search has proved. `None` if these moves cannot be played.
    pub(super) fn of_allowed_win(game: &Game, played: Point, defence: Point, punishment: &[Point]) -> Option<Self> {
        let mut puzzle = Self::of_wrong_move(game, played, &[defence])?;
        let as_played = after(&puzzle.game, &[played]);
        puzzle.goal = Goal::Defend;
        puzzle.punishment = after(&as_played, punishment).moves()[as_played.moves().len()..].to_vec();
        puzzle.method = Some(method_of(&as_played, punishment));
        Some(puzzle)
    }

    fn of_wrong_move(game: &Game, played: Point, solution: &[Point]) -> Option<Self> {
        game.check(played).ok()?;
        let mut puzzle = Self::new(game);
        let line = after(&puzzle.game, solution).moves().to_vec();
        if *line.first()? == played {
            return None;
        }
        puzzle.lines = vec![line];
        puzzle.is_proven = true;
        puzzle.missed_by = Some(played);
        Some(puzzle)
    }

    /// Says where it comes from.
    #[must_use]
    #[doc(hidden)]
    pub fn with_source(self, source: &str) -> Self {
        let source = Some(source.into());
        Self { source, ..self }
    }

    /// Whether the side to move is to win or to defend.
    #[must_use]
    pub fn goal(&self) -> Goal {
        self.goal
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

    /// The first moves that are known to solve it, beginning with that of the main line. There may be more.
    pub fn solutions(&self) -> impl Iterator<Item = Point> {
        self.solution().first().into_iter().chain(&self.others).copied()
    }

    /// If the goal is to defend, how the opponent wins after the move that was played in the game.
    #[must_use]
    #[doc(hidden)]
    pub fn punishment(&self) -> &[Point] {
        &self.punishment
    }

    /// Whether the engine has shown that the solution wins, or leaves no win by threats. One that was read from a record is only a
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

    /// The number of the winner's moves in the main line, or in the punishment.
    #[must_use]
    #[doc(hidden)]
    pub fn length(&self) -> usize {
        match self.goal {
            Goal::Win => self.solution().len().div_ceil(2),
            Goal::Defend => self.punishment.len().div_ceil(2),
        }
    }

    /// That length, if the engine has found the line and it runs to the five.
    #[must_use]
    #[doc(hidden)]
    pub fn moves_to_win(&self) -> Option<usize> {
        let end = match self.goal {
            Goal::Win => after(&self.game, self.solution()),
            Goal::Defend => after(&after(&self.game, self.missed_by.as_slice()), &self.punishment),
        };
        let is_whole = matches!(end.outcome(), Some(Outcome::Win(_)));
        (is_whole && self.method.is_some()).then(|| self.length())
    }

    /// Its task with the length, such as `Black to win by fours in 3 moves` or `White to defend against a five`.
    #[must_use]
    #[doc(hidden)]
    pub fn full_task(&self) -> String {
        match (self.goal, self.moves_to_win()) {
            (_, None) => self.to_string(),
            (Goal::Win, Some(1)) => format!("{} to win in 1 move", self.game.mover()),
            (Goal::Win, Some(moves)) => format!("{self} in {moves} moves"),
            (Goal::Defend, Some(1)) => format!("{self} against a five"),
            (Goal::Defend, Some(moves)) => format!("{self} against a win{} in {moves} moves", self.by()),
        }
    }

    fn by(&self) -> &'static str {
        match self.method {
            Some(Method::Fours) => " by fours",
            Some(Method::Threats) => " by threats",
            _ => "",
        }
    }

    /// Whether the win is by fours or by threats, if that is known.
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

    /// The move that was played in its game, if that missed the solution.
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

/// Whether the side to move has a five to stop.
pub(super) fn faces_a_four(game: &Game) -> bool {
    let board = game.board();
    board.empty_points().any(|point| board.wins(point, !game.mover()))
}

/// One line can show that a win is by fours, since those leave no choice, but not that it is by threats.
fn method_of(game: &Game, win: &[Point]) -> Method {
    let mut attacks = (1..win.len()).step_by(2);
    let is_whole = after(game, win).outcome() == Some(Outcome::Win(game.mover()));
    if is_whole && attacks.all(|moves| faces_a_four(&after(game, &win[..moves]))) {
        Method::Fours
    } else {
        Method::Any
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mover = self.game.mover();
        f.pad(&match self.goal {
            Goal::Win => format!("{mover} to win{}", self.by()),
            Goal::Defend => format!("{mover} to defend"),
        })
    }
}
