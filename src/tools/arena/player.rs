//! The manager's side of the protocol, with one engine for one game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::entrant::{Entrant, LONGEST};
use super::fault::{Fault, FaultKind};
use super::played::{Effort, Move};
use super::process::Process;
use super::stopwatch::{POLL, Stopwatch};
use crate::text::excerpt;
use crate::{Game, Point};

/// How long an engine may take to start. That is not on its clock.
const START_UP: Duration = Duration::from_secs(10);
/// Some engines drop input that comes right after their own move.
const BREATHER: Duration = Duration::from_millis(5);

/// How strictly the limits are kept, and what ends every wait.
#[derive(Clone, Copy)]
pub struct Enforcement<'a> {
    pub tolerance: Duration,
    pub strict_memory: bool,
    pub halt: &'a AtomicBool,
}

/// Two numbers that may or may not be a point.
pub type Coordinates = [i64; 2];

pub struct Player<'a> {
    pub entrant: &'a Entrant,
    pub process: Process,
    pub effort: Effort,
    /// Whether it has shown that it takes the board and the rule: it has started, and not objected.
    pub is_willing: bool,
    enforcement: Enforcement<'a>,
    last_answer: Instant,
    /// Whether it has been sent the board, after which it gets single moves.
    knows_board: bool,
}

impl<'a> Player<'a> {
    pub fn new(entrant: &'a Entrant, process: Process, enforcement: Enforcement<'a>) -> Self {
        Self {
            entrant,
            process,
            effort: Effort::default(),
            is_willing: false,
            enforcement,
            last_answer: Instant::now(),
            knows_board: false,
        }
    }

    pub fn set_up(&mut self, game: &Game) -> Result<(), Fault> {
        let (width, height) = (game.size().width(), game.size().height());
        let start = [if width == height {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        }];
        let mut watch = Stopwatch::start();
        // INFO gets no answer, so a second START shows that the engine has taken it all in.
        for (info, refusals) in [
            (Vec::new(), &["ERROR", "UNKNOWN"][..]),
            (self.entrant.info(game.rule()), &["ERROR"]),
        ] {
            self.process.send(&[&info, &start[..]].concat());
            self.wait(&mut watch, START_UP, refusals, |_, line| {
                line.eq_ignore_ascii_case("ok").then_some(())
            })?;
        }
        self.is_willing = true;
        Ok(())
    }

    pub fn choose_move(&mut self, game: &Game) -> Result<(Coordinates, Move), Fault> {
        let request = match game.moves().last() {
            None => vec!["BEGIN".into()],
            Some(last) if self.knows_board => vec![format!("TURN {},{}", last.x(), last.y())],
            Some(_) => block("BOARD", game, |point| {
                if game.stone(point) == Some(game.mover()) {
                    ",1"
                } else {
                    ",2"
                }
            }),
        };
        self.knows_board = true;
        self.ask(&request, &[], |process, line| {
            if let Some([x, y]) = after_word("SUGGEST", line).and_then(coordinates) {
                process.send(&[format!("PLAY {x},{y}")]);
            }
            coordinates(line)
        })
    }

    /// The stones that it places in a step of swap2: none for SWAP.
    pub fn choose_in_swap2(&mut self, game: &Game) -> Result<(Vec<Coordinates>, Move), Fault> {
        self.ask(&block("SWAP2BOARD", game, |_| ""), &["UNKNOWN"], |_, line| {
            if line.eq_ignore_ascii_case("swap") {
                Some(Vec::new())
            } else {
                line.split_whitespace().map(coordinates).collect()
            }
        })
    }

    /// Sends a request on the clock. Returns the answer, with its time and what was reported of it.
    fn ask<T>(
        &mut self,
        request: &[String],
        refusals: &[&str],
        read: impl Fn(&mut Process, &str) -> Option<T>,
    ) -> Result<(T, Move), Fault> {
        std::thread::sleep(BREATHER.saturating_sub(self.last_answer.elapsed()));
        let (
            Effort {
                time: spent, answers, ..
            },
            tolerance,
        ) = (self.effort, self.enforcement.tolerance);
        let longest = Duration::from_millis(LONGEST);
        let granted = self
            .entrant
            .clock()
            .map_or(longest + spent, |clock| clock + self.entrant.increment() * answers);
        let time_left = format!(
            "INFO time_left {}",
            granted.saturating_sub(spent).min(longest).as_millis()
        );
        let allowed = (self.entrant.turn() + tolerance).min((granted + tolerance).saturating_sub(spent));
        let (mut watch, mut report) = (Stopwatch::start(), Move::default());
        self.process.send(&[&[time_left], request].concat());
        let answer = self.wait(&mut watch, allowed, refusals, |process, line| {
            after_word("MESSAGE", line)
                .or_else(|| after_word("DEBUG", line))
                .inspect(|text| report.note(text));
            read(process, line)
        })?;
        let time = watch.elapsed();
        self.last_answer = Instant::now();
        self.entrant.has_moved.store(true, Relaxed);
        self.effort = Effort {
            time: spent + time,
            answers: answers + 1,
            memory: self.effort.memory.max(self.process.peak_memory()),
        };
        let (held, limit) = (self.effort.memory.unwrap_or(0), self.entrant.memory());
        if self.enforcement.strict_memory && limit > 0 && held > limit {
            return Err(FaultKind::Memory.of(format!(
                "held {} MiB, and may have {}",
                held.div_ceil(1 << 20),
                limit >> 20
            )));
        }
        Ok((
            answer,
            Move {
                ms: time.as_millis() as u64,
                ..report
            },
        ))
    }

    /// The first line that `read` accepts. One of the `refusals` ends the wait, and so does a halt.
    fn wait<T>(
        &mut self,
        watch: &mut Stopwatch,
        allowed: Duration,
        refusals: &[&str],
        mut read: impl FnMut(&mut Process, &str) -> Option<T>,
    ) -> Result<T, Fault> {
        let mut objection = String::new();
        while let Some(left) = allowed
            .checked_sub(watch.elapsed())
            .filter(|_| !self.enforcement.halt.load(Relaxed))
        {
            let Some(line) = self.process.line(left.min(POLL))? else {
                continue;
            };
            if let Some(answer) = read(&mut self.process, &line) {
                return Ok(answer);
            } else if let Some(word) = ["ERROR", "UNKNOWN"]
                .into_iter()
                .find(|word| after_word(word, &line).is_some())
            {
                (objection, self.is_willing) = (format!(" after '{}'", excerpt(&line)), false);
                if refusals.contains(&word) {
                    return Err(FaultKind::Foul.of(format!("refused what it was asked{}", self.process.last_words())));
                }
            }
        }
        let words = if self.is_willing {
            String::new()
        } else {
            self.process.last_words()
        };
        Err(FaultKind::Time.of(format!("ran out of time{objection}{words}")))
    }
}

/// The rest of a line that starts with `word`, in either case.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    line.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

/// A command, a line for each move that ends with its `field`, and DONE.
fn block(command: &str, game: &Game, field: impl Fn(Point) -> &'static str) -> Vec<String> {
    let stones = game
        .moves()
        .iter()
        .map(|&point| format!("{},{}{}", point.x(), point.y(), field(point)));
    [command.into()]
        .into_iter()
        .chain(stones)
        .chain(["DONE".into()])
        .collect()
}

fn coordinates(text: &str) -> Option<Coordinates> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}
