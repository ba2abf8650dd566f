//! What the commands that may run for hours share: their threads, and their signs of life.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use crate::messages::warn;
use fivefold::deepen::Settings;
use fivefold::files::{interrupt, load_weights};
use fivefold::{Engine, Level};

/// How often progress is shown on a terminal, and how often it is written to a log.
const TERMINAL_INTERVAL: Duration = Duration::from_secs(1);
const LOG_INTERVAL: Duration = Duration::from_secs(30);
/// Working out the progress takes at most one part in this many of the time.
const WORK_PER_UPDATE: u32 = 50;

#[derive(clap::Args)]
pub struct Resources {
    /// Threads to work with [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Another network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Resources {
    pub fn settings(&self) -> Result<Settings> {
        Ok(Settings::default()
            .threads(fivefold::threads(self.threads))
            .weights(load_weights(self.weights.as_deref())?))
    }

    pub fn engine(&self) -> Result<Engine> {
        let engine = Engine::with_weights(Level::Max, load_weights(self.weights.as_deref())?);
        Ok(engine.threads(fivefold::threads(self.threads)))
    }
}

/// From now on, Ctrl-C stops the job instead of ending the program.
pub fn interruptible(settings: Settings) -> Result<Settings> {
    Ok(settings.stop_on(interrupt::watch()?))
}

/// Shows progress on stderr: in one line of a terminal, or else as a line now and then.
pub struct Ticker {
    spinner: ProgressBar,
    start: Instant,
    next: Instant,
}

impl Ticker {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style);
        let start = Instant::now();
        let next = start + Self::interval(&spinner);
        Self { spinner, start, next }
    }

    /// Shows the `progress`, if it is time to.
    pub fn show(&mut self, progress: impl FnOnce() -> String) {
        let now = Instant::now();
        if now < self.next {
            return;
        }
        let text = format!("{} {}", FormattedDuration(self.start.elapsed()), progress());
        if self.spinner.is_hidden() {
            let _ = writeln!(io::stderr(), "{text}");
        } else {
            self.spinner.set_message(text);
        }
        self.next = now + Self::interval(&self.spinner).max(WORK_PER_UPDATE * now.elapsed());
    }

    /// Writes a line of the answer. The answer's last lines tell if stdout has failed.
    pub fn print(&self, text: &str) {
        let _ = self.spinner.suspend(|| writeln!(io::stdout(), "{text}"));
    }

    pub fn warn(&self, text: &str) {
        self.spinner.suspend(|| warn(text));
    }

    fn interval(spinner: &ProgressBar) -> Duration {
        if spinner.is_hidden() {
            LOG_INTERVAL
        } else {
            TERMINAL_INTERVAL
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.spinner.finish_and_clear();
    }
}
