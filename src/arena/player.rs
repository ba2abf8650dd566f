//! The manager's side of the protocol, with one engine for one game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::engine_config::{Allowance, EngineConfig};
use super::fault::{Fault, FaultKind};
use super::played::{Effort, MoveReport};
use super::process::Process;
use super::settings::Settings;
use super::stopwatch::{POLL, Stopwatch};
use crate::support::text::{excerpt, printable};
use crate::{Game, Point};

/// How long an engine may take to start. That is not on its clock.
const START_UP: Duration = Duration::from_secs(10);
/// Some engines drop input that comes right after their own move.
const BREATHER: Duration = Duration::from_millis(5);
const MOST_COMPLAINTS: usize = 8;
/// The words with which an engine objects to a command.
pub const OBJECTIONS: &[&str] = &["ERROR", "UNKNOWN"];

/// Two numbers that may or may not be a point.
pub type Coordinates = [i64; 2];

/// What an engine has done so far in a match. Once it has answered a kind of request, a failure at
/// that costs it a game. Before, it shows a match that is set up wrong.
#[derive(Default)]
pub struct Experience {
    has_answered: AtomicBool,
    has_answered_question: AtomicBool,
}

pub struct Player<'a> {
    pub config: &'a EngineConfig,
    pub process: Process,
    pub effort: Effort,
    /// Its first messages that tell of a setting that it has ignored.
    pub complaints: Vec<String>,
    experience: &'a Experience,
    settings: &'a Settings,
    /// Ends every wait.
    halt: &'a AtomicBool,
    /// Whether it has shown that it takes the board and the rule: it has started, and not objected.
    is_willing: bool,
    /// Whether the last request was a question of the opening.
    was_questioned: bool,
    /// Whether it has the board as of its last move, so that it needs only the reply.
    knows_board: bool,
    /// Lines that go before the next request.
    pending: Vec<String>,
    last_answer: Instant,
}

impl<'a> Player<'a> {
    pub fn new(
        config: &'a EngineConfig,
        experience: &'a Experience,
        process: Process,
        settings: &'a Settings,
        halt: &'a AtomicBool,
    ) -> Self {
        Self {
            config,
            process,
            effort: Effort::default(),
            complaints: Vec::new(),
            experience,
            settings,
            halt,
            is_willing: false,
            was_questioned: false,
            knows_board: false,
            pending: Vec::new(),
            last_answer: Instant::now(),
        }
    }

    /// Whether its fault shows that it cannot play this match at all.
    pub fn is_unfit(&self) -> bool {
        let has_done_it = if self.was_questioned {
            &self.experience.has_answered_question
        } else {
            &self.experience.has_answered
        };
        !self.is_willing && !has_done_it.load(Relaxed)
    }

    pub fn set_up(&mut self) -> Result<(), Fault> {
        let size = self.settings.size;
        let start = if size.width() == size.height() {
            format!("START {}", size.width())
        } else {
            format!("RECTSTART {},{}", size.width(), size.height())
        };
        let read_ok = |_: &mut Process, line: &str| line.eq_ignore_ascii_case("ok").then_some(());
        let mut watch = Stopwatch::start();
        self.process.send(std::slice::from_ref(&start));
        self.wait(&mut watch, START_UP, OBJECTIONS, read_ok)?;

        let info = self.config.all_info(self.settings.rule);
        let mut lines: Vec<_> = info.iter().map(|(key, value)| format!("INFO {key} {value}")).collect();
        // INFO gets no answer, so a second START shows that the engine has taken it all in.
        lines.push(start);
        self.process.send(&lines);
        self.wait(&mut watch, START_UP, &["ERROR"], read_ok)?;
        self.is_willing = true;
        Ok(())
    }

    pub fn choose_move(&mut self, game: &Game) -> Result<(Point, MoveReport), Fault> {
        let request = match game.moves().last() {
            None => vec!["BEGIN".into()],
            Some(&last) if self.knows_board => vec![format!("TURN {}", wire(last))],
            Some(_) => board(game),
        };
        self.knows_board = true;
        self.was_questioned = false;
        let (answer, report) = self.ask(&request, &[], read_move)?;
        Ok((point(answer)?, report))
    }

    /// Puts a question of the opening. Returns the first answer that `read` finds, and its milliseconds.
    pub fn question<T>(
        &mut self,
        request: &[String],
        refusals: &[&str],
        read: impl FnMut(&mut Process, &str) -> Option<T>,
    ) -> Result<(T, u64), Fault> {
        self.knows_board = false;
        self.was_questioned = true;
        let (answer, report) = self.ask(request, refusals, read)?;
        self.experience.has_answered_question.store(true, Relaxed);
        Ok((answer, report.ms))
    }

    pub fn send_with_next_request(&mut self, line: &str) {
        self.pending.push(line.to_owned());
    }

    /// Sends a request on the clock. Returns the answer, with its time and what was reported of it.
    fn ask<T>(
        &mut self,
        request: &[String],
        refusals: &[&str],
        mut read: impl FnMut(&mut Process, &str) -> Option<T>,
    ) -> Result<(T, MoveReport), Fault> {
        std::thread::sleep(BREATHER.saturating_sub(self.last_answer.elapsed()));
        let (time_left, allowed) = self.times();
        let mut lines = std::mem::take(&mut self.pending);
        lines.push(format!("INFO time_left {}", time_left.as_millis()));
        lines.extend_from_slice(request);

        let mut report = MoveReport::default();
        let mut watch = Stopwatch::start();
        self.process.send(&lines);
        let answer = self.wait(&mut watch, allowed, refusals, |process, line| {
            if let Some(text) = after_word("MESSAGE", line).or_else(|| after_word("DEBUG", line)) {
                report.note(text);
            }
            read(process, line)
        })?;
        let time = watch.elapsed();
        report.ms = time.as_millis() as u64;

        self.last_answer = Instant::now();
        self.experience.has_answered.store(true, Relaxed);
        self.effort.time += time;
        self.effort.answers += 1;
        self.measure_memory()?;
        Ok((answer, report))
    }

    /// The time that it is told it has left, and how long its next answer may take.
    fn times(&self) -> (Duration, Duration) {
        let allowance = &self.config.allowance;
        let tolerance = self.settings.tolerance;
        let turn = allowance.time_for_a_move() + tolerance;
        let Some(clock) = allowance.clock else {
            return (Allowance::LONGEST, turn);
        };
        let granted = clock + allowance.increment.unwrap_or_default() * self.effort.answers;
        let left = granted.saturating_sub(self.effort.time);
        let left_with_tolerance = (granted + tolerance).saturating_sub(self.effort.time);
        (left.min(Allowance::LONGEST), turn.min(left_with_tolerance))
    }

    fn measure_memory(&mut self) -> Result<(), Fault> {
        self.effort.memory = self.effort.memory.max(self.process.peak_memory());
        let held = self.effort.memory.unwrap_or(0);
        let limit = self.config.allowance.memory;
        if self.settings.strict_memory && limit > 0 && held > limit {
            let reason = format!("held {} MiB, and may have {}", held.div_ceil(1 << 20), limit >> 20);
            return Err(FaultKind::Memory.of(reason));
        }
        Ok(())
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
        while let Some(left) = allowed.checked_sub(watch.elapsed())
            && !self.halt.load(Relaxed)
        {
            let Some(line) = self.process.line(left.min(POLL))? else {
                continue;
            };
            if let Some(what) =
                after_word("MESSAGE ignored ", &line).filter(|_| self.complaints.len() < MOST_COMPLAINTS)
            {
                self.complaints.push(printable(what));
            }
            if let Some(answer) = read(&mut self.process, &line) {
                return Ok(answer);
            }
            if let Some(word) = OBJECTIONS.iter().find(|word| after_word(word, &line).is_some()) {
                objection = format!(" after '{}'", excerpt(&line));
                self.is_willing = false;
                if refusals.contains(word) {
                    return Err(FaultKind::Foul.of(format!("refused what it was asked{}", self.process.last_words())));
                }
            }
        }
        let mut reason = format!("ran out of time{objection}");
        if !self.is_willing {
            reason += &self.process.last_words();
        }
        Err(FaultKind::Time.of(reason))
    }
}

/// The rest of a line that starts with `word`, in either case.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// The request for a move in `game`.
pub fn board(game: &Game) -> Vec<String> {
    let mut lines = vec!["BOARD".to_owned()];
    for &point in game.moves() {
        let owner = if game.stone(point) == Some(game.mover()) { 1 } else { 2 };
        lines.push(format!("{},{owner}", wire(point)));
    }
    lines.push("DONE".into());
    lines
}

/// The move in `line`, if it is one. A suggestion is taken up, and then comes back as a move.
pub fn read_move(process: &mut Process, line: &str) -> Option<Coordinates> {
    if let Some([x, y]) = after_word("SUGGEST", line).and_then(coordinates) {
        process.send(&[format!("PLAY {x},{y}")]);
    }
    coordinates(line)
}

pub fn wire(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

pub fn coordinates(text: &str) -> Option<Coordinates> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

pub fn point([x, y]: Coordinates) -> Result<Point, Fault> {
    let on_some_board = || Point::new(x.try_into().ok()?, y.try_into().ok()?);
    on_some_board().ok_or_else(|| Fault::foul(format_args!("{x},{y} is off the board")))
}
