//! Running the real programs.

// Each test program uses its own part of this.
#![allow(dead_code)]

#[cfg(feature = "tools")]
pub mod arena;
#[cfg(all(unix, feature = "tools"))]
pub mod terminal;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

pub const ENGINE: &str = env!("CARGO_BIN_EXE_pbrain-fivefold");
/// How long to wait before calling a program hung. No test depends on its speed.
pub const PATIENCE: Duration = Duration::from_mins(1);
/// Names the file of a player's results. Empty, it keeps `play` away from the real one.
pub const RESULTS: &str = "FIVEFOLD_RESULTS";

/// Polls until `is_done`, and fails once that has taken as long as a hang.
#[track_caller]
pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < PATIENCE, "it has not happened");
        thread::sleep(Duration::from_millis(5));
    }
}

fn without_results(command: &mut Command) -> &mut Command {
    if command.get_envs().all(|(name, _)| name != RESULTS) {
        command.env(RESULTS, "");
    }
    command
}

/// Runs a program to its end, with all of `input` waiting from the start.
pub fn piped(command: &mut Command, input: impl Into<Vec<u8>>) -> Output {
    let mut child = without_results(command)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
    thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

/// Runs `fivefold` in a folder, with arguments that are separated by spaces.
#[cfg(feature = "tools")]
pub fn fivefold(folder: &std::path::Path, arguments: &str, input: &str) -> Output {
    piped(
        Command::new(env!("CARGO_BIN_EXE_fivefold"))
            .current_dir(folder)
            .args(arguments.split(' ')),
        input,
    )
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// What follows the `expected` parts, which must stand in the `output` in this order.
pub fn after_each<'a>(output: &'a str, expected: &[&str]) -> &'a str {
    expected.iter().fold(output, |rest, part| {
        let (_, after) = rest.split_once(part).unwrap_or_else(|| panic!("{part} in {output}"));
        after
    })
}

/// The engine's answers to a script, which must end well and leave stderr empty.
pub fn answers(arguments: &[&str], script: impl Into<Vec<u8>>) -> Vec<String> {
    let output = piped(Command::new(ENGINE).args(arguments), script);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    text(&output.stdout).lines().map(String::from).collect()
}

/// A conversation with a running program.
pub struct Dialogue {
    pub child: Child,
    lines: Receiver<String>,
}

impl Dialogue {
    pub fn start(command: &mut Command) -> Self {
        let mut child = without_results(command)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    pub fn send(&mut self, line: &str) {
        self.child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{line}\r\n").as_bytes())
            .unwrap();
    }

    /// The next line, or `None` once the program has closed its output.
    pub fn receive(&self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(std::sync::mpsc::RecvTimeoutError::Timeout));
        line.ok()
    }
}

impl Drop for Dialogue {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
