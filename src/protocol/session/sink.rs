//! The engine's side of the dialogue.

use std::fmt::Display;

use crate::Point;

/// Where the engine's lines go.
pub struct Sink(Box<dyn FnMut(&str)>);

impl Sink {
    /// `send` gets one line at a time, without its line feed.
    pub fn new(send: impl FnMut(&str) + 'static) -> Self {
        Self(Box::new(send))
    }

    pub fn say(&mut self, text: impl Display) {
        for line in text.to_string().lines() {
            self.0(line);
            log::info!("< {line}");
        }
    }

    /// Tells of a failure in one message, which cannot be taken for any other.
    pub fn complain(&mut self, error: &anyhow::Error) {
        self.message(format_args!("failed: {}", crate::text::printable(&format!("{error:#}"))));
    }

    /// Says each line of `text` as one that a manager only shows.
    pub fn message(&mut self, text: impl Display) {
        text.to_string().lines().for_each(|line| self.say(format_args!("MESSAGE {line}")));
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
