//! The engine: choosing, analysing, solving and reviewing.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf, absolute};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use fivefold::database::{Database, Purpose};
use fivefold::review::Review;
use fivefold::{Answer, Engine, Game, Job, Limits, Point, Report, Request, Swap2, files};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyString};

use crate::arguments::{self, LevelArgument, parse, within, wrong_type};
use crate::database::PyDatabase;
use crate::errors::OrRaise;
use crate::evaluations::Batch;
use crate::game::PyGame;
use crate::point::{PyPoint, by_point, points_on, wrap};
use crate::proof::solution;
use crate::record::PyRecord;
use crate::results::{self, Object};
use crate::turns::{Settings, SharedEngine, Turn};
use crate::waiting::attend;

type Keywords<'py> = Bound<'py, PyDict>;

/// A player and analyst for any rule and size, at a `level` from 1 to 20 or of a name. Calling it with a game
/// chooses a move.
///
/// The limits `time`, `clock` and `increment` (in seconds), `nodes` and `depth` may be given here or to
/// each search. With none, a search takes a second. With a `seed`, one thread and no limit of time,
/// it is repeatable. Without one, its choices differ in each process.
///
/// A copy or a pickle holds its settings, with the path of its `weights`, and starts as a new engine would.
#[pyclass(name = "Engine", module = "fivefold", frozen)]
pub struct PyEngine {
    shared: Arc<SharedEngine>,
    limits: Limits,
    /// What makes another like it.
    keywords: Py<PyDict>,
    /// It is called as each search begins, with a function that stops that search.
    on_start: Option<Py<PyAny>>,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (level=LevelArgument::default(), *, threads=1, hash_mb=None, weights=None, seed=None, **limits))]
    #[pyo3(text_signature = "(level='max', *, threads=1, hash_mb=None, weights=None, seed=None, **limits)")]
    fn new(
        py: Python<'_>,
        level: LevelArgument,
        threads: i128,
        hash_mb: Option<i128>,
        weights: Option<PathBuf>,
        seed: Option<i128>,
        limits: Option<&Keywords>,
    ) -> PyResult<Self> {
        let settings = Settings {
            level: level.0,
            threads: within("threads", threads, 1..=Engine::MAX_THREADS as u64)? as usize,
            hash_size: hash_mb
                .map(|size| within("hash_mb", size, 1..=32 << 10).map(|size| size << 20))
                .transpose()?,
            weights: files::load_weights(weights.as_deref()).or_raise()?,
            seed: seed.map(|seed| within("seed", seed, 0..=u64::MAX)).transpose()?,
        };
        // A copy may be made in another folder.
        let anchored = |path: PathBuf| {
            if path == Path::new("none") {
                Ok(path)
            } else {
                absolute(path)
            }
        };
        let keywords = limits.map_or_else(|| Ok(PyDict::new(py)), PyDictMethods::copy)?;
        keywords.set_item("level", level.0.to_string())?;
        keywords.set_item("threads", threads)?;
        keywords.set_item("hash_mb", hash_mb)?;
        keywords.set_item(
            "weights",
            weights.map(anchored).transpose()?.map(PathBuf::into_os_string),
        )?;
        keywords.set_item("seed", seed)?;
        Ok(Self {
            shared: Arc::new(SharedEngine::new(settings)),
            limits: arguments::limits(limits)?.unwrap_or_default(),
            keywords: keywords.unbind(),
            on_start: None,
        })
    }

    /// The same searches, each of which returns a `Search` at once and goes on in the background.
    #[getter]
    fn background<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py()
            .import("fivefold._search")?
            .call_method1("Background", (this,))
    }

    /// How strongly it chooses. It always analyses at full strength.
    #[getter]
    fn level(&self) -> String {
        self.shared.settings.level.to_string()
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
        let request = Request::new(&game.0, &self.limits(limits)?);
        let request = request.try_excluding(&excluded).or_raise()?;
        let (turn, stop) = self.take_turn(py, [&game.0])?;
        let request = request.stop_on(&stop);
        let choice = work(
            py,
            turn,
            |engine, _: &Sender<()>| engine.choose_with(&request, |_| ()),
            Ok,
        )?;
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
        let request = Request::new(&game, &limits).try_excluding(&excluded).or_raise()?;
        let (turn, stop) = self.take_turn(py, [&game])?;
        let request = request.lines(lines).stop_on(&stop);
        let probe = match database {
            Some(database) => database.look(py, |stored| stored.probe(&request, Purpose::Analysis)),
            None => Database::new().probe(&request, Purpose::Analysis),
        };
        // The callback may use the database, so it is written only after the search.
        let mut found = None;
        let search = |engine: &mut Engine, reports: &Sender<Report>| {
            let keep = |report: &Report, excluded: &[Point]| found = Some((report.clone(), excluded.to_vec()));
            probe.search(engine, |report| drop(reports.send(report.clone())), keep)
        };
        let report = work(py, turn, search, |report| match callback {
            Some(callback) => callback.call1((results::report(py, &report)?,)).map(drop),
            None => Ok(()),
        })?;
        if let (Some(database), Some((found, excluded))) = (database, found) {
            database.store(py, &game, &found, &excluded)?;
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

    /// Judges each move of a game or of a record's main line. The limits are for each position, and the default is
    /// 25,000 nodes. With a limit of nodes and none of time, a game always gets the same review.
    ///
    /// It works from the last move to the first, so after `stop` it returns only the later ones.
    #[pyo3(signature = (game, **limits))]
    fn review<'py>(&self, game: &Object<'py>, limits: Option<&Keywords>) -> PyResult<Vec<Object<'py>>> {
        let py = game.py();
        let limits = self.limits(limits)?;
        let (mut review, game) = if let Ok(record) = game.cast::<PyRecord>() {
            let record = record.try_borrow()?;
            let PyGame(game) = record.game(py, None)?;
            (Review::of_record(&record.tree, &game), game)
        } else if let Ok(PyGame(game)) = game.extract() {
            (Review::new(&game), game)
        } else {
            return Err(wrong_type(game, "a Game or a Record"));
        };
        let (turn, stop) = self.take_turn(py, [&game])?;
        let judge = |engine: &mut Engine, _: &Sender<()>| {
            while let Some(request) = review.next_request(&limits) {
                let report = engine.analyse(&request.stop_on(&stop), |_| ())?;
                if stop.load(Relaxed) {
                    break;
                }
                review.accept(report);
            }
            Ok(())
        };
        work(py, turn, judge, Ok)?;
        review
            .moves()
            .iter()
            .map(|reviewed| results::reviewed_move(py, &review, reviewed))
            .collect()
    }

    /// The values and the policies of games on one board: arrays of float32 of shapes (n,) and
    /// (n, height, width). A value is the expected result of the side to move, from 0 to 1.
    ///
    /// They are the network's, unless this call has a limit such as `nodes`. Then each position gets a fresh
    /// search, and its policy is shared among the best `lines`. A game that is over has a policy of zeros.
    #[pyo3(signature = (games, *, lines=4, **limits))]
    fn evaluate<'py>(
        &self,
        games: &Object<'py>,
        lines: i128,
        limits: Option<&Keywords>,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        let py = games.py();
        let lines = within("lines", lines, 1..=1000)? as usize;
        let limits = arguments::limits(limits)?;
        let batch = Batch::of(games)?;
        let (mut turn, stop) = self.take_turn(py, batch.games())?;
        match limits {
            Some(limits) => batch.search(py, turn.engine(), &stop, limits, lines),
            None => batch.evaluate(py, turn.engine()),
        }
    }

    /// Its choice in swap2 after 0, 3 or 5 stones, as `serve` takes it: "swap", or the stones that it adds.
    #[pyo3(signature = (game, **limits))]
    fn swap2<'py>(&self, py: Python<'py>, game: PyGame, limits: Option<&Keywords>) -> PyResult<Object<'py>> {
        let limits = self.limits(limits)?;
        let (turn, stop) = self.take_turn(py, [&game.0])?;
        let request = Request::new(&game.0, &limits).stop_on(&stop);
        Ok(
            match work(py, turn, |engine, _: &Sender<()>| engine.swap2(&request), Ok)? {
                Swap2::Offer(points) => wrap(&points).into_pyobject(py)?,
                Swap2::TakeWhite(point) => wrap(&[point]).into_pyobject(py)?,
                Swap2::TakeBlack => PyString::new(py, "swap").into_any(),
            },
        )
    }

    /// Makes the search in progress return its best answer so far, and returns whether there was one.
    ///
    /// A search from `background` is in progress as soon as it is asked for, so no stop can come too early for it.
    fn stop(&self) -> bool {
        self.shared.stop()
    }

    /// Forgets everything that it has searched.
    fn clear(&self, py: Python<'_>) -> PyResult<()> {
        self.shared.take_turn(py)?.engine().clear_hash();
        Ok(())
    }

    /// This very engine, except that it tells `on_start` when a search has read its arguments and begins.
    #[pyo3(name = "_announcing")]
    fn announcing(&self, py: Python<'_>, on_start: Py<PyAny>) -> Self {
        Self {
            shared: self.shared.clone(),
            limits: self.limits,
            keywords: self.keywords.clone_ref(py),
            on_start: Some(on_start),
        }
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((), Keywords<'py>)> {
        Ok(((), self.keywords.bind(py).copy()?))
    }

    fn __repr__(&self) -> String {
        format!("<Engine '{}'>", self.level())
    }
}

impl PyEngine {
    fn limits(&self, keywords: Option<&Keywords>) -> PyResult<Limits> {
        Ok(arguments::limits(keywords)?.unwrap_or(self.limits))
    }

    /// The engine for one search of these `games`, and the flag that stops that search alone.
    fn take_turn<'a>(
        &self,
        py: Python<'_>,
        games: impl IntoIterator<Item = &'a Game>,
    ) -> PyResult<(Turn<'_>, Arc<AtomicBool>)> {
        let mut turn = self.shared.take_turn(py)?;
        turn.prepare(games);
        if let Some(on_start) = &self.on_start {
            let stop = turn.stop.clone();
            let stop = PyCFunction::new_closure(py, None, None, move |_, _| stop.store(true, Relaxed))?;
            on_start.call1(py, (stop,))?;
        }
        let stop = turn.stop.clone();
        Ok((turn, stop))
    }

    fn answer<'py>(&self, py: Python<'py>, job: &Job<Answer>) -> PyResult<Object<'py>> {
        let (turn, stop) = self.take_turn(py, [job.game()])?;
        let poll = |_| {
            if stop.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        match work(py, turn, |engine, _: &Sender<()>| engine.run(job, poll), Ok)? {
            Answer::Win(found) | Answer::ShortestWin { solution: found, .. } => solution(py, found),
            Answer::FirstMoves(moves) | Answer::Replies(moves) => {
                Ok(by_point(py, moves, |found| solution(py, found))?.into_any())
            }
        }
    }
}

/// Lends the engine to `search` on another thread, while Python goes on. `on_news` gets what that sends.
fn work<T: Send, N: Send>(
    py: Python<'_>,
    mut turn: Turn<'_>,
    search: impl FnOnce(&mut Engine, &Sender<N>) -> Result<T, fivefold::Error> + Send,
    on_news: impl FnMut(N) -> PyResult<()>,
) -> PyResult<T> {
    let stop = turn.stop.clone();
    let engine = turn.engine();
    attend(py, &stop, |sender| search(engine, sender), on_news)?.or_raise()
}
