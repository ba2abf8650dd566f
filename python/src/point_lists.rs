//! The lists of points that a script asks for at every move.

use std::sync::Mutex;

use fivefold::Point;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use crate::point::PyPoint;

/// The side of a square that holds every board.
const SIDE: usize = 32;

/// Makes each list from the one before, which usually differs by a move. Python copies a list several times faster
/// than its stable interface can fill one.
pub struct PointLists(Mutex<Latest>);

struct Latest {
    points: Vec<Point>,
    /// Those points, in a list that nobody else has.
    list: Option<Py<PyList>>,
    /// Room for the next points.
    next: Vec<Point>,
}

impl PointLists {
    pub const fn new() -> Self {
        Self(Mutex::new(Latest {
            points: Vec::new(),
            list: None,
            next: Vec::new(),
        }))
    }

    /// A new list of the points that `gather` adds to an empty one.
    pub fn make<'py>(&self, py: Python<'py>, gather: impl FnOnce(&mut Vec<Point>)) -> PyResult<Bound<'py, PyList>> {
        // Python's collector may run any code while a list is made.
        let Ok(mut latest) = self.0.try_lock() else {
            let mut points = Vec::new();
            gather(&mut points);
            return list_of(py, &points);
        };
        let Latest { points, list, next } = &mut *latest;
        next.clear();
        gather(next);
        let kept = match list.take() {
            Some(list) => revised(list.into_bound(py), points, next)?,
            None => list_of(py, next)?,
        };
        std::mem::swap(points, next);
        let copy = kept.get_slice(0, points.len());
        *list = Some(kept.unbind());
        Ok(copy)
    }
}

/// A `list` of the `old` points, with the part replaced in which the `new` ones differ.
fn revised<'py>(list: Bound<'py, PyList>, old: &[Point], new: &[Point]) -> PyResult<Bound<'py, PyList>> {
    let is_same = |(a, b): &(&Point, &Point)| a == b;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tail = old[head..]
        .iter()
        .rev()
        .zip(new[head..].iter().rev())
        .take_while(is_same)
        .count();
    let (end, middle) = (old.len() - tail, &new[head..new.len() - tail]);
    if !middle.is_empty() {
        list.set_slice(head, end, list_of(list.py(), middle)?.as_any())?;
    } else if head < end {
        list.del_slice(head, end)?;
    }
    Ok(list)
}

/// Each point has one object for all these lists.
fn list_of<'py>(py: Python<'py>, points: &[Point]) -> PyResult<Bound<'py, PyList>> {
    static OBJECTS: PyOnceLock<Vec<Py<PyPoint>>> = PyOnceLock::new();
    let make = |index| Py::new(py, PyPoint(Point::new(index % SIDE, index / SIDE).unwrap_or_default()));
    let objects = OBJECTS.get_or_try_init(py, || (0..SIDE * SIDE).map(make).collect())?;
    PyList::new(py, points.iter().map(|point| &objects[point.y() * SIDE + point.x()]))
}
