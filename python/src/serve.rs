//! The Gomocup protocol, for a player in Python.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use fivefold::Game;
use fivefold::programs::serve_player;
use pyo3::prelude::*;

use crate::game::{PyGame, play};
use crate::point::point_on;
use crate::results::Object;

/// One of Python's streams, by the function that reads or writes it. Python does the waiting, so that
/// it hears Ctrl-C.
struct Stream {
    function: Py<PyAny>,
    /// The protocol takes a failure for the end of the stream, so the exception goes around it.
    failures: Sender<PyErr>,
}

impl Stream {
    fn call<T>(&self, call: impl FnOnce(&Object<'_>) -> PyResult<T>) -> io::Result<T> {
        Python::attach(|py| call(self.function.bind(py))).map_err(|error| {
            let _ = self.failures.send(error);
            io::ErrorKind::Other.into()
        })
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes: Vec<u8> = self.call(|read| read.call1((buffer.len(),))?.extract())?;
        bytes.as_slice().read(buffer)
    }
}

/// Answers the commands from `read(count)` through `say(line)`, with the moves of `player(game, seconds)`.
#[pyfunction]
pub fn serve(player: &Object<'_>, about: &str, read: Py<PyAny>, say: Py<PyAny>) -> PyResult<()> {
    let (failures, failed) = mpsc::channel();
    let [input, output] = [read, say].map(|function| Stream {
        function,
        failures: failures.clone(),
    });
    let send = move |line: &str| output.call(|say| say.call1((line,)).map(drop));
    let choose = |game: &Game, time: Option<Duration>| {
        // Ctrl-C may have cut a command short.
        if let Ok(error) = failed.try_recv() {
            return Err(error);
        }
        let seconds = time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        let point = point_on(game.size(), &player.call1((PyGame(game.clone()), seconds))?)?;
        play(&mut game.clone(), point)?;
        Ok(point)
    };
    serve_player(about, BufReader::new(input), send, choose)?;
    failed.try_recv().map_or(Ok(()), Err)
}
