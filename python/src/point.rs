//! Points, and the ways in which Python may name one.

use fivefold::{Error, Point, Size, parse_moves};
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PyIterator, PyMemoryView, PySet, PyString, PyTuple,
    PyType,
};

use crate::arguments::{parse, wrong_type};
use crate::errors::{Exception, IllegalMoveError, OrRaise, bad_input};

/// A point of the board: `Point("h8")` or `Point(7, 7)`, where a1 is (0, 0).
///
/// It equals its name, and unpacks as `x, y`.
#[pyclass(name = "Point", module = "fivefold", frozen)]
#[derive(Clone, Copy)]
pub struct PyPoint(pub Point);

#[pymethods]
impl PyPoint {
    #[new]
    #[pyo3(signature = (x, y=None, /))]
    fn new(x: &Bound<'_, PyAny>, y: Option<i64>) -> PyResult<Self> {
        match y {
            Some(y) => parse(&format!("{},{y}", x.extract::<i64>()?)).map(Self),
            None => parse(&x.extract::<String>()?).map(Self),
        }
    }

    /// The column, from zero.
    #[getter]
    fn x(&self) -> usize {
        self.0.x()
    }

    /// The row, from zero.
    #[getter]
    fn y(&self) -> usize {
        self.0.y()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyTuple::new(py, [self.0.x(), self.0.y()])?.try_iter()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        match other.cast::<Self>() {
            Ok(other) => self.0 == other.get().0,
            Err(_) => other.cast::<PyString>().is_ok_and(|name| *name == *self.__str__()),
        }
    }

    /// Row by row, as the legal moves come.
    fn __lt__(&self, other: &Self) -> bool {
        (self.0.y(), self.0.x()) < (other.0.y(), other.0.x())
    }

    fn __le__(&self, other: &Self) -> bool {
        !other.__lt__(self)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Point('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.__str__(),))
    }
}

pub fn wrap(points: &[Point]) -> Vec<PyPoint> {
    points.iter().copied().map(PyPoint).collect()
}

/// A dict with a `Point` for each of the `items`, in their order.
pub fn by_point<'py, T, V: IntoPyObject<'py>>(
    py: Python<'py>,
    items: impl IntoIterator<Item = (Point, T)>,
    convert: impl Fn(T) -> PyResult<V>,
) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    for (point, item) in items {
        dict.set_item(PyPoint(point), convert(item)?)?;
    }
    Ok(dict)
}

/// The place of a point in a flat array of the board.
pub fn index_of(point: Point, size: Size) -> usize {
    point.y() * size.width() + point.x()
}

/// The point of a board that a `Point`, a name, a pair or an index means.
pub fn point_on(size: Size, value: &Bound<'_, PyAny>) -> PyResult<Point> {
    let at = |x: i64, y: i64| Point::new(x.try_into().ok()?, y.try_into().ok()?).filter(|&point| size.contains(point));
    let off_board = |name| IllegalMoveError::new_err(format!("{name} is off the {size} board"));
    let wanted = "a point such as 'h8', (7, 7) or 112";
    let point = if let Ok(point) = value.cast::<PyPoint>() {
        point.get().0
    } else if let Ok(name) = value.cast::<PyString>() {
        parse(&name.to_string_lossy())?
    } else if !value.is_exact_instance_of::<PyInt>() && (value.is_instance_of::<PyBool>() || is_binary(value)) {
        return Err(wrong_type(value, wanted));
    } else if let Ok(index) = value.extract::<i64>() {
        let width = size.width() as i64;
        at(index % width, index / width).ok_or_else(|| off_board(format!("index {index}")))?
    } else if let Ok([x, y]) = value.extract::<[i64; 2]>() {
        at(x, y).ok_or_else(|| off_board(format!("({x}, {y})")))?
    } else {
        return Err(wrong_type(value, wanted));
    };
    if !size.contains(point) {
        return Err(Error::OffBoard(point).exception());
    }
    Ok(point)
}

/// Whether it would pass for a list of indices, although it is meant as text.
fn is_binary(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() || value.is_instance_of::<PyMemoryView>()
}

fn is_unordered(value: &Bound<'_, PyAny>) -> bool {
    value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()
}

/// Points whose order matters.
pub fn moves_on(size: Size, value: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Point>> {
    match value {
        Some(set) if is_unordered(set) => Err(wrong_type(set, "a list of moves: a set has no order")),
        _ => points_on(size, value),
    }
}

/// The points of a text such as `h8 i9`, or of an iterable. Those of a set come row by row.
pub fn points_on(size: Size, value: Option<&Bound<'_, PyAny>>) -> PyResult<Vec<Point>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    if let Ok(text) = value.cast::<PyString>() {
        return parse_moves(&text.to_string_lossy()).or_raise();
    }
    if is_binary(value) {
        return Err(wrong_type(value, "a text or a list of points: decode it first"));
    }
    // It would unpack into two indices.
    if let Ok(point) = value.cast::<PyPoint>() {
        return Ok(vec![point.get().0]);
    }
    if value.is_instance_of::<PyTuple>()
        && let Ok([x, y]) = value.extract::<[i64; 2]>()
    {
        let message = format!("({x}, {y}) may be one point or two: write [({x}, {y})] or [{x}, {y}]");
        return Err(bad_input(message));
    }
    // Of an endless iterable, enough is taken to hold a repeat.
    let items = value.try_iter()?.take(size.area() + 1);
    let mut points: Vec<_> = items.map(|item| point_on(size, &item?)).collect::<PyResult<_>>()?;
    if is_unordered(value) {
        points.sort_by_key(|&point| index_of(point, size));
    }
    Ok(points)
}
