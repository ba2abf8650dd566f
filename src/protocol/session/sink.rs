//! The engine's side of the dialogue.

use std::fmt::Display;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::Point;
use crate::support::text::printable;

/// Where the engine's lines go.
pub struct Sink {
    send: Box<Sender>,
    /// Whether nobody listens any more. That also sets `stop`.
    pub is_closed: bool,
    /// Ends the search of the current command.
    pub(super) stop: Arc<AtomicBool>,
}

/// Gets one line at a time, without its line feed.
type Sender = dyn FnMut(&str) -> io::Result<()>;

impl Sink {
    pub fn new(send: impl FnMut(&str) -> io::Result<()> + 'static) -> Self {
        Self {
            send: Box::new(send),
            is_closed: false,
            stop: Arc::default(),
        }
    }

    pub fn say(&mut self, text: impl Display) {
        for line in text.to_string().lines() {
            if (self.send)(line).is_err() {
                self.is_closed = true;
                self.stop.store(true, SeqCst);
            }
            log::info!("< {line}");
        }
    }

    /// Says the line that answers a command, if it has one, or why it has failed.
    pub fn answer(&mut self, answer: anyhow::Result<Option<String>>) {
        match answer {
            Ok(Some(line)) => self.say(line),
            Ok(None) => {}
            Err(error) => self.say(format_args!("ERROR {error:#}")),
        }
    }

    /// Tells of a failure in one message, which cannot be taken for any other.
    pub fn complain(&mut self, error: &anyhow::Error) {
        self.message(format_args!("failed: {}", printable(&format!("{error:#}"))));
    }

    /// Says each line of `text` as one that a manager only shows.
    pub fn message(&mut self, text: impl Display) {
        for line in text.to_string().lines() {
            self.say(format_args!("MESSAGE {line}"));
        }
    }
}

/// A point as the protocol writes it.
pub fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// Several points, each written by `name`.
pub fn list(points: &[Point], name: impl Fn(Point) -> String) -> String {
    points.iter().map(|&point| name(point)).collect::<Vec<_>>().join(" ")
}
