//! Words that several commands use, and their notes on stderr.

use std::io::{self, Write};

use fivefold::Game;
use fivefold::text::printable;

/// Writes a line to stderr. The work goes on if that fails, as when the terminal is gone.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub fn warn(warning: &str) {
    tell(&format!("warning: {warning}"));
}

/// As in `1 game` and `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Who is to move, or who has won.
pub fn state(game: &Game) -> String {
    match game.outcome() {
        Some(outcome) => outcome.to_string(),
        None => format!("{} to move", game.mover()),
    }
}
