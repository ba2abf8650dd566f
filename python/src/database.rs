//! The analysis database in its file.

use std::path::PathBuf;
use std::sync::Mutex;

use fivefold::database::{Database, DatabaseError, DatabaseValue, Position, Verdict};
use fivefold::files::DatabaseFile;
use fivefold::text::excerpt;
use fivefold::{Game, Point, Report};
use pyo3::exceptions::{PyFileNotFoundError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::arguments::read_options;
use crate::errors::{OrRaise, bad_input, warn};
use crate::game::PyGame;
use crate::point::{by_point, point_on};
use crate::proof::PyProof;
use crate::record::PyRecord;
use crate::results::{self, Object, make};
use crate::waiting::take;

const VERDICTS: [(&str, Verdict); 5] = [
    ("win", Verdict::Win),
    ("loss", Verdict::Loss),
    ("draw", Verdict::Draw),
    ("play", Verdict::Play),
    ("banned", Verdict::Banned),
];

/// A .db file of positions, whatever their orientation and order of moves. `database[game]` is an `Entry`.
///
/// Changes are saved by `save`, at the end of a `with` block, and when it is collected.
#[pyclass(name = "Database", module = "fivefold", frozen, mapping)]
pub struct PyDatabase {
    file: Mutex<DatabaseFile>,
    is_read_only: bool,
}

#[pymethods]
impl PyDatabase {
    #[new]
    #[pyo3(signature = (path, *, read_only=false, encoding=None))]
    fn new(py: Python<'_>, path: PathBuf, read_only: bool, encoding: Option<&str>) -> PyResult<Self> {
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
        Ok(Self {
            file: Mutex::new(file),
            is_read_only: read_only,
        })
    }

    /// All that is known of a position, or None if it is not stored.
    fn get<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Option<Object<'py>>> {
        let Some(entry) = self.look(|database| database.entry(&Position::of(&game.0)?))? else {
            return Ok(None);
        };
        let labels = by_point(py, entry.labels, Ok)?;
        make(py, "Entry", (value(py, entry.value)?, entry.comment, labels)).map(Some)
    }

    /// Each move that leads to a stored position, with its value.
    fn moves<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Bound<'py, PyDict>> {
        let children = self.look(|database| Some(database.children(&Position::of(&game.0)?)))?;
        by_point(py, children.unwrap_or_default(), |stored| value(py, stored))
    }

    /// Gives the move that led to a position a verdict, in place of its value. It is only a claim, so it
    /// does not replace a proof.
    fn set_verdict(&self, game: PyGame, verdict: &str) -> PyResult<()> {
        let Some(&(_, verdict)) = VERDICTS.iter().find(|(name, _)| *name == verdict) else {
            let name = excerpt(verdict);
            return Err(bad_input(format!(
                "'{name}' is not a verdict: use win, loss, draw, play or banned"
            )));
        };
        let position = position(&game.0)?;
        self.edit(|database| database.claim(&position, DatabaseValue::marked(verdict)))?
            .or_raise()
    }

    /// Replaces the comment of a position.
    fn set_comment(&self, game: PyGame, text: &str) -> PyResult<()> {
        let position = position(&game.0)?;
        self.edit(|database| database.set_comment(&position, text))?.or_raise()
    }

    /// Replaces the board text on a point and the points symmetric to it. An empty one removes it.
    fn set_label(&self, game: PyGame, point: &Object<'_>, text: &str) -> PyResult<()> {
        let position = position(&game.0)?;
        let point = point_on(game.0.size(), point)?;
        self.edit(|database| database.set_label(&position, point, text))?
            .or_raise()
    }

    /// Takes in every position of a record, with its notes.
    fn add_record(&self, py: Python<'_>, record: &PyRecord) -> PyResult<()> {
        let notes = self.edit(|database| database.add_tree(&record.tree, record.tree.played_rule()))?;
        warn(py, notes.or_raise()?)
    }

    /// Stores the moves of a proof as wins and losses.
    fn add_proof(&self, proof: &PyProof) -> PyResult<()> {
        self.edit(|database| database.add_proof(&proof.0))?.or_raise()
    }

    /// Saves the changes, and takes in what other programs have saved meanwhile.
    fn save(&self, py: Python<'_>) -> PyResult<()> {
        let file = &mut *take(&self.file, "database")?;
        py.detach(|| file.save()).or_raise()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, game: PyGame) -> PyResult<Object<'py>> {
        self.get(py, game.clone())?.ok_or_else(|| PyKeyError::new_err((game,)))
    }

    fn __delitem__(&self, game: PyGame) -> PyResult<()> {
        if !self.__contains__(game.clone())? {
            return Err(PyKeyError::new_err((game,)));
        }
        let position = position(&game.0)?;
        self.edit(|database| database.delete(&position))
    }

    fn __contains__(&self, game: PyGame) -> PyResult<bool> {
        Ok(self.look(|database| database.value(&Position::of(&game.0)?))?.is_some())
    }

    fn __len__(&self) -> PyResult<usize> {
        self.look(Database::len)
    }

    fn __iter__(&self) -> PyResult<PositionIterator> {
        let positions: Vec<_> = self.look(|database| database.positions().map(|(position, _)| position).collect())?;
        Ok(PositionIterator(positions.into_iter()))
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python<'_>, _exception: &Bound<'_, PyTuple>) -> PyResult<()> {
        self.save(py)
    }

    fn __repr__(&self) -> PyResult<String> {
        let file = take(&self.file, "database")?;
        Ok(format!(
            "<Database {}, {} positions>",
            file.path().display(),
            file.database().len()
        ))
    }
}

impl PyDatabase {
    pub fn look<T>(&self, look: impl FnOnce(&Database) -> T) -> PyResult<T> {
        Ok(look(take(&self.file, "database")?.database()))
    }

    fn edit<T>(&self, edit: impl FnOnce(&mut Database) -> T) -> PyResult<T> {
        Ok(edit(take(&self.file, "database")?.edit().or_raise()?))
    }

    /// Stores what a search has found, unless the database is only to be read.
    pub fn store(&self, game: &Game, report: &Report, excluded: &[Point]) -> PyResult<()> {
        if self.is_read_only {
            return Ok(());
        }
        self.edit(|database| database.store(game, report, excluded))
    }
}

/// As with Python's own files, work is not lost for want of a `with`.
impl Drop for PyDatabase {
    fn drop(&mut self) {
        if let Ok(file) = self.file.get_mut()
            && let Err(error) = file.save()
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
