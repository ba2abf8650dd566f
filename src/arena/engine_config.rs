//! An engine in a match, with its own settings.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::error::Error;
use super::program::Program;
use crate::Rule;

/// The time for a move, if there is no limit at all.
const USUAL_TURN: Duration = Duration::from_millis(200);
/// With only a limit of nodes or depth, this is what tells a hang.
const PATIENT_TURN: Duration = Duration::from_mins(1);
/// Gomocup's limit.
const USUAL_MEMORY: u64 = 350 << 20;

/// What one engine may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Allowance {
    /// The time for a move. [`Allowance::time_for_a_move`] says what holds without one.
    pub turn: Option<Duration>,
    /// The time for a game.
    pub clock: Option<Duration>,
    /// The time added to the clock after each answer.
    pub increment: Option<Duration>,
    /// The nodes for a move, for engines that know `INFO max_node`.
    pub nodes: Option<u64>,
    /// The depth of a search, for engines that know `INFO max_depth`.
    pub depth: Option<u64>,
    /// The threads of a search, for engines that know `INFO thread_num`.
    pub threads: Option<u64>,
    /// In bytes; 0 means no limit. By default it is Gomocup's 350 MiB.
    pub memory: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self {
            turn: None,
            clock: None,
            increment: None,
            nodes: None,
            depth: None,
            threads: None,
            memory: USUAL_MEMORY,
        }
    }
}

impl Allowance {
    /// The longest time that the protocol can express.
    pub const LONGEST: Duration = Duration::from_millis(i32::MAX as u64);

    /// The `turn`, or else the whole `clock`. Without either it is 200 ms, or a minute if nodes or
    /// depth are limited.
    #[must_use]
    pub fn time_for_a_move(&self) -> Duration {
        match self.turn.or(self.clock) {
            Some(time) => time,
            None if self.nodes.is_some() || self.depth.is_some() => PATIENT_TURN,
            None => USUAL_TURN,
        }
    }

    /// With `factor` times the times and the nodes that are set.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        let scale = |time: Duration| {
            let ms = time.as_millis() as f64 * factor;
            Duration::from_millis(ms as u64).min(Self::LONGEST)
        };
        Self {
            turn: self.turn.map(scale),
            clock: self.clock.map(|clock| scale(clock).max(Duration::from_millis(1))),
            increment: self.increment.map(scale),
            nodes: self.nodes.map(|nodes| ((nodes as f64 * factor) as u64).max(1)),
            ..self
        }
    }

    fn check(&self) -> Result<(), Error> {
        let longest = self.turn.max(self.clock).max(self.increment);
        // To an engine, a game of 0 ms has no limit.
        if longest > Some(Self::LONGEST) || self.clock.is_some_and(|clock| clock.as_millis() == 0) {
            return Err(Error::BadTime);
        }
        if self.increment > Some(Duration::ZERO) && self.clock.is_none() {
            return Err(Error::IncrementWithoutClock);
        }
        Ok(())
    }
}

/// When an engine gets a new process for its next game. After a forfeit it always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restart {
    /// Unless it takes `RESTART` and `yxhashclear`, and so forgets its last game. An engine that is given a seed, or
    /// whose memory is enforced, is always restarted.
    #[default]
    Auto,
    /// For every game.
    Always,
    /// Not even if it cannot be told to forget.
    Never,
}

/// An engine that is to play in a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EngineConfig {
    /// At first, its command line without the folders.
    pub name: String,
    /// What it may spend.
    pub allowance: Allowance,
    /// More keys and values that it gets as `INFO` before each game.
    pub info: Vec<(String, String)>,
    /// When it gets a new process.
    pub restart: Restart,
    pub(super) program: Program,
}

impl EngineConfig {
    /// The engine that this `command` line starts: a program in the current folder, or else on the
    /// `PATH`. The path of a folder stands for the `pbrain*` program in it. The engine runs in `folder` if one is
    /// given, and otherwise as a rule in its own.
    ///
    /// # Errors
    /// If there is no such program or folder.
    pub fn new(command: &str, folder: Option<&Path>) -> Result<Self, Error> {
        let program = Program::find(command, folder)?;
        Ok(Self {
            name: program.short.clone(),
            allowance: Allowance::default(),
            info: Vec::new(),
            restart: Restart::Auto,
            program,
        })
    }

    /// The program that was found, with its arguments and the folder that it runs in.
    #[must_use]
    #[doc(hidden)]
    pub fn program(&self) -> impl fmt::Display {
        &self.program
    }

    /// Whether its command line or its `INFO` speaks of a seed.
    pub(super) fn is_seeded(&self) -> bool {
        let mut words = self
            .program
            .arguments
            .iter()
            .chain(self.info.iter().map(|(key, _)| key));
        words.any(|word| word.to_ascii_lowercase().contains("seed"))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (key, value) in &self.info {
            if key.is_empty() || key.contains(char::is_control) || value.contains(char::is_control) {
                return Err(Error::BadInfo(key.clone()));
            }
        }
        self.allowance.check()
    }

    /// Every key and value that it is told before a game.
    pub(super) fn all_info(&self, rule: Rule) -> Vec<(String, String)> {
        let allowance = &self.allowance;
        let ms = |time: Duration| time.as_millis() as u64;
        let numbers = [
            ("timeout_turn", Some(ms(allowance.time_for_a_move()))),
            ("timeout_match", Some(allowance.clock.map_or(0, ms))),
            ("time_increment", allowance.increment.map(ms)),
            ("max_memory", Some(allowance.memory)),
            ("game_type", Some(2)),
            ("rule", Some(rule.code().into())),
            ("max_node", allowance.nodes),
            ("max_depth", allowance.depth),
            ("thread_num", allowance.threads),
        ];
        let mut info = Vec::new();
        for (key, number) in numbers {
            if let Some(number) = number {
                info.push((key.to_owned(), number.to_string()));
            }
        }
        info.extend_from_slice(&self.info);
        info
    }
}
