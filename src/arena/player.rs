//! The manager's side of the protocol, with one engine for one game.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::engine_config::{Allowance, EngineConfig, Restart};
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
/// How long an engine may take to show that it knows `RESTART`.
const RESTART_PATIENCE: Duration = Duration::from_secs(1);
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
    /// Whether it could be kept for another game, the first time that was tried.
    can_be_kept: OnceLock<bool>,
    /// Whether it has said that it is Fivefold, which needs no breather.
    is_ours: AtomicBool,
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

    /// Whether it has been set up for this game, and has objected to nothing since.
    pub fn is_willing(&self) -> bool {
        self.is_willing
    }

    /// Whether its process may play the next game too, if it has not forfeited this one.
    pub fn may_stay(&self) -> bool {
        let is_allowed = match self.config.restart {
            // Its random numbers and its peak of memory would run on from this game.
            Restart::Auto if self.config.is_seeded() || self.settings.strict_memory => false,
            Restart::Auto => self.experience.can_be_kept.get() != Some(&false),
            Restart::Always => false,
            Restart::Never => true,
        };
        is_allowed && self.is_willing && self.pending.is_empty()
    }

    /// Sets up a process that has played before. Returns false if a new one is needed, which costs the engine nothing.
    pub fn renew(&mut self) -> bool {
        self.breathe();
        let result = if self.config.restart == Restart::Never {
            self.command(&["yxhashclear", &self.start_command()], START_UP, &[])
        } else {
            self.forget()
        };
        let is_ready = result.and_then(|()| self.set_up()).is_ok();
        if !self.halt.load(Relaxed) {
            self.experience.can_be_kept.get_or_init(|| is_ready);
        }
        is_ready
    }

    fn forget(&mut self) -> Result<(), Fault> {
        self.command(&["RESTART"], RESTART_PATIENCE, OBJECTIONS)?;
        // An engine that knows `yxhashclear` does not answer it, so a second RESTART shows that no objection is coming.
        self.command(&["yxhashclear", "ABOUT", "RESTART"], START_UP, OBJECTIONS)
    }

    /// Sends `lines` off the clock, and waits for an OK.
    fn command(&mut self, lines: &[&str], allowed: Duration, refusals: &[&str]) -> Result<(), Fault> {
        let is_ours = &self.experience.is_ours;
        let lines: Vec<_> = lines.iter().map(|&line| line.to_owned()).collect();
        self.process.send(&lines);
        self.wait(&mut Stopwatch::start(), allowed, refusals, |process, line| {
            is_ours.fetch_or(line.starts_with(r#"name="Fivefold""#), Relaxed);
            read_ok(process, line)
        })
    }

    fn start_command(&self) -> String {
        let size = self.settings.size;
        if size.width() == size.height() {
            format!("START {}", size.width())
        } else {
            format!("RECTSTART {},{}", size.width(), size.height())
        }
    }

    fn breathe(&self) {
        if !self.experience.is_ours.load(Relaxed) {
            std::thread::sleep(BREATHER.saturating_sub(self.last_answer.elapsed()));
        }
    }

    pub fn set_up(&mut self) -> Result<(), Fault> {
        let start = self.start_command();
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
        self.breathe();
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
        if self.settings.strict_memory {
            self.enforce_memory()?;
        }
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

    pub fn measure_memory(&mut self) {
        self.effort.memory = self.effort.memory.max(self.process.peak_memory());
    }

    fn enforce_memory(&mut self) -> Result<(), Fault> {
        self.measure_memory();
        let held = self.effort.memory.unwrap_or(0);
        let limit = self.config.allowance.memory;
        if limit > 0 && held > limit {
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

fn read_ok(_: &mut Process, line: &str) -> Option<()> {
    line.eq_ignore_ascii_case("ok").then_some(())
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
