//! A game and its rules.

use fivefold::diagram::Diagram;
use fivefold::{Color, Game, Outcome, Point, Symmetry};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};

use crate::arguments::{RuleArgument, SizeArgument, parse, within};
use crate::arrays;
use crate::errors::{Exception, ForbiddenMoveError, IllegalMoveError, OrRaise};
use crate::game_state::{self, first_mover, set_up_of};
use crate::point::{PyPoint, index_of, moves_on, point_on, points_on, wrap};
use crate::point_lists::PointLists;
use crate::results::{self, Object};

/// A game under one rule, which accepts only legal moves: `Game("h8 i9", rule="renju", size=15)`.
///
/// A point may be a `Point`, a name such as "h8", a pair `(x, y)`, or an index `y * width + x`.
#[pyclass(name = "Game", module = "fivefold", eq, from_py_object)]
#[derive(Clone, PartialEq)]
pub struct PyGame(pub Game);

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (moves=None, *, rule=RuleArgument::default(), size=SizeArgument::default()))]
    #[pyo3(text_signature = "(moves=None, *, rule='freestyle', size=15)")]
    fn new(moves: Option<&Object<'_>>, rule: RuleArgument, size: SizeArgument) -> PyResult<Self> {
        let mut game = Game::new(rule.0, size.0);
        for point in moves_on(size.0, moves)? {
            play(&mut game, point)?;
        }
        Ok(Self(game))
    }

    /// A position that need not be reachable by moves, such as a puzzle. Neutral stones block both sides.
    /// With a five on the board, the game is over.
    #[staticmethod]
    #[pyo3(signature = (
        black=None, white=None, mover="black", *, neutral=None, rule=RuleArgument::default(), size=SizeArgument::default()
    ))]
    #[pyo3(text_signature = "(black=None, white=None, mover='black', *, neutral=None, rule='freestyle', size=15)")]
    fn set_up(
        black: Option<&Object<'_>>,
        white: Option<&Object<'_>>,
        mover: &str,
        neutral: Option<&Object<'_>>,
        rule: RuleArgument,
        size: SizeArgument,
    ) -> PyResult<Self> {
        let mut stones = Vec::new();
        for (points, color) in [
            (black, Some(Color::Black)),
            (white, Some(Color::White)),
            (neutral, None),
        ] {
            for point in points_on(size.0, points)? {
                stones.push((point, color));
            }
        }
        Game::set_up(rule.0, size.0, stones, parse(mover)?).or_raise().map(Self)
    }

    /// Plays a stone for the side to move. A refused move raises `IllegalMoveError` and changes nothing.
    fn play(&mut self, point: &Object<'_>) -> PyResult<()> {
        let point = point_on(self.0.size(), point)?;
        play(&mut self.0, point)
    }

    /// Takes back the last move and returns it. With none to take back it raises `IndexError`.
    fn undo(&mut self) -> PyResult<PyPoint> {
        let point = self.0.undo().map(PyPoint);
        point.ok_or_else(|| PyIndexError::new_err("there is no move to undo"))
    }

    /// An independent copy.
    fn copy(&self) -> Self {
        self.clone()
    }

    /// A new game of the same stones, now set up, with the other side to move.
    fn passed(&self) -> PyResult<Self> {
        self.0.pass().or_raise().map(Self)
    }

    /// Whether the side to move may play there.
    fn is_legal(&self, point: &Object<'_>) -> PyResult<bool> {
        match point_on(self.0.size(), point) {
            Ok(point) => Ok(self.0.check(point).is_ok()),
            Err(error) if error.is_instance_of::<IllegalMoveError>(point.py()) => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Why an empty point is forbidden to the side to move, or None if it is not.
    fn foul<'py>(&self, point: &Object<'py>) -> PyResult<Option<Object<'py>>> {
        let foul = self.0.foul(point_on(self.0.size(), point)?);
        foul.map(|foul| results::foul(point.py(), &foul)).transpose()
    }

    /// What is on a point: "black", "white", "neutral" or None.
    fn stone(&self, point: &Object<'_>) -> PyResult<Option<&'static str>> {
        let point = point_on(self.0.size(), point)?;
        if self.0.is_neutral(point) {
            return Ok(Some("neutral"));
        }
        Ok(self.0.stone(point).map(Color::name))
    }

    /// The `Point` that an index, a pair or a name means on this board.
    fn point(&self, point: &Object<'_>) -> PyResult<PyPoint> {
        point_on(self.0.size(), point).map(PyPoint)
    }

    /// The place of a point in a flattened array of the board.
    fn index(&self, point: &Object<'_>) -> PyResult<usize> {
        Ok(index_of(point_on(self.0.size(), point)?, self.0.size()))
    }

    /// The name of the rule.
    #[getter]
    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    /// The width and the height of the board.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.size().width(), self.0.size().height())
    }

    /// The side to move.
    #[getter]
    fn mover(&self) -> &'static str {
        self.0.mover().name()
    }

    /// The moves so far, oldest first. Stones that were set up are not among them.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static LISTS: PointLists = PointLists::new();
        LISTS.make(py, |points| points.extend_from_slice(self.0.moves()))
    }

    /// The points that the side to move may play, row by row. A game that is over has none.
    #[getter]
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static LISTS: PointLists = PointLists::new();
        LISTS.make(py, |points| self.0.list_legal_moves(points))
    }

    /// The empty points that renju forbids to the side to move.
    #[getter]
    fn forbidden_points(&self) -> Vec<PyPoint> {
        self.0.forbidden_points().map(PyPoint).collect()
    }

    /// Whether the game has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.outcome().is_some()
    }

    /// "black", "white" or "draw", or None while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.outcome().map(Outcome::name)
    }

    /// The side that has won, if any.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        match self.0.outcome()? {
            Outcome::Win(color) => Some(color.name()),
            Outcome::Draw => None,
        }
    }

    /// The row that has won, if any.
    #[getter]
    fn winning_row(&self) -> Option<Vec<PyPoint>> {
        self.0.winning_row().map(|row| wrap(&row))
    }

    /// The legal moves, as an array of bool of shape (height, width).
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        arrays::legal_mask(py, &self.0)
    }

    /// An array of int8 of shape (height, width): 0 is empty, 1 black, 2 white and 3 neutral.
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        arrays::board(py, &self.0)
    }

    /// An array of float32 of shape (4, height, width), as `color` or else the side to move sees the game:
    /// its stones, the opponent's, the last move, and all ones if it is Black.
    #[pyo3(signature = (color=None))]
    fn planes<'py>(&self, py: Python<'py>, color: Option<&str>) -> PyResult<Object<'py>> {
        let color = color.map_or(Ok(self.0.mover()), parse)?;
        arrays::planes(py, &self.0, color)
    }

    /// The game in each turn and mirror of its board, itself first: eight, or four if the board is not square.
    ///
    /// With a `policy`, or any array of boards, each game comes in a pair with that array turned alike.
    #[pyo3(signature = (policy=None))]
    fn symmetries<'py>(&self, py: Python<'py>, policy: Option<&Object<'py>>) -> PyResult<Bound<'py, PyList>> {
        let images = PyList::empty(py);
        for symmetry in Symmetry::of(self.0.size()) {
            let game = Self(game_state::turned(&self.0, symmetry)?);
            match policy {
                Some(policy) => images.append((game, arrays::turned(policy, self.0.size(), symmetry)?))?,
                None => images.append(game)?,
            }
        }
        Ok(images)
    }

    /// A picture, with numbers on the moves from `numbered_from` on, and `labels` on their points.
    #[pyo3(signature = (*, numbered_from=None, labels=None, caption=""))]
    fn svg(&self, numbered_from: Option<i128>, labels: Option<&Bound<'_, PyDict>>, caption: &str) -> PyResult<String> {
        let mut diagram = Diagram::new(&self.0).caption(caption);
        if let Some(first) = numbered_from {
            diagram = diagram.numbered_from(within("numbered_from", first, 1..=1000)? as usize);
        }
        // A copy, which no label's `__str__` can change on the way.
        for (point, text) in labels.map(PyDictMethods::copy).transpose()?.into_iter().flatten() {
            diagram = diagram.label(point_on(self.0.size(), &point)?, &text.str()?.to_string_lossy());
        }
        Ok(diagram.svg())
    }

    fn _repr_svg_(&self) -> String {
        Diagram::new(&self.0).numbered_from(1).svg()
    }

    fn __str__(&self) -> String {
        Diagram::new(&self.0).to_string()
    }

    fn __repr__(&self) -> String {
        let game = &self.0;
        let board = match self.size() {
            (width, height) if width == height => format!("rule='{}', size={width}", game.rule()),
            (width, height) => format!("rule='{}', size=({width}, {height})", game.rule()),
        };
        let moves = names(game.moves().iter().copied());
        let stones = set_up_of(game);
        if stones.is_empty() && first_mover(game) == Color::Black {
            return format!("Game('{moves}', {board})");
        }
        let names_of = |color| names(stones.iter().filter(|stone| stone.1 == color).map(|stone| stone.0));
        let [black, white] = Color::BOTH.map(|color| names_of(Some(color)));
        let neutral = match names_of(None) {
            points if points.is_empty() => points,
            points => format!("neutral='{points}', "),
        };
        let mover = first_mover(game).name();
        let start = format!("Game.set_up('{black}', '{white}', '{mover}', {neutral}{board})");
        if moves.is_empty() {
            start
        } else {
            format!("<{start}, then {moves}>")
        }
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, memo: &Object<'_>) -> Self {
        let _ = memo;
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (), Vec<u8>) {
        (py.get_type::<Self>(), (), game_state::pickled(&self.0))
    }

    fn __setstate__(&mut self, state: &Object<'_>) -> PyResult<()> {
        self.0 = game_state::unpickled(state)?;
        Ok(())
    }
}

/// Plays a move. The error for a forbidden one says which foul it is.
pub fn play(game: &mut Game, point: Point) -> PyResult<()> {
    game.play(point).map_err(|error| match error.foul(game) {
        Some((_, foul)) => ForbiddenMoveError::new_err(format!("{error}: {foul}")),
        None => error.exception(),
    })
}

pub fn names(points: impl Iterator<Item = Point>) -> String {
    points.map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}
