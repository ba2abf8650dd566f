//! The engine on a thread of its own, so that the game stays responsive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::engine::{Engine, Level, Limits, Request};
use crate::rules::{Act, Game, Opening};

/// A move being thought about. Dropping it calls the thinking off.
pub struct Thought {
    stop: Arc<AtomicBool>,
    result: Receiver<Vec<Act>>,
}

impl Thought {
    pub fn start(
        engine: Arc<Mutex<Engine>>,
        level: Level,
        game: Game,
        opening: Option<Opening>,
        limits: Limits,
    ) -> Self {
        let (sender, result) = channel();
        let (thought, start) = (
            Self {
                stop: Arc::default(),
                result,
            },
            Instant::now(),
        );
        let stop = thought.stop.clone();
        std::thread::spawn(move || {
            let mut engine = engine.lock().expect("the engine does not panic");
            engine.set_level(level);
            let request = Request::new(&game, &limits).stop_on(&stop).since(start);
            let acts = match &opening {
                Some(opening) => engine.open(opening, &request),
                None => engine
                    .choose_with(&request, |_| ())
                    .map(|choice| vec![Act::Point(choice.point)]),
            };
            acts.map(|acts| sender.send(acts))
        });
        thought
    }

    /// The move or what the opening asks for, if it is ready within `patience`.
    pub fn wait(&self, patience: Duration) -> Option<Vec<Act>> {
        self.result.recv_timeout(patience).ok()
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
