//! The Gomocup protocol, for a player in Python.

use std::io::{self, BufReader, Read};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use fivefold::programs::serve_player;
use fivefold::{Game, Swap2};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::bad_input;
use crate::game::{PyGame, play};
use crate::point::{moves_on, point_on};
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

/// Answers the commands from `read(count)` through `say(line)`, with the moves of `player(game, seconds)`
/// and the choices of `swap2(game, seconds)`.
#[pyfunction]
pub fn serve(player: &Object<'_>, swap2: &Object<'_>, about: &str, read: Py<PyAny>, say: Py<PyAny>) -> PyResult<()> {
    let (failures, failed) = mpsc::channel();
    let [input, output] = [read, say].map(|function| Stream {
        function,
        failures: failures.clone(),
    });
    let send = move |line: &str| output.call(|say| say.call1((line,)).map(drop));
    let ask = |whom: &Py<PyAny>, game: &Game, time: Option<Duration>| {
        // Ctrl-C may have cut a command short.
        if let Ok(error) = failed.try_recv() {
            return Err(error);
        }
        let seconds = time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        whom.bind(player.py()).call1((PyGame(game.clone()), seconds))
    };
    let choose = |game: &Game, time| {
        let point = point_on(game.size(), &ask(player.as_unbound(), game, time)?)?;
        play(&mut game.clone(), point)?;
        Ok(point)
    };
    let open = |game: &Game, time| swap2_choice(game, &ask(swap2.as_unbound(), game, time)?);
    serve_player(about, BufReader::new(input), send, choose, open)?;
    failed.try_recv().map_or(Ok(()), Err)
}

/// What "swap" or a list of stones means after the stones of `game`.
fn swap2_choice(game: &Game, answer: &Object<'_>) -> PyResult<Swap2> {
    let word = answer.cast::<PyString>().map(|word| word.to_string_lossy());
    let is_swap = word.is_ok_and(|word| word.eq_ignore_ascii_case("swap"));
    let added = moves_on(game.size(), Some(answer).filter(|_| !is_swap))?;
    let mut after = game.clone();
    added.iter().try_for_each(|&point| play(&mut after, point))?;
    let stones = game.stones().len();
    let wanted = match (stones, added.len()) {
        (1.., 0) if is_swap => return Ok(Swap2::TakeBlack),
        (1.., 1) => return Ok(Swap2::TakeWhite(added[0])),
        (0, 3) | (3, 2) => return Ok(Swap2::Offer(added)),
        (0, _) => "three stones",
        (3, _) => "'swap', one stone or two",
        _ => "'swap' or one stone",
    };
    Err(bad_input(format!(
        "after {stones} stones, swap2 takes {wanted}, not {}",
        answer.repr()?
    )))
}
