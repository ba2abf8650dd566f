//! The engine's side of the dialogue.

use std::fmt::Display;
use std::io::{self, Write};

use crate::rules::Point;
use crate::search::Report;

/// Sends one line in one write. If nobody listens any more, the program ends.
pub fn say(line: impl Display) {
    let line = format!("{line}\n");
    let mut out = io::stdout().lock();
    if out.write_all(line.as_bytes()).and_then(|()| out.flush()).is_err() {
        std::process::exit(0);
    }
    log::info!("< {}", line.trim_end());
}

/// A point as the protocol writes it.
pub fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// Several points, each written by `name`.
pub fn list(points: &[Point], name: impl Fn(Point) -> String) -> String {
    points.iter().map(|&point| name(point)).collect::<Vec<_>>().join(" ")
}

/// Reports one line of a search, with its points written by `name`.
pub fn report_line(report: &Report, index: usize, name: impl Fn(Point) -> String) {
    let Report { depth, reach, nodes, elapsed, lines, .. } = report;
    let rank = if lines.len() > 1 { format!(" multipv {}", index + 1) } else { String::new() };
    let count = match nodes {
        ..10_000 => nodes.to_string(),
        10_000..10_000_000 => format!("{}K", nodes / 1_000),
        _ => format!("{}M", nodes / 1_000_000),
    };
    let speed = u128::from(*nodes) * 1000 / elapsed.as_micros().max(1);
    let (score, time, moves) = (lines[index].score, elapsed.as_millis(), list(&lines[index].moves, name));
    say(format_args!("MESSAGE depth {depth}-{reach}{rank} ev {score} n {count} n/ms {speed} tm {time} pv {moves}"));
}
