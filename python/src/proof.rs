//! The solver's answers.

use fivefold::{Proof, Solution};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::OrRaise;
use crate::game::{PyGame, names};
use crate::point::{PyPoint, by_point, wrap};
use crate::results::{Object, make};

/// How the side to move wins against every defence. It has been checked by the rules alone.
#[pyclass(name = "Proof", module = "fivefold", frozen, eq)]
#[derive(PartialEq)]
pub struct PyProof(pub Proof);

#[pymethods]
impl PyProof {
    /// Reads a proof from its JSON and checks it, or raises `ProofError`.
    #[new]
    fn new(py: Python<'_>, json: &str) -> PyResult<Self> {
        py.detach(|| Proof::from_json(json)).or_raise().map(Self)
    }

    /// The JSON that `fivefold verify` reads.
    fn to_json(&self) -> PyResult<String> {
        self.0.to_json().or_raise()
    }

    /// The position that it wins.
    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }

    /// The move that begins the win.
    #[getter]
    fn first_move(&self) -> PyPoint {
        PyPoint(self.0.first_move())
    }

    /// The most moves, of both sides, that it can take to make five.
    #[getter]
    fn length(&self) -> usize {
        self.0.length()
    }

    /// The win against the most stubborn defence, up to the five.
    #[getter]
    fn main_line(&self) -> Vec<PyPoint> {
        wrap(&self.0.main_line())
    }

    /// How the game goes on after each reply that needs an answer of its own, the most stubborn first.
    #[getter]
    fn defences<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let lines = self
            .0
            .defences()
            .into_iter()
            .map(|defence| (defence.point, defence.line));
        by_point(py, lines, |line| Ok(wrap(&line)))
    }

    fn __repr__(&self) -> String {
        format!(
            "<Proof of a win in {}: {}>",
            self.0.length(),
            names(self.0.main_line().into_iter())
        )
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((self.to_json()?,))
    }
}

pub fn solution(py: Python<'_>, solution: Solution) -> PyResult<Object<'_>> {
    let fields = match solution {
        Solution::Win(proof) => ("win", Some(PyProof(*proof))),
        Solution::None => ("none", None),
        Solution::Unknown => ("unknown", None),
    };
    make(py, "Solution", fields)
}
