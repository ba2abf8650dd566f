//! The engine: choosing, analysing, solving and reviewing.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use fivefold::database::{Database, Purpose};
use fivefold::review::Review;
use fivefold::{Answer, Engine, Game, Job, Level, Limits, Point, Report, Request, files};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{self, parse, within, wrong_type};
use crate::database::PyDatabase;
use crate::errors::OrRaise;
use crate::game::PyGame;
use crate::point::{PyPoint, by_point, points_on};
use crate::proof::solution;
use crate::record::PyRecord;
use crate::results::{self, Object};
use crate::waiting::{attend, take};

type Keywords<'py> = Bound<'py, PyDict>;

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
        let request = self.request(&game.0, self.limits(limits)?).excluding(&excluded);
        let choice = self.work(py, |engine, _: &Sender<()>| engine.choose_with(&request, |_| ()), Ok)?;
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
        let request = self.request(&game, limits).lines(lines).excluding(&excluded);
        let probe = match database {
            Some(database) => database.look(|stored| stored.probe(&request, Purpose::Analysis))?,
            None => Database::new().probe(&request, Purpose::Analysis),
        };
        // The callback may use the database, so it is written only after the search.
        let mut found = None;
        let search = |engine: &mut Engine, reports: &Sender<Report>| {
            let keep = |report: &Report, excluded: &[Point]| found = Some((report.clone(), excluded.to_vec()));
            probe.search(engine, |report| drop(reports.send(report.clone())), keep)
        };
        let report = self.work(py, search, |report| match callback {
            Some(callback) => callback.call1((results::report(py, &report)?,)).map(drop),
            None => Ok(()),
        })?;
        if let (Some(database), Some((found, excluded))) = (database, found) {
            database.store(&game, &found, &excluded)?;
        }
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
        self.answer(py, &job(game.0, parse(method)?, self.limits(limits)?))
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
        self.answer(py, &Job::first_moves(game.0, parse(method)?, self.limits(limits)?))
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
        self.answer(py, &Job::replies(game.0, parse(method)?, self.limits(limits)?))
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
            while let Some(request) = review.next_request(&limits) {
                let report = engine.analyse(&request.stop_on(&self.stop), |_| ())?;
                if self.stop.load(Relaxed) {
                    break;
                }
                review.accept(report);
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

    fn request<'a>(&'a self, game: &'a Game, limits: Limits) -> Request<'a> {
        Request::new(game, &limits).stop_on(&self.stop)
    }

    fn answer<'py>(&self, py: Python<'py>, job: &Job<Answer>) -> PyResult<Object<'py>> {
        let poll = |_| {
            if self.stop.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match self.work(py, |engine, _: &Sender<()>| engine.run(job, poll), Ok)? {
            Answer::Win(found) | Answer::ShortestWin { solution: found, .. } => solution(py, found),
            Answer::FirstMoves(moves) | Answer::Replies(moves) => {
                Ok(by_point(py, moves, |found| solution(py, found))?.into_any())
            }
        }
    }

    /// Lends the engine to `work` on another thread, while Python goes on. `on_news` gets what that sends.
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
}
