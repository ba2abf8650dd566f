//! An engine that threads take turns with, and that goes on working in a forked process.

use std::process;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use fivefold::{Engine, Game, Level, Rule, Size, Weights};
use pyo3::prelude::*;

use crate::errors::BusyError;

/// How long a search that has been stopped may take to end, and how often the next one looks whether it has.
const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_millis(1);

/// What an engine is made from.
pub struct Settings {
    pub level: Level,
    pub threads: usize,
    pub hash_size: Option<u64>,
    pub weights: Weights,
    pub seed: Option<u64>,
}

impl Settings {
    fn engine(&self) -> Engine {
        let mut engine = Engine::with_weights(self.level, self.weights.clone()).threads(self.threads);
        engine.set_hash_size(self.hash_size);
        match self.seed {
            Some(seed) => engine.seed(seed),
            None => engine,
        }
    }
}

pub struct SharedEngine {
    pub settings: Settings,
    /// It is locked only for a moment and under the GIL, so never at a fork.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The process that the rest is true of.
    process: u32,
    /// `None` before the first turn, and during each.
    engine: Option<Engine>,
    /// The boards whose tables are built.
    prepared: Vec<(Rule, Size)>,
    /// Whose turn it is, and the flag that stops it.
    user: Option<(ThreadId, Arc<AtomicBool>)>,
}

/// The use of the engine, until this is dropped.
pub struct Turn<'a> {
    shared: &'a SharedEngine,
    engine: Option<Engine>,
    pub stop: Arc<AtomicBool>,
}

impl SharedEngine {
    pub fn new(settings: Settings) -> Self {
        let state = Mutex::default();
        Self { settings, state }
    }

    /// It waits only for a turn that has been stopped, and so is about to end.
    pub fn take_turn(&self, py: Python<'_>) -> PyResult<Turn<'_>> {
        let start = Instant::now();
        let us = thread::current().id();
        loop {
            let mut state = self.state();
            let Some((thread, stop)) = &state.user else {
                let stop = Arc::<AtomicBool>::default();
                state.user = Some((us, stop.clone()));
                return Ok(Turn {
                    shared: self,
                    engine: state.engine.take(),
                    stop,
                });
            };
            if *thread == us || !stop.load(Relaxed) || start.elapsed() > PATIENCE {
                return Err(BusyError::new_err(
                    "this engine is busy: stop its search first, or use another engine",
                ));
            }
            drop(state);
            py.detach(|| thread::sleep(PAUSE));
            py.check_signals()?;
        }
    }

    /// Stops the present turn, and returns whether there is one.
    pub fn stop(&self) -> bool {
        let state = self.state();
        state
            .user
            .as_ref()
            .inspect(|(_, stop)| stop.store(true, Relaxed))
            .is_some()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let process = process::id();
        // A fork copies the random numbers to come, and no thread but its own.
        if std::mem::replace(&mut state.process, process) != process {
            state.user = None;
            if let (Some(engine), None) = (&mut state.engine, self.settings.seed) {
                engine.reseed();
            }
        }
        state
    }
}

impl Turn<'_> {
    pub fn engine(&mut self) -> &mut Engine {
        self.engine.get_or_insert_with(|| self.shared.settings.engine())
    }

    /// Builds the tables for these games under the GIL. A process that was forked while another thread was building
    /// one would wait for it for ever.
    pub fn prepare<'g>(&mut self, games: impl IntoIterator<Item = &'g Game>) {
        let prepared = &mut self.shared.state().prepared;
        for game in games {
            if !prepared.contains(&(game.rule(), game.size())) {
                prepared.push((game.rule(), game.size()));
                let _ = self.engine().evaluate(&Game::new(game.rule(), game.size()));
            }
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let mut state = self.shared.state();
        if state.user.take_if(|(_, stop)| Arc::ptr_eq(stop, &self.stop)).is_some() {
            state.engine = self.engine.take();
        }
    }
}
