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
    /// A stone of the row that has won.
    five: Option<Point>,
    outcome: Option<Outcome>,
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
            five: None,
            outcome: None,
        }
    }

    /// A position that need not be reachable by alternating moves, such as a puzzle.
    ///
    /// A stone without a colour belongs to neither side and blocks both. These stones cannot be
    /// undone. A five among them has ended the game, and if both sides have one, the side to move has lost.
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
        let five_of = |color| {
            let is_in_five = |&point: &Point| game.stone(point) == Some(color) && game.board.wins(point, color);
            game.stones.iter().copied().find(is_in_five)
        };
        game.settle(five_of(!mover).or_else(|| five_of(mover)));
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
        self.settle(self.board.wins(point, !self.mover).then_some(point));
        Ok(())
    }

    /// Lets the game go on although a five was set up, for a record or a manager that plays on from there.
    #[doc(hidden)]
    pub fn disregard_set_up_five(&mut self) {
        if self.five.is_some() && self.moves().is_empty() {
            self.settle(None);
        }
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
        let points = self.outcome.is_none().then(|| self.board.legal_points(self.mover));
        points.into_iter().flatten()
    }

    /// Adds the [legal moves](Self::legal_moves) to a list, faster than they can be collected.
    #[doc(hidden)]
    pub fn list_legal_moves(&self, list: &mut Vec<Point>) {
        if self.outcome.is_none() {
            self.board.list_legal_points(self.mover, list);
        }
    }

    /// The [forbidden](Self::is_forbidden) points, row by row.
    #[doc(hidden)]
    pub fn forbidden_points(&self) -> impl Iterator<Item = Point> {
        let suspects = self.rule().has_fouls(self.mover).then(|| self.board.empty_points());
        suspects
            .into_iter()
            .flatten()
            .filter(|&point| self.board.is_foul(point))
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
        let mut passed = Self {
            mover: !self.mover,
            set_up: self.stones.len(),
            ..self.clone()
        };
        passed.settle(None);
        Ok(passed)
    }

    /// Takes back the last move and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Point> {
        let point = *self.moves().last()?;
        self.stones.pop();
        self.board.set(point, Cell::Empty);
        self.mover = !self.mover;
        self.five = None;
        self.outcome = None;
        Some(point)
    }

    /// The result, once there is one. Black loses if every empty point is forbidden.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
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

    /// The stones that belong to neither side, row by row.
    #[doc(hidden)]
    pub fn neutral_stones(&self) -> impl Iterator<Item = Point> {
        self.board.neutral_points()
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

    /// The row that has won, from one end to the other.
    #[must_use]
    pub fn winning_row(&self) -> Option<Vec<Point>> {
        let point = self.five?;
        self.board.winning_row(point, self.stone(point)?)
    }

    /// Works out the result, given a stone of the winning row if there is one.
    fn settle(&mut self, five: Option<Point>) {
        self.five = five;
        self.outcome = if let Some(point) = five {
            self.stone(point).map(Outcome::Win)
        } else if self.board.legal_points(self.mover).next().is_some() {
            None
        } else if self.board.empty_points().next().is_some() {
            Some(Outcome::Win(!self.mover))
        } else {
            Some(Outcome::Draw)
        };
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
                let mut listed = Vec::new();
                game.list_legal_moves(&mut listed);
                assert_eq!(listed, legal);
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
    fn a_five_that_is_set_up_has_ended_the_game() {
        for mover in Color::BOTH {
            let (mut game, marked) = diagram(Rule::Renju, mover, "O O O O O *");
            assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
            assert_eq!((game.winning_row().unwrap().len(), game.legal_moves().count()), (5, 0));
            assert_eq!(game.play(marked[0]), Err(Error::GameOver));
            game.disregard_set_up_five();
            assert_eq!(game.play(marked[0]), Ok(()));

            let (both, _) = diagram(Rule::Freestyle, mover, "X X X X X O O O O O");
            assert_eq!(both.outcome(), Some(Outcome::Win(!mover)));
            assert_eq!(diagram(Rule::Standard, mover, "X X X X X X").0.outcome(), None);
        }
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
        let taken = size.points().filter(|&point| point != Point::at(2, 0));
        let stones = taken.map(|p| (p, (p.y() == 0).then_some(Color::Black)));
        let game = Game::set_up(Rule::Renju, size, stones, Color::Black).unwrap();
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
    }
}
