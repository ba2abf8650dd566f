//! The log, which must never reach a manager.

use std::fs::OpenOptions;
use std::io::{self, IsTerminal};
use std::path::Path;

use env_logger::Target;
use log::LevelFilter;

/// Starts the log if a level or a file asks for it.
///
/// Managers take a line on stderr for a foul, or never read it and so block its writer. Without a
/// file of its own, the log therefore goes to stderr only if that is a terminal or a file, and
/// otherwise to the folder for temporary files. A log that cannot be opened is done without.
pub fn start(level: Option<&str>, file: Option<&Path>) {
    let level = match (level, file) {
        (None | Some("" | "0"), None) => return,
        _ => level.and_then(|level| level.parse().ok()).unwrap_or(LevelFilter::Info),
    };
    let append = |path: &Path| {
        OpenOptions::new()
            .create(true)
            .append(true)
            .open(path)
            .map(|file| Target::Pipe(Box::new(file)))
    };
    let target = match file {
        _ if level == LevelFilter::Off => return,
        Some(path) => append(path),
        None if stderr_is_private() => Ok(Target::Stderr),
        None => append(&std::env::temp_dir().join(format!("fivefold-{}.log", std::process::id()))),
    };
    if let Ok(target) = target {
        env_logger::Builder::new()
            .filter_level(level)
            .format_timestamp_millis()
            .format_target(false)
            .target(target)
            .init();
    }
}

fn stderr_is_private() -> bool {
    io::stderr().is_terminal() || std::fs::metadata("/dev/stderr").is_ok_and(|data| data.is_file())
}
