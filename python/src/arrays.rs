//! A position as NumPy arrays, each indexed by `[y, x]`.

use fivefold::{Color, Game};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;

use crate::point::index_of;
use crate::results::Object;

/// An array that owns a copy of `bytes`. NumPy is imported only now, since that is slow.
fn array<'py>(py: Python<'py>, shape: impl IntoPyObject<'py>, dtype: &str, bytes: &[u8]) -> PyResult<Object<'py>> {
    static NDARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    NDARRAY
        .import(py, "numpy", "ndarray")?
        .call1((shape, dtype, PyByteArray::new(py, bytes)))
}

pub fn legal_mask<'py>(py: Python<'py>, game: &Game) -> PyResult<Object<'py>> {
    let size = game.size();
    let mut mask = vec![0; size.area()];
    for point in game.legal_moves() {
        mask[index_of(point, size)] = 1;
    }
    array(py, (size.height(), size.width()), "bool", &mask)
}

pub fn board<'py>(py: Python<'py>, game: &Game) -> PyResult<Object<'py>> {
    let size = game.size();
    let code = |point| match game.stone(point) {
        Some(color) => [1, 2][color],
        None if game.is_neutral(point) => 3,
        None => 0,
    };
    let cells: Vec<u8> = size.points().map(code).collect();
    array(py, (size.height(), size.width()), "int8", &cells)
}

pub fn planes<'py>(py: Python<'py>, game: &Game, color: Color) -> PyResult<Object<'py>> {
    let size = game.size();
    let mut planes = [(); 4].map(|()| vec![0; size.area()]);
    let [own, others, last_move, is_black] = &mut planes;
    for &point in game.stones() {
        if game.stone(point) == Some(color) {
            own[index_of(point, size)] = 1;
        } else {
            others[index_of(point, size)] = 1;
        }
    }
    if let Some(&point) = game.moves().last() {
        last_move[index_of(point, size)] = 1;
    }
    is_black.fill(u8::from(color == Color::Black));
    let bytes = array(
        py,
        (planes.len(), size.height(), size.width()),
        "uint8",
        &planes.concat(),
    )?;
    bytes.call_method1(intern!(py, "astype"), ("float32",))
}
