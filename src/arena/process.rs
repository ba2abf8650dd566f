//! An engine's process, which is trusted with nothing.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::Error;
use super::fault::{Fault, FaultKind};
use super::log::Log;
use super::program::Program;
use super::stopwatch::{POLL, Stopwatch};
use crate::support::text::{printable, read_line, tidy};

/// The most that an engine may print in one game, in MiB.
const MOST_OUTPUT: u64 = 16;
/// How long an engine has to exit after END.
const FAREWELL: Duration = Duration::from_secs(1);
/// How many of its last lines on each stream are kept.
const LAST_LINES: usize = 4;
/// How many characters of each are kept.
const LONGEST_QUOTE: usize = 200;

/// What an engine has printed on one stream in this game.
#[derive(Default)]
struct Printed {
    bytes: AtomicU64,
    last_lines: Mutex<VecDeque<String>>,
}

impl Printed {
    fn is_flood(&self) -> bool {
        self.bytes.load(Relaxed) > MOST_OUTPUT << 20
    }
}

/// The variables of this process that engines do not inherit. They would set the level, the weights or
/// the database of every Fivefold in a match, and its result would not show that.
pub fn withheld_variables() -> impl Iterator<Item = String> {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names.filter(|name| name.to_ascii_uppercase().starts_with("FIVEFOLD_"))
}

/// A running engine. Dropping it ends the engine and whatever that has started.
pub struct Process {
    child: Child,
    lines: Receiver<Result<String, Fault>>,
    /// On stdout and on stderr.
    printed: [Arc<Printed>; 2],
    stderr_reader: JoinHandle<()>,
    log: Log,
    /// Runs once it has been told to end.
    exit_timer: Option<Stopwatch>,
}

impl Process {
    pub fn start(program: &Program, log: Log) -> Result<Self, Error> {
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).current_dir(&program.folder);
        for name in withheld_variables() {
            command.env_remove(name);
        }
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, it does not get the user's Ctrl-C.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        }
        let mut child = command
            .spawn()
            .map_err(|error| Error::Start(program.path.clone(), error))?;
        let printed = [Arc::default(), Arc::default()];
        let stdout = child.stdout.take().expect("stdout is piped");
        let stderr = child.stderr.take().expect("stderr is piped");
        let lines = read_stdout(stdout, Arc::clone(&printed[0]), log.clone());
        let stderr_reader = read_stderr(stderr, Arc::clone(&printed[1]), log.clone());
        Ok(Self {
            child,
            lines,
            printed,
            stderr_reader,
            log,
            exit_timer: None,
        })
    }

    /// Forgets what it has printed, and logs what follows under this `subject`.
    pub fn begin_game(&mut self, subject: String) {
        self.log.change_subject(subject);
        for stream in &self.printed {
            stream.bytes.store(0, Relaxed);
            if let Ok(mut lines) = stream.last_lines.lock() {
                lines.clear();
            }
        }
    }

    /// Sends lines. A game's worth fits in the pipe, so an engine that does not read cannot block
    /// this; one that has exited shows when its answer is awaited.
    pub fn send(&mut self, lines: &[String]) {
        if let Some(input) = &mut self.child.stdin {
            for line in lines {
                self.log.write('>', line);
            }
            let _ = input.write_all((lines.join("\r\n") + "\r\n").as_bytes());
        }
    }

    /// Its next line, if one comes within `patience`.
    pub fn line(&mut self, patience: Duration) -> Result<Option<String>, Fault> {
        match self.lines.recv_timeout(patience) {
            Ok(line) => line.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => {
                let status = self
                    .wait(Stopwatch::start())
                    .map_or("it closed its output".into(), |status| status.to_string());
                let mut watch = Stopwatch::start();
                while !self.stderr_reader.is_finished() && watch.elapsed() < FAREWELL / 10 {
                    thread::sleep(POLL / 10);
                }
                Err(FaultKind::Crash.of(format!("crashed ({status}){}", self.last_words())))
            }
        }
    }

    /// A clause that quotes what it last printed, or nothing if it has been silent.
    pub fn last_words(&self) -> String {
        let mut quotes = Vec::new();
        for stream in &self.printed {
            if let Ok(lines) = stream.last_lines.lock() {
                quotes.extend(lines.iter().map(|line| format!("'{line}'")));
            }
        }
        if quotes.is_empty() {
            String::new()
        } else {
            format!("; its last words: {}", quotes.join(", "))
        }
    }

    /// The most memory that it and its children have each held, in bytes. Only Linux tells.
    pub fn peak_memory(&self) -> Option<u64> {
        fn peak(process: &str) -> Option<u64> {
            let read = |file: &str| std::fs::read_to_string(format!("/proc/{process}/{file}")).ok();
            let status = read("status")?;
            let (_, rest) = status.split_once("VmHWM:")?;
            let kib: u64 = rest.split_whitespace().next()?.parse().ok()?;
            let children = read(&format!("task/{process}/children")).unwrap_or_default();
            Some((kib << 10) + children.split_whitespace().filter_map(peak).sum::<u64>())
        }
        peak(&self.child.id().to_string())
    }

    /// Tells it to end, without waiting for that.
    pub fn dismiss(&mut self) {
        self.send(&["END".into()]);
        self.child.stdin = None;
        self.exit_timer.get_or_insert_with(Stopwatch::start);
    }

    fn wait(&mut self, mut watch: Stopwatch) -> Option<ExitStatus> {
        loop {
            let status = self.child.try_wait().ok().flatten();
            if status.is_some() || watch.elapsed() >= FAREWELL {
                return status;
            }
            self.lines.try_iter().take(1024).for_each(drop);
            thread::sleep(POLL / 10);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.dismiss();
        if let Some(watch) = self.exit_timer.take() {
            self.wait(watch);
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Starts a thread that sends on the engine's lines, and a fault if they are too many.
fn read_stdout(stdout: ChildStdout, printed: Arc<Printed>, log: Log) -> Receiver<Result<String, Fault>> {
    let (sender, lines) = sync_channel(1024);
    thread::spawn(move || {
        listen(stdout, &printed, |line| {
            log.write('<', &line);
            let _ = sender.send(Ok(line));
        });
        if printed.is_flood() {
            let reason = format!("flooded its output with over {MOST_OUTPUT} MiB");
            let _ = sender.send(Err(FaultKind::Flood.of(reason)));
        }
    });
    lines
}

/// Starts a thread that keeps the engine from blocking on its stderr.
fn read_stderr(mut stderr: ChildStderr, printed: Arc<Printed>, log: Log) -> JoinHandle<()> {
    thread::spawn(move || {
        listen(&mut stderr, &printed, |line| log.write('!', &line));
        let _ = io::copy(&mut stderr, &mut io::sink());
    })
}

/// Passes on each line that is not blank. It gives up once there is too much.
fn listen(stream: impl Read, printed: &Printed, mut pass_on: impl FnMut(String)) {
    let mut input = BufReader::new(Output { stream, printed });
    while let Some(line) = read_line(&mut input).map(|line| tidy(&line)) {
        if !line.is_empty() {
            if let Ok(mut words) = printed.last_lines.lock() {
                if words.len() == LAST_LINES {
                    words.pop_front();
                }
                words.push_back(printable(&line.chars().take(LONGEST_QUOTE).collect::<String>()));
            }
            pass_on(line);
        }
    }
}

/// A stream that ends at a flood. Its carriage returns become line feeds, since the protocol lets either end a line.
struct Output<'a, R> {
    stream: R,
    printed: &'a Printed,
}

impl<R: Read> Read for Output<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.printed.is_flood() {
            return Ok(0);
        }
        let count = self.stream.read(buffer)?;
        self.printed.bytes.fetch_add(count as u64, Relaxed);
        for byte in &mut buffer[..count] {
            if *byte == b'\r' {
                *byte = b'\n';
            }
        }
        Ok(count)
    }
}
