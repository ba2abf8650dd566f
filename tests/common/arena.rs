//! Running `fivefold match`.

use std::fs;
use std::path::Path;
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

/// Writes an engine that runs `prelude`, and then answers by these `cases` or else along the top row.
pub fn mock(path: &Path, prelude: &str, cases: &str) -> String {
    let script = format!(
        "#!/bin/sh\n{prelude}\nx=-2\nwhile read -r line; do case $line in {cases}\n\
         START*) echo OK;; BEGIN*|TURN*|DONE*) x=$((x + 2)); echo $x,0;; END*) exit;; esac; done\n"
    );
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // Written by another process, since one that has the file open while it forks keeps it from running.
    piped(
        Command::new("sh")
            .args(["-c", r#"cat > "$0" && chmod +x "$0""#])
            .arg(path),
        script,
    );
    path.display().to_string()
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
