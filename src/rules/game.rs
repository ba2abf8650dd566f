//! A game: a board, a side to move and the moves that can be undone.

use std::fmt;

use super::{Board, Cell, Color, Error, Foul, Point, Rule, Size};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This side has won.
    Win(Color),
    /// The board is full.
    Draw,
}

impl Outcome {
    /// `black`, `white` or `draw`, as JSON and Python have it.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(color) => color.name(),
            Self::Draw => "draw",
        }
    }
}

impl Error {
    /// The foul that a move was refused for, in the `game` that refused it.
    #[must_use]
    pub fn foul(&self, game: &Game) -> Option<(Point, Foul)> {
        let Self::Forbidden(point) = *self else { return None };
        Some((point, game.foul(point)?))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(color) => write!(f, "{color} wins"),
            Self::Draw => f.write_str("Draw"),
        }
    }
}

/// A game under one rule, which accepts only legal moves.
///
/// ```
/// use fivefold::{Color, Game, Outcome, Rule, Size};
///
/// let mut game = Game::new(Rule::Freestyle, Size::square(15)?);
/// for point in ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"] {
///     game.play(point.parse()?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Color::Black)));
/// game.undo();
/// assert_eq!((game.outcome(), game.mover()), (None, Color::Black));
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    mover: Color,
    /// Every black and white stone in the order of its arrival.
    stones: Vec<Point>,
    /// How many of them were set up rather than played.
    set_up: usize,
}

impl Game {
    /// An empty board with Black to move.
    #[must_use]
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            board: Board::new(rule, size),
            mover: Color::Black,
            stones: Vec::new(),
            set_up: 0,
        }
    }

    /// A position that need not be reachable by alternating moves, such as a puzzle.
    ///
    /// A stone without a colour belongs to neither side and blocks both. These stones cannot be
    /// undone, and a five among them does not end the game.
    ///
    /// # Errors
    /// If a point is off the board or listed twice.
    pub fn set_up(
        rule: Rule,
        size: Size,
        stones: impl IntoIterator<Item = (Point, Option<Color>)>,
        mover: Color,
    ) -> Result<Self, Error> {
        let mut game = Self {
            mover,
            ..Self::new(rule, size)
        };
        for (point, color) in stones {
            game.check_vacant(point)?;
            game.board.set(point, color.map_or(Cell::Wall, Cell::from));
            if color.is_some() {
                game.stones.push(point);
            }
        }
        game.set_up = game.stones.len();
        Ok(game)
    }

    /// The game after these moves from an empty board.
    ///
    /// # Errors
    /// If [`Game::play`] refuses one of them.
    pub fn from_moves(rule: Rule, size: Size, moves: &[Point]) -> Result<Self, Error> {
        let mut game = Self::new(rule, size);
        moves.iter().try_for_each(|&point| game.play(point))?;
        Ok(game)
    }

    /// Plays a stone for the side to move.
    ///
    /// # Errors
    /// If the game is over, or the point is off the board, occupied or forbidden. The game is
    /// then unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), Error> {
        self.check(point)?;
        self.board.set(point, self.mover.into());
        self.stones.push(point);
        self.mover = !self.mover;
        Ok(())
    }

    /// Whether the side to move may play `point`.
    ///
    /// # Errors
    /// The one that [`Game::play`] would give.
    pub fn check(&self, point: Point) -> Result<(), Error> {
        if self.outcome().is_some() {
            return Err(Error::GameOver);
        }
        self.check_vacant(point)?;
        if self.is_forbidden(point) {
            return Err(Error::Forbidden(point));
        }
        Ok(())
    }

    /// The points that the side to move may play, row by row. A game that is over has none.
    pub fn legal_moves(&self) -> impl Iterator<Item = Point> {
        let most = if self.winning_row().is_some() { 0 } else { usize::MAX };
        self.board.legal_points(self.mover).take(most)
    }

    /// The position after a pass: the same stones, now [set up](Game::set_up), with the other side
    /// to move.
    ///
    /// # Errors
    /// If the game is over.
    pub fn pass(&self) -> Result<Self, Error> {
        if self.outcome().is_some() {
            return Err(Error::GameOver);
        }
        Ok(Self {
            mover: !self.mover,
            set_up: self.stones.len(),
            ..self.clone()
        })
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Point> {
        let point = *self.moves().last()?;
        self.stones.pop();
        self.board.set(point, Cell::Empty);
        self.mover = !self.mover;
        Some(point)
    }

    /// The result, once there is one. Black loses if every empty point is forbidden.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.winning_row().is_some() {
            Some(Outcome::Win(!self.mover))
        } else if self.board.legal_points(self.mover).next().is_some() {
            None
        } else if self.board.empty_points().next().is_some() {
            Some(Outcome::Win(!self.mover))
        } else {
            Some(Outcome::Draw)
        }
    }

    /// Whether `point` is empty but forbidden to the side to move.
    #[must_use]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.board.is_empty(point) && !self.board.is_legal(point, self.mover)
    }

    /// Why `point` is [forbidden](Game::is_forbidden), if it is.
    #[must_use]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        if self.is_forbidden(point) {
            self.board.foul(point)
        } else {
            None
        }
    }

    /// Whether `point` is on the board and has nothing on it.
    #[must_use]
    #[doc(hidden)]
    pub fn is_vacant(&self, point: Point) -> bool {
        self.board.is_empty(point)
    }

    /// Whether `point` holds a stone that belongs to neither side.
    #[must_use]
    pub fn is_neutral(&self, point: Point) -> bool {
        self.size().contains(point) && self.board.cell(point) == Cell::Wall
    }

    /// The colour of the stone on `point`, if any.
    #[must_use]
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.board.cell(point).color()
    }

    /// The side to move.
    #[must_use]
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// The moves played so far, oldest first.
    #[must_use]
    pub fn moves(&self) -> &[Point] {
        &self.stones[self.set_up..]
    }

    /// The rule in force.
    #[must_use]
    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// The size of the board.
    #[must_use]
    pub fn size(&self) -> Size {
        self.board.size()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// The black and white stones that were set up, then the moves.
    #[must_use]
    #[doc(hidden)]
    pub fn stones(&self) -> &[Point] {
        &self.stones
    }

    /// The black and white stones that were [set up](Game::set_up) rather than played.
    #[must_use]
    pub fn set_up_stones(&self) -> &[Point] {
        &self.stones[..self.set_up]
    }

    /// The row with which the last move won, from one end to the other.
    #[must_use]
    pub fn winning_row(&self) -> Option<Vec<Point>> {
        self.board.winning_row(*self.moves().last()?, !self.mover)
    }

    fn check_vacant(&self, point: Point) -> Result<(), Error> {
        if !self.size().contains(point) {
            Err(Error::OffBoard(point))
        } else if !self.board.is_empty(point) {
            Err(Error::Occupied(point))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parse_moves;
    use crate::rules::testing::diagram;

    #[test]
    fn a_refused_move_changes_nothing() {
        let (mut game, marked) = diagram(Rule::Renju, Color::Black, "X X X * X X");
        let before = game.clone();
        let (taken, outside) = ("a1".parse().unwrap(), "p1".parse().unwrap());
        assert_eq!(game.play(marked[0]), Err(Error::Forbidden(marked[0])));
        assert_eq!(game.play(taken), Err(Error::Occupied(taken)));
        assert_eq!(game.play(outside), Err(Error::OffBoard(outside)));
        assert_eq!(game.undo(), None);
        assert_eq!(game, before);
    }

    #[test]
    fn the_legal_moves_are_those_that_can_be_played() {
        for mut game in crate::rules::testing::random_games(3, 9).take(20) {
            loop {
                let legal: Vec<_> = game.legal_moves().collect();
                let playable = game.size().points().filter(|&point| game.clone().play(point).is_ok());
                assert_eq!(legal, playable.collect::<Vec<_>>());
                let Some(&point) = legal.get(legal.len() / 2) else {
                    break;
                };
                game.play(point).unwrap();
            }
            assert_eq!(game.pass(), Err(Error::GameOver));
        }
    }

    #[test]
    fn a_pass_keeps_the_stones_and_changes_the_mover() {
        let (mut game, marked) = diagram(Rule::Renju, Color::Black, "X # O *");
        game.play(marked[0]).unwrap();
        let passed = game.pass().unwrap();
        assert_eq!((passed.mover(), passed.set_up_stones()), (Color::Black, game.stones()));
        assert!(passed.is_neutral("b1".parse().unwrap()));
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let moves = parse_moves("a1c1b1d1e1a2c2b2d2e2a3c3b3d3e3a4c4b4d4e4a5c5b5d5e5").unwrap();
        let mut game = Game::from_moves(Rule::Freestyle, Size::square(5).unwrap(), &moves).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Draw));
        assert_eq!(game.play(moves[0]), Err(Error::GameOver));
    }

    #[test]
    fn black_loses_when_only_forbidden_points_are_left() {
        let size = Size::new(6, 5).unwrap();
        let stones = size.points().skip(1).map(|p| (p, (p.y() == 0).then_some(Color::Black)));
        let game = Game::set_up(Rule::Renju, size, stones, Color::Black).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
    }
}
