//! The analysis database in its file.

use std::path::PathBuf;
use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

use fivefold::database::{Database, DatabaseError, DatabaseValue, Position, Verdict};
use fivefold::files::DatabaseFile;
use fivefold::text::excerpt;
use fivefold::{Game, Point, Report};
use pyo3::exceptions::{PyFileNotFoundError, PyKeyError};
use pyo3::prelude::*;
use pyo3::sync::{MutexExt, PyOnceLock};
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::read_options;
use crate::errors::{OrRaise, bad_input, warn};
use crate::game::PyGame;
use crate::point::{by_point, point_on};
use crate::proof::PyProof;
use crate::record::PyRecord;
use crate::results::{self, Object, make};

const SAVING: &str = "fivefold._saving";

const VERDICTS: [(&str, Verdict); 5] = [
    ("win", Verdict::Win),
    ("loss", Verdict::Loss),
    ("draw", Verdict::Draw),
    ("play", Verdict::Play),
    ("banned", Verdict::Banned),
];

/// A .db file of positions, whatever their orientation and order of moves. `database[game]` is an `Entry`.
///
/// Changes are saved by `save`, at the end of a `with` block, when it is collected, before a fork and when
/// Python exits. A worker process can be ended without notice, so there each change outside a `with` block is
/// saved at once.
#[pyclass(name = "Database", module = "fivefold", frozen, mapping, weakref)]
pub struct PyDatabase {
    state: Mutex<State>,
    is_read_only: bool,
}

struct State {
    file: DatabaseFile,
    /// For each `with` block that is open, the process that will reach its end.
    blocks: Vec<u32>,
}

#[pymethods]
impl PyDatabase {
    #[new]
    #[pyo3(signature = (path, *, read_only=false, encoding=None))]
    fn new(py: Python<'_>, path: PathBuf, read_only: bool, encoding: Option<&str>) -> PyResult<Py<Self>> {
        let read_options = read_options(None, None, encoding)?;
        // A script may change its folder before it saves.
        let path = std::path::absolute(path)?;
        let needed = path.parent().filter(|_| !read_only).unwrap_or(&path);
        if !needed.exists() {
            return Err(PyFileNotFoundError::new_err(format!(
                "{} does not exist",
                needed.display()
            )));
        }
        let mut file = py.detach(|| DatabaseFile::open(&path, &read_options)).or_raise()?;
        file.set_read_only(read_only);
        warn(py, file.database().notes())?;
        let blocks = Vec::new();
        let database = Self {
            state: Mutex::new(State { file, blocks }),
            is_read_only: read_only,
        };
        let database = Py::new(py, database)?;
        py.import(SAVING)?.call_method1("watch", (&database,))?;
        Ok(database)
    }

    /// All that is known of a position, or None if it is not stored.
    fn get<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Option<Object<'py>>> {
        let Some(entry) = self.look(py, |database| database.entry(&Position::of(&game.0)?)) else {
            return Ok(None);
        };
        let labels = by_point(py, entry.labels, Ok)?;
        make(py, "Entry", (value(py, entry.value)?, entry.comment, labels)).map(Some)
    }

    /// Each move that leads to a stored position, with its value.
    fn moves<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Bound<'py, PyDict>> {
        let children = self.look(py, |database| Some(database.children(&Position::of(&game.0)?)));
        by_point(py, children.unwrap_or_default(), |stored| value(py, stored))
    }

    /// Gives the move that led to a position a verdict, in place of its value. It is only a claim, so it
    /// does not replace a proof.
    fn set_verdict(&self, py: Python<'_>, game: PyGame, verdict: &str) -> PyResult<()> {
        let Some(&(_, verdict)) = VERDICTS.iter().find(|(name, _)| *name == verdict) else {
            let name = excerpt(verdict);
            return Err(bad_input(format!(
                "'{name}' is not a verdict: use win, loss, draw, play or banned"
            )));
        };
        let position = position(&game.0)?;
        self.edit(py, |database| database.claim(&position, DatabaseValue::marked(verdict)))?
            .or_raise()
    }

    /// Replaces the comment of a position.
    fn set_comment(&self, py: Python<'_>, game: PyGame, text: &str) -> PyResult<()> {
        let position = position(&game.0)?;
        self.edit(py, |database| database.set_comment(&position, text))?
            .or_raise()
    }

    /// Replaces the board text on a point and the points symmetric to it. An empty one removes it.
    fn set_label(&self, py: Python<'_>, game: PyGame, point: &Object<'_>, text: &str) -> PyResult<()> {
        let position = position(&game.0)?;
        let point = point_on(game.0.size(), point)?;
        self.edit(py, |database| database.set_label(&position, point, text))?
            .or_raise()
    }

    /// Takes in every position of a record, with its notes.
    fn add_record(&self, py: Python<'_>, record: &PyRecord) -> PyResult<()> {
        let notes = self.edit(py, |database| {
            database.add_tree(&record.tree, record.tree.played_rule())
        })?;
        warn(py, notes.or_raise()?)
    }

    /// Stores the moves of a proof as wins and losses.
    fn add_proof(&self, py: Python<'_>, proof: &PyProof) -> PyResult<()> {
        self.edit(py, |database| database.add_proof(&proof.0))?.or_raise()
    }

    /// Saves the changes, and takes in what other programs have saved meanwhile.
    fn save(&self, py: Python<'_>) -> PyResult<()> {
        let file = &mut self.lock(py).file;
        py.detach(|| file.save()).or_raise()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Object<'py>> {
        self.get(py, game.clone())?.ok_or_else(|| PyKeyError::new_err((game,)))
    }

    fn __delitem__(&self, py: Python<'_>, game: PyGame) -> PyResult<()> {
        if !self.__contains__(py, game.clone()) {
            return Err(PyKeyError::new_err((game,)));
        }
        let position = position(&game.0)?;
        self.edit(py, |database| database.delete(&position))
    }

    fn __contains__(&self, py: Python<'_>, game: PyGame) -> bool {
        self.look(py, |database| database.value(&Position::of(&game.0)?))
            .is_some()
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.look(py, Database::len)
    }

    fn __iter__(&self, py: Python<'_>) -> PositionIterator {
        let positions: Vec<_> = self.look(py, |database| {
            database.positions().map(|(position, _)| position).collect()
        });
        PositionIterator(positions.into_iter())
    }

    fn __enter__(this: Bound<'_, Self>) -> Bound<'_, Self> {
        this.get().lock(this.py()).blocks.push(process::id());
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python<'_>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.lock(py).blocks.pop();
        self.save(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let file = &self.lock(py).file;
        format!(
            "<Database {}, {} positions>",
            file.path().display(),
            file.database().len()
        )
    }
}

impl PyDatabase {
    /// No Python runs while the lock is held, so it is safe to wait for it.
    fn lock(&self, py: Python<'_>) -> MutexGuard<'_, State> {
        self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn look<T>(&self, py: Python<'_>, look: impl FnOnce(&Database) -> T) -> T {
        look(self.lock(py).file.database())
    }

    fn edit<T>(&self, py: Python<'_>, edit: impl FnOnce(&mut Database) -> T) -> PyResult<T> {
        static MAY_END_UNNOTICED: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let may_end_unnoticed = MAY_END_UNNOTICED.import(py, SAVING, "may_end_unnoticed")?;
        let is_at_risk = may_end_unnoticed.call0()?.is_truthy()?;
        let State { file, blocks } = &mut *self.lock(py);
        let answer = edit(file.edit().or_raise()?);
        if is_at_risk && !blocks.contains(&process::id()) {
            py.detach(|| file.save()).or_raise()?;
        }
        Ok(answer)
    }

    /// Stores what a search has found, unless the database is only to be read.
    pub fn store(&self, py: Python<'_>, game: &Game, report: &Report, excluded: &[Point]) -> PyResult<()> {
        if self.is_read_only {
            return Ok(());
        }
        self.edit(py, |database| database.store(game, report, excluded))
    }
}

/// As with Python's own files, work is not lost for want of a `with`.
impl Drop for PyDatabase {
    fn drop(&mut self) {
        if let Ok(state) = self.state.get_mut()
            && let Err(error) = state.file.save()
        {
            eprintln!("fivefold: {error}");
        }
    }
}

#[pyclass(module = "fivefold")]
pub struct PositionIterator(std::vec::IntoIter<Position>);

#[pymethods]
impl PositionIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self) -> Option<PyGame> {
        Some(PyGame(self.0.next()?.game()))
    }
}

fn position(game: &Game) -> PyResult<Position> {
    Position::of(game).ok_or(DatabaseError::Unsupported).or_raise()
}

fn value(py: Python<'_>, value: DatabaseValue) -> PyResult<Object<'_>> {
    let verdict = value.verdict().map(|verdict| {
        let named = VERDICTS.iter().find(|(_, known)| *known == verdict);
        named.map_or("other", |(name, _)| name)
    });
    let score = value.move_score().map(|score| results::score(py, score)).transpose()?;
    let source = value.source().map(|source| source.to_string());
    make(py, "MoveValue", (value.tag(), verdict, score, value.depth(), source))
}
