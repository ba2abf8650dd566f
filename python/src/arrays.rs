//! A position as NumPy arrays, each indexed by `[y, x]`.

use fivefold::{Color, Game, Size, Symmetry};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;

use crate::errors::bad_input;
use crate::point::index_of;
use crate::results::Object;

/// The type of an array's items.
#[derive(Clone, Copy)]
pub enum Dtype {
    Bool,
    Int8,
    Float32,
}

/// An array over the memory of `bytes`. NumPy is imported only now, since that is slow.
pub fn array<'py>(
    shape: impl IntoPyObject<'py>,
    dtype: Dtype,
    bytes: Bound<'py, PyByteArray>,
) -> PyResult<Object<'py>> {
    static NUMPY: PyOnceLock<(Py<PyAny>, [Py<PyAny>; 3])> = PyOnceLock::new();
    let py = bytes.py();
    let (ndarray, dtypes) = NUMPY.get_or_try_init(py, || {
        let numpy = py.import("numpy")?;
        let dtype = |name| numpy.call_method1("dtype", (name,)).map(Bound::unbind);
        let dtypes = [dtype("bool")?, dtype("int8")?, dtype("float32")?];
        PyResult::Ok((numpy.getattr("ndarray")?.unbind(), dtypes))
    })?;
    ndarray.bind(py).call1((shape, &dtypes[dtype as usize], bytes))
}

/// Zeros, of which `fill` changes some.
fn bytes(py: Python<'_>, length: usize, fill: impl FnOnce(&mut [u8])) -> PyResult<Bound<'_, PyByteArray>> {
    PyByteArray::new_with(py, length, |bytes| {
        fill(bytes);
        Ok(())
    })
}

pub fn legal_mask<'py>(py: Python<'py>, game: &Game) -> PyResult<Object<'py>> {
    let size = game.size();
    let mask = bytes(py, size.area(), |mask| {
        mask.fill(game.outcome().is_none().into());
        let taken = game.stones().iter().copied().chain(game.neutral_stones());
        taken
            .chain(game.forbidden_points())
            .for_each(|point| mask[index_of(point, size)] = 0);
    })?;
    array((size.height(), size.width()), Dtype::Bool, mask)
}

pub fn board<'py>(py: Python<'py>, game: &Game) -> PyResult<Object<'py>> {
    let size = game.size();
    let cells = bytes(py, size.area(), |cells| {
        for point in game.stones().iter().copied().chain(game.neutral_stones()) {
            cells[index_of(point, size)] = game.stone(point).map_or(3, |color| [1, 2][color]);
        }
    })?;
    array((size.height(), size.width()), Dtype::Int8, cells)
}

pub fn planes<'py>(py: Python<'py>, game: &Game, color: Color) -> PyResult<Object<'py>> {
    const PLANES: usize = 4;
    const ONE: [u8; 4] = 1f32.to_ne_bytes();
    let size = game.size();
    let planes = bytes(py, PLANES * size.area() * ONE.len(), |planes| {
        let (own, rest) = planes.as_chunks_mut().0.split_at_mut(size.area());
        let (others, rest) = rest.split_at_mut(size.area());
        let (last_move, is_black) = rest.split_at_mut(size.area());
        for &point in game.stones() {
            if game.stone(point) == Some(color) {
                own[index_of(point, size)] = ONE;
            } else {
                others[index_of(point, size)] = ONE;
            }
        }
        if let Some(&point) = game.moves().last() {
            last_move[index_of(point, size)] = ONE;
        }
        if color == Color::Black {
            is_black.fill(ONE);
        }
    })?;
    array((PLANES, size.height(), size.width()), Dtype::Float32, planes)
}

/// A copy of an array of one board or several, with each item moved to the image of its point.
pub fn turned<'py>(boards: &Object<'py>, size: Size, symmetry: Symmetry) -> PyResult<Object<'py>> {
    let boards = boards.py().import("numpy")?.call_method1("asarray", (boards,))?;
    let shape = boards.getattr("shape")?;
    let sides: Vec<usize> = shape.extract()?;
    let (width, height, area) = (size.width(), size.height(), size.area());
    if !sides.ends_with(&[height, width]) && !sides.ends_with(&[area]) {
        let message = format!("a policy's shape must end in ({height}, {width}) or in {area}, and {shape} does not");
        return Err(bad_input(message));
    }
    let mut sources = vec![0; area];
    for point in size.points() {
        sources[index_of(symmetry.apply(size, point), size)] = index_of(point, size);
    }
    let rows = boards.call_method1("reshape", (-1, area))?;
    rows.call_method1("take", (sources, 1))?
        .call_method1("reshape", (shape,))
}
