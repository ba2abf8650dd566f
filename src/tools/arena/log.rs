//! The dialogue with each engine, written down on request.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::text::printable;

#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
    start: Instant,
    /// Which game and engine the lines are about.
    subject: String,
}

impl Log {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let open = |path: &Path| {
            OpenOptions::new()
                .create(true)
                .append(true)
                .open(path)
                .with_context(|| format!("cannot write to {}", path.display()))
        };
        Ok(Self {
            file: path.map(open).transpose()?.map(Arc::new),
            start: Instant::now(),
            subject: String::new(),
        })
    }

    pub fn about(&self, subject: String) -> Self {
        Self {
            subject,
            ..self.clone()
        }
    }

    /// `mark` is `>` for a line to the engine, `<` for one from it, and `!` for one on its stderr.
    pub fn write(&self, mark: char, line: &str) {
        if let Some(mut file) = self.file.as_deref() {
            let entry = format!(
                "{:.3} {} {mark} {}\n",
                self.start.elapsed().as_secs_f64(),
                self.subject,
                printable(line)
            );
            // A full disk must not cost an engine its game.
            let _ = file.write_all(entry.as_bytes());
        }
    }
}
