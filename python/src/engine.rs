//! The engine: choosing, analysing, solving and reviewing.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use fivefold::database::Query;
use fivefold::review::Review;
use fivefold::{Answer, Engine, Job, Level, Limits, Point, Report, Solution, files};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, parse, within, wrong_type};
use crate::database::PyDatabase;
use crate::errors::OrRaise;
use crate::game::PyGame;
use crate::point::{PyPoint, points_on};
use crate::proof::solution;
use crate::record::PyRecord;
use crate::results::{self, Object};
use crate::waiting::{attend, take};

type Keywords<'py> = Bound<'py, PyDict>;

const OWN_ANSWER: &str = "each job has one kind of answer";

/// A player and analyst for any rule and size. Calling it with a game chooses a move.
///
/// The limits `time`, `clock` and `increment` (in seconds), `nodes` and `depth` may be given here or to
/// each search. With none, a search takes a second. With a `seed`, one thread and no limit of time,
/// it is repeatable.
#[pyclass(name = "Engine", module = "fivefold", frozen)]
pub struct PyEngine {
    engine: Mutex<Engine>,
    level: Level,
    limits: Limits,
    stop: AtomicBool,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (level="max", *, threads=1, hash_mb=None, weights=None, seed=None, **limits))]
    fn new(
        level: &str,
        threads: i128,
        hash_mb: Option<i128>,
        weights: Option<PathBuf>,
        seed: Option<i128>,
        limits: Option<&Keywords>,
    ) -> PyResult<Self> {
        let level = parse(level)?;
        let mut engine = Engine::new(level);
        engine.set_threads(within("threads", threads, 1..=Engine::MAX_THREADS as u64)? as usize);
        if let Some(size) = hash_mb {
            engine.set_hash_size(Some(within("hash_mb", size, 1..=32 << 10)? << 20));
        }
        if let Some(path) = weights {
            engine = engine.weights(files::load_weights(Some(&path)).or_raise()?);
        }
        if let Some(seed) = seed {
            engine = engine.seed(within("seed", seed, 0..=u64::MAX)?);
        }
        Ok(Self {
            engine: Mutex::new(engine),
            level,
            limits: arguments::limits(limits)?.unwrap_or_default(),
            stop: AtomicBool::new(false),
        })
    }

    /// How strongly it chooses. It always analyses at full strength.
    #[getter]
    fn level(&self) -> String {
        self.level.to_string()
    }

    /// A move for the side to move, at the engine's level.
    #[pyo3(signature = (game, *, exclude=None, **limits))]
    fn choose(
        &self,
        py: Python<'_>,
        game: PyGame,
        exclude: Option<&Object<'_>>,
        limits: Option<&Keywords>,
    ) -> PyResult<PyPoint> {
        let excluded = points_on(game.0.size(), exclude)?;
        let job = Job::choose(game.0, self.limits(limits)?).excluding(excluded);
        let Answer::Move(choice) = self.answer(py, &job)? else {
            unreachable!("{OWN_ANSWER}")
        };
        Ok(PyPoint(choice.point))
    }

    #[pyo3(signature = (game, /))]
    fn __call__(&self, py: Python<'_>, game: PyGame) -> PyResult<PyPoint> {
        self.choose(py, game, None, None)
    }

    /// The best `lines`. `callback` gets a report after each depth. A `database` is consulted, and
    /// stores the result.
    #[pyo3(signature = (game, *, lines=1, exclude=None, callback=None, database=None, **limits))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn analyse<'py>(
        &self,
        py: Python<'py>,
        game: PyGame,
        lines: i128,
        exclude: Option<&Object<'py>>,
        callback: Option<&Object<'py>>,
        database: Option<&PyDatabase>,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let game = game.0;
        let limits = self.limits(limits)?;
        let lines = within("lines", lines, 1..=1000)? as usize;
        let excluded = points_on(game.size(), exclude)?;
        let search = |excluded: &[Point]| {
            let job = Job::analyse(game.clone(), limits)
                .lines(lines)
                .excluding(excluded.to_vec());
            let on_report = |report: Report| match callback {
                Some(callback) => callback.call1((results::report(py, &report)?,)).map(drop),
                None => Ok(()),
            };
            let answer = self.work(py, |engine, sender| self.run(engine, &job, Some(sender)), on_report)?;
            let Answer::Analysis(report) = answer else {
                unreachable!("{OWN_ANSWER}")
            };
            if let Some(database) = database {
                database.remember(&game, &report, excluded)?;
            }
            PyResult::Ok(report)
        };
        let report = match database {
            Some(database) => {
                let query = Query::default().lines(lines).excluding(&excluded);
                database.look(|stored| stored.consult(&game, &query))?.search(search)?
            }
            None => search(&excluded)?,
        };
        results::report(py, &report)
    }

    /// Whether the side to move has a forced win by `method`: "fours", "threats" or "any" moves.
    #[pyo3(signature = (game, method="any", *, shortest=false, **limits))]
    fn solve<'py>(
        &self,
        py: Python<'py>,
        game: PyGame,
        method: &str,
        shortest: bool,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let job = if shortest { Job::shortest_win } else { Job::solve };
        match self.answer(py, &job(game.0, arguments::method(method)?, self.limits(limits)?))? {
            Answer::Win(found) | Answer::ShortestWin { solution: found, .. } => solution(py, found),
            _ => unreachable!("{OWN_ANSWER}"),
        }
    }

    /// For each legal move, whether a forced win starts with it.
    #[pyo3(signature = (game, method="any", **limits))]
    fn first_moves<'py>(
        &self,
        py: Python<'py>,
        game: PyGame,
        method: &str,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let job = Job::first_moves(game.0, arguments::method(method)?, self.limits(limits)?);
        let Answer::FirstMoves(moves) = self.answer(py, &job)? else {
            unreachable!("{OWN_ANSWER}")
        };
        solutions(py, moves)
    }

    /// For each legal move, whether the opponent has a forced win after it.
    #[pyo3(signature = (game, method="any", **limits))]
    fn replies<'py>(
        &self,
        py: Python<'py>,
        game: PyGame,
        method: &str,
        limits: Option<&Keywords>,
    ) -> PyResult<Object<'py>> {
        let job = Job::replies(game.0, arguments::method(method)?, self.limits(limits)?);
        let Answer::Replies(moves) = self.answer(py, &job)? else {
            unreachable!("{OWN_ANSWER}")
        };
        solutions(py, moves)
    }

    /// Judges each move of a game or of a record's main line. The limits are for each position.
    ///
    /// It works from the last move to the first, so after `stop` it returns only the later ones.
    #[pyo3(signature = (game, **limits))]
    fn review<'py>(&self, game: &Object<'py>, limits: Option<&Keywords>) -> PyResult<Vec<Object<'py>>> {
        let py = game.py();
        let limits = self.limits(limits)?;
        let mut review = if let Ok(record) = game.cast::<PyRecord>() {
            let record = record.try_borrow()?;
            Review::of_record(&record.tree, &record.game(py, None)?.0)
        } else if let Ok(game) = game.extract::<PyGame>() {
            Review::new(&game.0)
        } else {
            return Err(wrong_type(game, "a Game or a Record"));
        };
        let judge = |engine: &mut Engine, _: &Sender<()>| {
            while let Some(job) = review.next_job(&limits) {
                match self.run(engine, &job, None)? {
                    Answer::Analysis(report) if !self.stop.load(Relaxed) => review.accept(report),
                    _ => break,
                }
            }
            Ok(())
        };
        self.work(py, judge, Ok)?;
        review
            .moves()
            .iter()
            .map(|reviewed| results::reviewed_move(py, reviewed))
            .collect()
    }

    /// Makes the search in progress return its best answer so far. Call it from a callback or another thread.
    fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Forgets everything that it has searched.
    fn clear(&self) -> PyResult<()> {
        take(&self.engine, "engine")?.clear_hash();
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Engine '{}'>", self.level)
    }
}

impl PyEngine {
    fn limits(&self, keywords: Option<&Keywords>) -> PyResult<Limits> {
        Ok(arguments::limits(keywords)?.unwrap_or(self.limits))
    }

    fn answer(&self, py: Python<'_>, job: &Job) -> PyResult<Answer> {
        self.work(py, |engine, _| self.run(engine, job, None), Ok)
    }

    /// Lends the engine to `work`, while Python goes on.
    fn work<T: Send, N: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Engine, &Sender<N>) -> Result<T, fivefold::Error> + Send,
        on_news: impl FnMut(N) -> PyResult<()>,
    ) -> PyResult<T> {
        let engine = &mut *take(&self.engine, "engine")?;
        self.stop.store(false, Relaxed);
        attend(py, &self.stop, |sender| work(engine, sender), on_news)?.or_raise()
    }

    fn run(&self, engine: &mut Engine, job: &Job, reports: Option<&Sender<Report>>) -> Result<Answer, fivefold::Error> {
        engine.run(job, |progress| {
            if let (Some(reports), Some(report)) = (reports, progress.report) {
                let _ = reports.send(report);
            }
            if self.stop.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

fn solutions(py: Python<'_>, moves: Vec<(Point, Solution)>) -> PyResult<Object<'_>> {
    let solutions = PyDict::new(py);
    for (point, found) in moves {
        solutions.set_item(PyPoint(point), solution(py, found)?)?;
    }
    Ok(solutions.into_any())
}
