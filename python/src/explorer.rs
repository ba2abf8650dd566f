//! Searching collections of games.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use fivefold::explore::{Found, GameInfo, Pattern, Query, Tally};
use fivefold::files::{CollectionFiles, FileError};
use fivefold::{Color, GameTree, Outcome};
use pyo3::prelude::*;

use crate::arguments::{RuleArgument, SizeArgument, parse, read_options, within};
use crate::errors::{Exception, OrRaise, bad_input, warn};
use crate::game::PyGame;
use crate::point::{PyPoint, by_point};
use crate::record::PyRecord;
use crate::results::{Object, class, make};

/// The games of some files and folders, ready to be searched. A bad file is skipped with a warning.
///
/// `rule`, `size` and `encoding` are for the records that do not tell theirs.
#[pyclass(name = "Explorer", module = "fivefold", frozen)]
pub struct PyExplorer(CollectionFiles);

#[pymethods]
impl PyExplorer {
    #[new]
    #[pyo3(signature = (*paths, rule=None, size=None, encoding=None))]
    fn new(
        py: Python<'_>,
        paths: Vec<PathBuf>,
        rule: Option<RuleArgument>,
        size: Option<SizeArgument>,
        encoding: Option<&str>,
    ) -> PyResult<Self> {
        let read_options = read_options(rule, size, encoding)?;
        let files = py.detach(|| CollectionFiles::open(&paths, read_options));
        if let Some(skipped) = files.skipped().first().filter(|_| files.collection().is_empty()) {
            return Err(skipped.error.exception());
        }
        for skipped in files.skipped() {
            match skipped.more {
                0 => warn(py, [format!("skipped: {}", skipped.error)])?,
                more => warn(
                    py,
                    [format!("skipped, with {more} more of its games: {}", skipped.error)],
                )?,
            }
        }
        Ok(Self(files))
    }

    /// The games that fit all that is given, and the moves that were played next.
    ///
    /// `at` is a position, in any orientation and by any order of moves. Only games under its rule count,
    /// unless `rule` is another or "any". Freestyle, the default, asks for no rule if the other filters leave
    /// no freestyle games at all. `years` is one year, or the first and the last. `pattern` is stones anywhere
    /// on the board, as in "h8i8j8/g8" or "OXXX.".
    #[pyo3(signature = (
        at=None, *, player=None, black=None, white=None, event=None, years=None, rule=None, size=None, opening=None,
        comment=None, pattern=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn search<'py>(
        &self,
        py: Python<'py>,
        at: Option<PyGame>,
        player: Option<&str>,
        black: Option<&str>,
        white: Option<&str>,
        event: Option<&str>,
        years: Option<&Object<'py>>,
        rule: Option<&Object<'py>>,
        size: Option<SizeArgument>,
        opening: Option<&str>,
        comment: Option<&str>,
        pattern: Option<&str>,
    ) -> PyResult<Object<'py>> {
        let is_any_rule = rule.map_or(Ok(false), |rule| rule.eq("any"))?;
        let rule: Option<RuleArgument> = rule.filter(|_| !is_any_rule).map(PyAnyMethods::extract).transpose()?;
        let position = if is_any_rule {
            Query::at
        } else {
            Query::at_under_its_rule
        };
        let mut query = narrow(Query::new(), at.as_ref().map(|game| &game.0), position);
        query = narrow(query, player, Query::player);
        query = narrow(query, black, |query, name| query.player_as(Color::Black, name));
        query = narrow(query, white, |query, name| query.player_as(Color::White, name));
        query = narrow(query, event, Query::event);
        query = narrow(query, years.map(year_range).transpose()?, Query::years);
        query = narrow(query, rule.map(|rule| rule.0), Query::rule);
        query = narrow(query, size.map(|size| size.0), Query::size);
        query = narrow(query, opening, Query::opening);
        query = narrow(query, comment, Query::comment);
        query = narrow(query, pattern.map(parse::<Pattern>).transpose()?, Query::pattern);
        let found = py.detach(|| self.0.collection().search(&query));
        self.found(py, &found)
    }

    /// The main line of a game that was found, in the orientation of its record.
    fn game(&self, found: &Object<'_>) -> PyResult<PyGame> {
        Ok(PyGame(self.entry(found)?.game()))
    }

    /// The whole record of a game that was found, read again from its file.
    fn record(&self, found: &Object<'_>) -> PyResult<PyRecord> {
        self.entry(found)?;
        let id = found.getattr("id")?.extract()?;
        let mut record: Option<GameTree> = None;
        let keep = |tree| {
            record = Some(tree);
            Ok::<_, FileError>(())
        };
        found.py().detach(|| self.0.read_again([id], keep)).or_raise()?;
        Ok(record.expect("the collection has this game").into())
    }

    fn __len__(&self) -> usize {
        self.0.collection().len()
    }

    fn __repr__(&self) -> String {
        format!("<Explorer of {} games>", self.__len__())
    }
}

impl PyExplorer {
    /// The game that a `FoundGame` of this explorer names.
    fn entry(&self, found: &Object<'_>) -> PyResult<GameInfo<'_>> {
        let (path, index): (PathBuf, usize) = (found.getattr("path")?.extract()?, found.getattr("index")?.extract()?);
        let entry = self.0.collection().get(found.getattr("id")?.extract()?);
        let entry = entry.filter(|&entry| entry.index() == index && self.0.path_of(entry) == path);
        entry.ok_or_else(|| bad_input("that game was found by another explorer"))
    }

    fn found<'py>(&self, py: Python<'py>, found: &Found) -> PyResult<Object<'py>> {
        let tallies = found.moves.iter().map(|next| (next.point, next.tally));
        let moves = by_point(py, tallies, |results| tally(py, results))?;
        let class = class(py, "FoundGame")?;
        let mut games = Vec::new();
        for hit in &found.games {
            let entry = self.0.collection().get(hit.id).expect("a hit is of the collection");
            games.push(class.call1((
                entry.player(Color::Black),
                entry.player(Color::White),
                entry.event(),
                entry.date(),
                entry.outcome().map(Outcome::name),
                hit.next.map(PyPoint),
                self.0.path_of(entry).as_os_str(),
                entry.index(),
                hit.id,
            ))?);
        }
        make(py, "Found", (tally(py, found.total)?, moves, games))
    }
}

fn narrow<T>(query: Query, value: Option<T>, by: impl FnOnce(Query, T) -> Query) -> Query {
    match value {
        Some(value) => by(query, value),
        None => query,
    }
}

fn year_range(years: &Object<'_>) -> PyResult<RangeInclusive<u16>> {
    let [first, last] = years
        .extract()
        .map(|year| [year; 2])
        .or_else(|_: PyErr| years.extract())?;
    let first = within("the first year", first, 0..=9999)?;
    Ok(first as u16..=within("the last year", last, first..=9999)? as u16)
}

fn tally(py: Python<'_>, tally: Tally) -> PyResult<Object<'_>> {
    make(
        py,
        "Tally",
        (
            tally.games,
            tally.black,
            tally.draws,
            tally.white,
            tally.score(Color::Black),
        ),
    )
}
