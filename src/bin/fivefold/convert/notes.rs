//! What `convert` has to tell when it is done.

use std::io::{self, Write};

use crate::record_files::warning_text;
use fivefold::records::Warning;
use fivefold::text::printable;

/// The most notes on the inputs that are shown.
const MOST_NOTES: usize = 30;

#[derive(Default)]
pub struct Notes {
    of_inputs: Vec<String>,
    has_more: bool,
    /// What the output lacks is told however many other notes there are.
    losses: Vec<String>,
}

impl Notes {
    pub fn note(&mut self, notes: impl IntoIterator<Item = impl ToString>) {
        for note in notes.into_iter().map(|note| note.to_string()) {
            if self.of_inputs.contains(&note) {
                continue;
            }
            if self.of_inputs.len() < MOST_NOTES {
                self.of_inputs.push(note);
            } else {
                self.has_more = true;
            }
        }
    }

    pub fn tell(&mut self, warnings: &[Warning]) {
        for warning in warnings {
            if warning.loses_work() {
                self.tell_of_output(std::slice::from_ref(warning));
            } else {
                self.note([warning_text(warning)]);
            }
        }
    }

    pub fn tell_of_output(&mut self, warnings: &[Warning]) {
        for note in warnings.iter().map(warning_text) {
            if !self.losses.contains(&note) {
                self.losses.push(note);
            }
        }
    }

    pub fn print(&self) -> io::Result<()> {
        for note in self.of_inputs.iter().chain(&self.losses) {
            writeln!(io::stderr(), "{}", printable(note))?;
        }
        if self.has_more {
            writeln!(io::stderr(), "There are more such notes.")?;
        }
        Ok(())
    }
}
