//! Files of many games.

use std::path::PathBuf;
use std::sync::Mutex;

use fivefold::files::{self, Destination, FileError, FileErrorKind, Games};
use fivefold::records::Writer;
use pyo3::prelude::*;

use crate::arguments::{RuleArgument, SizeArgument, read_options, wrong_type};
use crate::errors::{Exception, OrRaise, bad_input, warn};
use crate::game::PyGame;
use crate::record::{PyRecord, tree_of, warn_if_cut_short};
use crate::results::Object;
use crate::waiting::take;

#[pyclass(module = "fivefold", frozen)]
pub struct RecordIterator {
    games: Mutex<Games>,
    skip_bad: bool,
}

#[pymethods]
impl RecordIterator {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<PyRecord>> {
        let games = &mut *take(&self.games, "reader")?;
        loop {
            py.check_signals()?;
            match py.detach(|| games.next()).transpose() {
                Err(error) if self.skip_bad => warn(py, [error])?,
                tree => {
                    let Some(tree) = tree.or_raise()? else { return Ok(None) };
                    warn_if_cut_short(py, &tree)?;
                    return Ok(Some(tree.into()));
                }
            }
        }
    }
}

/// The games of a file of any format, one at a time. With `skip_bad`, a damaged game is only a warning.
#[pyfunction]
#[pyo3(signature = (path, *, rule=None, size=None, encoding=None, skip_bad=false))]
pub fn read_records(
    py: Python<'_>,
    path: PathBuf,
    rule: Option<RuleArgument>,
    size: Option<SizeArgument>,
    encoding: Option<&str>,
    skip_bad: bool,
) -> PyResult<RecordIterator> {
    let read_options = read_options(rule, size, encoding)?;
    let games = py.detach(|| Games::open(&path, read_options)).or_raise()?;
    warn(py, games.database_notes())?;
    Ok(RecordIterator {
        games: Mutex::new(games),
        skip_bad,
    })
}

/// Writes games and records to one file, in the format that `path` ends in. A library merges them.
#[pyfunction]
#[pyo3(signature = (path, records, *, overwrite=false, encoding=None))]
pub fn write_records(path: PathBuf, records: &Object<'_>, overwrite: bool, encoding: Option<&str>) -> PyResult<()> {
    let py = records.py();
    let refuse = |kind| FileError::new(&path, kind).exception();
    let unwritable = |error| refuse(FileErrorKind::Unwritable(error));
    // The records may come from hours of self-play, so this is not left to the end.
    let open = if overwrite {
        Destination::replacing
    } else {
        Destination::new
    };
    let mut destination = open(&path).or_raise()?;
    let mut writer =
        Writer::new(files::format_of(&path).or_raise()?).encoding(read_options(None, None, encoding)?.encoding);
    let mut items = records.try_iter()?.peekable();
    if items.peek().is_none() {
        return Err(bad_input("there are no games to write"));
    }
    for item in items {
        py.check_signals()?;
        let item = item?;
        if let Ok(record) = item.cast::<PyRecord>() {
            writer.add(&record.try_borrow()?.tree).map_err(unwritable)?;
        } else if let Ok(game) = item.extract::<PyGame>() {
            writer.add(&tree_of(&game.0)?).map_err(unwritable)?;
        } else {
            return Err(wrong_type(&item, "a Game or a Record"));
        }
    }
    let written = writer.finish().map_err(unwritable)?;
    // First, since the caller may have made warnings into errors.
    warn(py, written.warnings)?;
    py.detach(|| destination.write(&written.bytes)).or_raise()
}
