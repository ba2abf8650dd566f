//! One position of a record.

use std::hash::{DefaultHasher, Hash, Hasher};

use fivefold::diagram::Diagram;
use fivefold::{Color, Error, GameTree, NodeId, Step};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{Exception, OrRaise, RecordError};
use crate::game::{PyGame, play};
use crate::point::{PyPoint, by_point, point_on};
use crate::record::PyRecord;
use crate::results::Object;

/// One position of a `Record`: the move that leads to it, its notes, and the ways on.
#[pyclass(name = "Node", module = "fivefold", frozen)]
pub struct PyNode {
    record: Py<PyRecord>,
    id: NodeId,
}

#[pymethods]
impl PyNode {
    /// The move that leads here. It is None for the root, a pass or a set-up.
    #[getter]
    fn r#move(&self, py: Python<'_>) -> PyResult<Option<PyPoint>> {
        self.read(py, |tree| tree.node(self.id).step().point().map(PyPoint))
    }

    /// Who moved or passed.
    #[getter]
    fn color(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        self.read(py, |tree| tree.node(self.id).step().color().map(Color::name))
    }

    /// Its comment, which may be empty.
    #[getter]
    fn comment(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |tree| tree.node(self.id).comment().to_owned())
    }

    #[setter]
    fn set_comment(&self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.edit(py, |tree| tree.node_mut(self.id).set_comment(text))
    }

    /// A copy of the texts that are shown on the board here.
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.read(py, |tree| by_point(py, tree.node(self.id).labels(), Ok))?
    }

    /// Replaces the text on one point. An empty one removes it.
    fn set_label(&self, py: Python<'_>, point: &Object<'_>, text: &str) -> PyResult<()> {
        let point = point_on(self.read(py, |tree| tree.size)?, point)?;
        self.edit(py, |tree| tree.node_mut(self.id).set_label(point, text))
    }

    /// The node before, unless this is the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.read(py, |tree| {
            tree.parent(self.id).map(|id| Self::new(self.record.bind(py), id))
        })
    }

    /// The ways on, the main one first.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.read(py, |tree| {
            tree.children(self.id)
                .map(|id| Self::new(self.record.bind(py), id))
                .collect()
        })
    }

    /// The game at this node.
    fn game(&self, py: Python<'_>) -> PyResult<PyGame> {
        self.read(py, |tree| tree.position_at(self.id))?.or_raise().map(PyGame)
    }

    /// The child after a legal move, which is added as the last variation if it is new.
    fn play(&self, py: Python<'_>, point: &Object<'_>) -> PyResult<Self> {
        let PyGame(mut game) = self.game(py)?;
        // A replay leaves out a last move that lost by a foul.
        if self.r#move(py)?.is_some_and(|last| game.is_vacant(last.0)) {
            return Err(Error::GameOver.exception());
        }
        let color = game.mover();
        let point = point_on(game.size(), point)?;
        play(&mut game, point)?;
        let child = self.edit_lines(py, |tree| tree.child_with(self.id, Step::Move(color, point)))?;
        Ok(Self::new(self.record.bind(py), child))
    }

    /// Makes it the first of its parent's variations.
    fn promote(&self, py: Python<'_>) -> PyResult<()> {
        self.edit_lines(py, |tree| tree.promote(self.id))
    }

    /// Takes it out of the record, with all that follows it. The root stays.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.edit_lines(py, |tree| tree.remove(self.id))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.record.is(&other.record) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.record.as_ptr(), self.id).hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        match self.read(py, |tree| tree.node(self.id).step()) {
            Ok(Step::Move(color, point)) => format!("<Node {} {point}>", color.name()),
            Ok(Step::Pass(color)) => format!("<Node {} passes>", color.name()),
            Ok(Step::None) => "<Node without a move>".into(),
            Err(_) => "<Node removed>".into(),
        }
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.read(py, |tree| Diagram::of_node(tree, self.id))?.or_raise()?.svg())
    }
}

impl PyNode {
    pub fn new(record: &Bound<'_, PyRecord>, id: NodeId) -> Self {
        Self {
            record: record.clone().unbind(),
            id,
        }
    }

    /// Lends the tree, if it still has this node.
    fn read<T>(&self, py: Python<'_>, read: impl FnOnce(&GameTree) -> T) -> PyResult<T> {
        let tree = &self.record.try_borrow(py)?.tree;
        if !tree.contains(self.id) {
            return Err(RecordError::new_err("this node has been removed from its record"));
        }
        Ok(read(tree))
    }

    fn edit<T>(&self, py: Python<'_>, edit: impl FnOnce(&mut GameTree) -> T) -> PyResult<T> {
        self.read(py, |_| ())?;
        Ok(edit(&mut self.record.try_borrow_mut(py)?.tree))
    }

    fn edit_lines<T>(&self, py: Python<'_>, edit: impl FnOnce(&mut GameTree) -> T) -> PyResult<T> {
        self.read(py, |_| ())?;
        self.record.try_borrow_mut(py)?.edit_lines(edit)
    }
}
