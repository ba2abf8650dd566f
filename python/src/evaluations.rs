//! The values and policies of many positions, as two NumPy arrays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fivefold::{Engine, Evaluation, Game, Limits, Request, Size};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::arguments::wrong_type;
use crate::arrays::{Dtype, array};
use crate::errors::{OrRaise, bad_input};
use crate::game::PyGame;
use crate::point::index_of;
use crate::results::Object;
use crate::waiting::attend;

/// How many positions the network judges before Python's signal handlers get to run.
const STRIDE: usize = 1024;

type Float = [u8; 4];

/// Games on one board.
pub struct Batch {
    games: Vec<Game>,
    size: Size,
}

impl Batch {
    pub fn of(games: &Object<'_>) -> PyResult<Self> {
        let items = games.try_iter().map_err(|_| wrong_type(games, "a list of games"))?;
        let mut games = Vec::with_capacity(games.len().unwrap_or(0).min(STRIDE));
        for item in items {
            let item = item?;
            let game = item.cast::<PyGame>().map_err(|_| wrong_type(&item, "a Game"))?;
            games.push(game.try_borrow()?.0.clone());
        }
        let size = games.first().map_or_else(Size::default, Game::size);
        if let Some(index) = games.iter().position(|game| game.size() != size) {
            let other = games[index].size();
            return Err(bad_input(format!(
                "game {index} is on {other} and game 0 on {size}: a batch has one board"
            )));
        }
        Ok(Self { games, size })
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// By the network alone. That is quick and needs little stack, so it runs on this thread.
    pub fn evaluate<'py>(&self, py: Python<'py>, engine: &mut Engine) -> PyResult<(Object<'py>, Object<'py>)> {
        self.arrays(py, |store| {
            for games in self.games.chunks(STRIDE) {
                let engine = &mut *engine;
                py.detach(|| games.iter().for_each(|game| store(engine.evaluate(game))));
                py.check_signals()?;
            }
            Ok(())
        })
    }

    /// By a search of each position. Those that are left at a `stop` get the network's view.
    pub fn search<'py>(
        &self,
        py: Python<'py>,
        engine: &mut Engine,
        stop: &AtomicBool,
        limits: Limits,
        lines: usize,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        self.arrays(py, |store| {
            let work = |_: &_| {
                self.games.iter().try_for_each(|game| {
                    let request = Request::new(game, &limits).lines(lines).stop_on(stop);
                    if stop.load(Relaxed) {
                        store(engine.evaluate(game));
                    } else {
                        store(engine.evaluate_by_search(&request)?);
                    }
                    Ok::<_, fivefold::Error>(())
                })
            };
            attend(py, stop, work, |()| Ok(()))?.or_raise()
        })
    }

    /// The arrays of the evaluations that `work` stores, one for each game in turn.
    fn arrays<'py>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&mut (dyn FnMut(Evaluation) + Send)) -> PyResult<()>,
    ) -> PyResult<(Object<'py>, Object<'py>)> {
        let (count, size) = (self.games.len(), self.size);
        let mut values: Vec<Float> = Vec::with_capacity(count);
        let policies = PyByteArray::new_with(py, count * size.area() * size_of::<Float>(), |bytes| {
            let chances: &mut [Float] = bytes.as_chunks_mut().0;
            work(&mut |evaluation| {
                let board = &mut chances[values.len() * size.area()..];
                for (point, chance) in evaluation.policy {
                    board[index_of(point, size)] = chance.to_ne_bytes();
                }
                values.push(evaluation.value.to_ne_bytes());
            })
        })?;
        Ok((
            array((count,), Dtype::Float32, PyByteArray::new(py, values.as_flattened()))?,
            array((count, size.height(), size.width()), Dtype::Float32, policies)?,
        ))
    }
}
