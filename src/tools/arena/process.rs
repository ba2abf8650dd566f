//! An engine's process, which is trusted with nothing.

use std::fmt;
use std::io::{BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::text::{excerpt, read_line, tidy};

/// The most that an engine may print in one game, in MiB.
const MOST_OUTPUT: u64 = 16;
/// How often a wait looks up to see whether the match has been halted.
const POLL: Duration = Duration::from_millis(20);
/// How long an engine has to exit after END.
const FAREWELL: Duration = Duration::from_millis(200);

/// An engine in the match.
pub struct Entrant {
    pub name: String,
    words: Vec<String>,
}

impl Entrant {
    /// The entrants for these command lines, each with a name of its own.
    pub fn all(commands: &[String]) -> Result<Vec<Self>> {
        let mut entrants: Vec<Self> = Vec::new();
        for command in commands {
            // On Windows a backslash separates folders rather than escaping.
            let line = if cfg!(windows) { command.replace('\\', "/") } else { command.clone() };
            // A file in the current folder would otherwise be looked for on the PATH.
            let file = Path::new(".").join(command);
            let words = if file.is_file() { Some(vec![file.display().to_string()]) } else { shlex::split(&line) };
            let words = words
                .filter(|words| !words.is_empty())
                .with_context(|| format!("'{command}' is not a command line"))?;
            let short = |word: &String| word.rsplit(['/', '\\']).next().unwrap_or(word).to_owned();
            let mut name = words.iter().map(short).collect::<Vec<_>>().join(" ");
            if entrants.iter().any(|entrant| entrant.name == name) {
                name = format!("{name} #{}", entrants.len() + 1);
            }
            entrants.push(Self { name, words });
        }
        Ok(entrants)
    }
}

/// Why an engine loses a game without a five.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Crash,
    /// With the last ERROR that it printed, if any.
    Timeout(Option<String>),
    Flood,
    Foul(String),
}

impl Fault {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Timeout(_) => "time",
            Self::Flood => "flood",
            Self::Foul(_) => "foul",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crash => f.write_str("crashed"),
            Self::Timeout(None) => f.write_str("ran out of time"),
            Self::Timeout(Some(error)) => write!(f, "ran out of time after '{error}'"),
            Self::Flood => write!(f, "flooded its output with over {MOST_OUTPUT} MiB"),
            Self::Foul(cause) => write!(f, "fouled: {cause}"),
        }
    }
}

/// A running engine. Dropping it ends the engine and whatever that has started.
pub struct Process {
    child: Child,
    lines: Receiver<Result<String, Fault>>,
}

impl Process {
    pub fn start(entrant: &Entrant) -> Result<Self> {
        let mut command = Command::new(&entrant.words[0]);
        command.args(&entrant.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().with_context(|| format!("cannot start {}", entrant.words[0]))?;
        let mut output =
            BufReader::new(child.stdout.take().context("the engine has no output")?).take(MOST_OUTPUT << 20);
        let (sender, lines) = sync_channel(1024);
        thread::spawn(move || {
            while let Some(line) = read_line(&mut output) {
                // Every answer starts with a digit or one of these, and the rest is only chatter.
                let is_answer = line.trim_ascii().first().is_some_and(|first| b"0123456789-OoSsEe\xef".contains(first));
                if is_answer && sender.send(Ok(tidy(&line))).is_err() {
                    return;
                }
            }
            let _ = sender.send(Err(if output.limit() == 0 { Fault::Flood } else { Fault::Crash }));
        });
        Ok(Self { child, lines })
    }

    /// Sends lines. A game's worth fits in the pipe, so an engine that does not read cannot block
    /// this; one that has exited shows when its answer is awaited.
    pub fn send(&mut self, text: &str) {
        if let Some(input) = &mut self.child.stdin {
            let _ = input.write_all(format!("{text}\n").as_bytes());
        }
    }

    /// The first line that `read` accepts. Being halted counts as a timeout.
    pub fn answer<T>(
        &self,
        deadline: Instant,
        halt: &AtomicBool,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        let mut error = None;
        while let Some(left) = deadline.checked_duration_since(Instant::now()).filter(|_| !halt.load(Ordering::Relaxed))
        {
            match self.lines.recv_timeout(left.min(POLL)) {
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crash),
                Ok(line) => {
                    let line = line?;
                    if let Some(answer) = read(&line) {
                        return Ok(answer);
                    } else if line.starts_with("ERROR") {
                        error = Some(excerpt(&line));
                    }
                }
            }
        }
        Err(Fault::Timeout(error))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END");
        self.child.stdin = None;
        // Its output closes when it exits.
        let _ = self.answer(Instant::now() + FAREWELL, &AtomicBool::new(false), |_| None::<()>);
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
