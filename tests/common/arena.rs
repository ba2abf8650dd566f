//! Running `fivefold match`.

use std::process::Command;

use serde_json::Value;

use super::{ENGINE, piped, text};

pub const TOOL: &str = env!("CARGO_BIN_EXE_fivefold");

pub fn level(name: &str) -> String {
    format!("'{ENGINE}' --seed 1 --level {name}")
}

/// An engine that starts well, and runs `action` when asked for a move.
pub fn scripted(action: &str) -> String {
    format!("sh -c 'while read word rest; do case $word in START) echo OK;; BEGIN*|TURN|DONE*) {action};; esac; done'")
}

/// The JSON result, and the lines about each game.
pub fn play_match(engines: &[String], options: &str) -> (Value, String) {
    let mut command = Command::new(TOOL);
    let output = piped(
        command
            .args(["match", "--json", "--seed=1"])
            .args(engines)
            .args(options.split(' ')),
        "",
    );
    assert!(output.status.success(), "{output:?}");
    (serde_json::from_slice(&output.stdout).unwrap(), text(&output.stderr))
}
