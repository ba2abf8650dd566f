//! Yixin-Board's dialect: the `yx` commands and the live lines of an analysis.

use std::fmt::Write;

use anyhow::{Context, Result};

use super::command::{Command as Any, Owner};
use super::output::{list, say, wire};
use super::parser::{Body, Opening, points, stones};
use super::session::Session;
use crate::engine::{MAX_THREADS, Swap2};
use crate::rules::{Error, Point, Size};
use crate::search::Report;

/// The GUI offers tables of up to two to this power, in KiB.
const LARGEST_HASH: u32 = 22;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    ShowInfo,
    Board(Vec<(Point, Owner)>),
    ShowForbid,
    /// Reports so many lines.
    Best(usize),
    HashClear,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    BlockReset,
    /// Towards this score.
    BalanceOne(i32),
    BalanceTwo(i32),
    Swap2Propose,
    Swap2Choose,
}

/// Reads the first line of a command that starts with `yx`.
pub fn opening(word: &str, rest: &str) -> Result<Opening> {
    let number = |default: i32| {
        let number = if rest.is_empty() { Some(default) } else { rest.parse().ok() };
        number.with_context(|| format!("'{}' is not a whole number", Error::excerpt(rest)))
    };
    let block = |finish| Ok(Opening::Continued(Body::Points(finish)));
    Ok(Opening::Whole(Any::Yixin(match &word[2..] {
        "showinfo" => Command::ShowInfo,
        "showforbid" => Command::ShowForbid,
        "nbest" => Command::Best(number(1)?.max(1) as usize),
        "searchdefend" => Command::Best(Size::MAX_AREA),
        "hashclear" => Command::HashClear,
        "blockreset" => Command::BlockReset,
        "balanceone" => Command::BalanceOne(number(0)?),
        "balancetwo" => Command::BalanceTwo(number(0)?),
        "swap2step1" => Command::Swap2Propose,
        "swap2step2" | "swap2step3" => Command::Swap2Choose,
        "board" => return block(|lines| Ok(Any::Yixin(Command::Board(stones(lines)?)))),
        "block" => return block(|lines| Ok(Any::Yixin(Command::Block(points(lines)?)))),
        "blockundo" => return block(|lines| Ok(Any::Yixin(Command::Unblock(points(lines)?)))),
        other => return Ok(unsupported(other)),
    })))
}

/// How much of the input belongs to a command that the engine does not support.
fn unsupported(name: &str) -> Opening {
    const WITH_PATH: [&str; 6] = ["hashdump", "hashload", "setdatabase", "dbtopos", "dbtotxt", "txttodb"];
    Opening::Continued(if WITH_PATH.contains(&name) { Body::IgnoredLine } else { Body::IgnoredBlock })
}

/// A point as the GUI labels it. It sends the row first, and numbers the rows from the bottom.
pub fn label(size: Size, point: Point) -> String {
    format!("{}{}", char::from(b'a' + point.y() as u8), size.width() - point.x())
}

impl Session {
    pub(super) fn execute_yixin(&mut self, command: Command) -> Result<()> {
        match command {
            Command::ShowInfo => {
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                say(format_args!("MESSAGE INFO MAX_THREAD_NUM {}", cores.min(MAX_THREADS)));
                say(format_args!("MESSAGE INFO MAX_HASH_SIZE {LARGEST_HASH}"));
            }
            Command::Board(stones) => self.stones = Some(self.stones()?.replaced_by(stones)?),
            Command::ShowForbid => {
                let game = self.stones()?.for_the_mover().game(&self.settings);
                let mut line = String::from("FORBID ");
                for point in game.size().points().filter(|&point| game.is_forbidden(point)) {
                    write!(line, "{:02}{:02}", point.x(), point.y())?;
                }
                say(line + ".");
            }
            Command::Best(lines) => self.think(self.stones()?.for_the_mover(), Some(lines))?,
            Command::HashClear => self.engine.forget(),
            Command::Block(points) => {
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points);
            }
            Command::Unblock(points) => self.blocked.retain(|point| !points.contains(point)),
            Command::BlockReset => self.blocked.clear(),
            Command::BalanceOne(bias) => self.balance(bias, false)?,
            Command::BalanceTwo(bias) => self.balance(bias, true)?,
            Command::Swap2Propose => self.tell_swap2(Vec::new())?,
            Command::Swap2Choose => self.tell_swap2(self.stones()?.game(&self.settings).stones().to_vec())?,
        }
        Ok(())
    }

    fn balance(&mut self, bias: i32, with_reply: bool) -> Result<()> {
        let stones = self.stones()?.for_the_mover();
        let balanced = self.on_the_clock(&stones.game(&self.settings), |engine, request| {
            if with_reply { engine.balance_two(&request, bias) } else { engine.balance_one(&request, bias) }
        });
        let Some(balanced) = balanced else { return self.think(stones, None) };
        say(format_args!("MESSAGE ev {} pv {}", balanced.score, list(&balanced.moves, |p| label(stones.size(), p))));
        self.play(stones, &balanced.moves)
    }

    fn tell_swap2(&mut self, moves: Vec<Point>) -> Result<()> {
        let count = moves.len();
        let question = if count == 3 { "SWAP1" } else { "SWAP2" };
        match self.choose_swap2(moves)? {
            Swap2::TakeBlack => say(format_args!("MESSAGE SWAP2 {question} YES")),
            Swap2::TakeWhite(_) => say(format_args!("MESSAGE SWAP2 {question} NO")),
            Swap2::Offer(added) => {
                for (number, point) in (count + 1..).zip(added) {
                    say(format_args!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y()));
                }
            }
        }
        Ok(())
    }
}

/// The lines from which the GUI paints a search on its board.
pub struct Live {
    /// `INFO show_detail`: 1 for the marks, 2 for the win rates, 3 for both.
    detail: i64,
    refuted: Vec<Point>,
}

impl Live {
    pub fn new(detail: i64) -> Self {
        Self { detail, refuted: Vec::new() }
    }

    pub fn show(&mut self, report: &Report) {
        if matches!(self.detail, 1 | 3) {
            for &point in report.refuted.iter().filter(|point| !self.refuted.contains(point)) {
                say(format_args!("MESSAGE REALTIME LOSE {}", wire(point)));
            }
            self.refuted.clone_from(&report.refuted);
            say(format_args!("MESSAGE REALTIME BEST {}", wire(report.best())));
        }
        if matches!(self.detail, 2 | 3) {
            for (index, line) in report.lines.iter().enumerate() {
                say(format_args!("INFO PV {index}"));
                say(format_args!("INFO NUMPV {}", report.lines.len()));
                say(format_args!("INFO DEPTH {}", report.depth));
                say(format_args!("INFO EVAL {}", line.score));
                say(format_args!("INFO WINRATE {:.3}", line.score.win_chance()));
                say(format_args!("INFO BESTLINE {}", list(&line.moves, wire)));
                say("INFO PV DONE");
            }
        }
    }
}
