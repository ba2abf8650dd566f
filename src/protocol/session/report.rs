//! What the engine tells of a search.

use std::time::Duration;

use super::settings::Settings;
use super::sink::{Sink, list, wire};
use crate::workbench::book::BookMove;
use crate::{Point, Pv, Report, Size};

/// A search reports each depth once it has run this long.
const LONG_SEARCH: Duration = Duration::from_secs(1);

pub struct Reporter<'a> {
    sink: &'a mut Sink,
    settings: &'a Settings,
    size: Size,
    /// The moves that Yixin-Board has been told are lost.
    refuted: Vec<Point>,
    /// The latest report, until it is told.
    untold: Option<Report>,
}

impl<'a> Reporter<'a> {
    pub fn new(sink: &'a mut Sink, settings: &'a Settings, size: Size) -> Self {
        Self {
            sink,
            settings,
            size,
            refuted: Vec::new(),
            untold: None,
        }
    }

    pub fn progress(&mut self, report: &Report) {
        self.paint(report);
        self.untold = Some(report.clone());
        if report.elapsed >= LONG_SEARCH || self.settings.detail != 0 {
            self.finish();
        }
    }

    /// Tells the latest report, unless that is done.
    pub fn finish(&mut self) {
        let Some(report) = self.untold.take().filter(|_| !self.settings.is_quiet) else {
            return;
        };
        let nodes = report.nodes;
        let count = match nodes {
            ..10_000 => nodes.to_string(),
            10_000..10_000_000 => format!("{}K", nodes / 1_000),
            _ => format!("{}M", nodes / 1_000_000),
        };
        let speed = u128::from(nodes) * 1000 / report.elapsed.as_micros().max(1);
        let time = report.elapsed.as_millis();
        // The best line comes last, since clients take the last message for the result.
        for (index, line) in report.lines.iter().enumerate().rev() {
            let rank = if report.lines.len() > 1 {
                format!(" multipv {}", index + 1)
            } else {
                String::new()
            };
            let moves = list(&line.moves, |point| self.name(point));
            self.sink.message(format_args!(
                "depth {}-{}{rank} ev {} n {count} n/ms {speed} tm {time} pv {moves}",
                report.depth, report.seldepth, line.score
            ));
        }
    }

    pub fn book_move(&mut self, found: &BookMove) {
        if !self.settings.is_quiet {
            let said = format!("book move {} {}", self.name(found.point), found.value);
            self.sink.message(said.trim_end());
        }
    }

    pub fn balanced(&mut self, line: &Pv) {
        let moves = list(&line.moves, |point| label(self.size, point));
        self.sink.message(format_args!("ev {} pv {moves}", line.score));
    }

    fn name(&self, point: Point) -> String {
        if self.settings.is_yixin {
            label(self.size, point)
        } else {
            point.to_string()
        }
    }

    /// Sends the lines from which Yixin-Board paints a search on its board.
    fn paint(&mut self, report: &Report) {
        if matches!(self.settings.detail, 1 | 3) {
            for &point in report.refuted.iter().filter(|point| !self.refuted.contains(point)) {
                self.sink.message(format_args!("REALTIME LOSE {}", wire(point)));
            }
            self.refuted.clone_from(&report.refuted);
            self.sink.message(format_args!("REALTIME BEST {}", wire(report.best())));
        }
        if matches!(self.settings.detail, 2 | 3) {
            for (index, line) in report.lines.iter().enumerate() {
                self.sink.say(format_args!("INFO PV {index}"));
                self.sink.say(format_args!("INFO NUMPV {}", report.lines.len()));
                self.sink.say(format_args!("INFO DEPTH {}", report.depth));
                self.sink.say(format_args!("INFO EVAL {}", line.score));
                self.sink
                    .say(format_args!("INFO WINRATE {:.3}", line.score.win_chance()));
                self.sink.say(format_args!("INFO BESTLINE {}", list(&line.moves, wire)));
                self.sink.say("INFO PV DONE");
            }
        }
    }
}

/// A point as Yixin-Board labels it. It sends the row first, and numbers the rows from the bottom.
fn label(size: Size, point: Point) -> String {
    format!("{}{}", char::from(b'a' + point.y() as u8), size.width() - point.x())
}
