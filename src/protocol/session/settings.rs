//! What `INFO` sets. It outlives START and RESTART.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::support::text::excerpt;
use crate::{Engine, Level, Limits, Rule};

/// The `time_left` that stands for no limit.
const UNLIMITED: i64 = i32::MAX as i64;
/// The bit of `INFO rule` for a game that goes on after a five.
const CONTINUOUS: i64 = 2;

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    pub rule: Rule,
    pub is_continuous: bool,
    /// Whether Yixin-Board has introduced itself.
    pub is_yixin: bool,
    pub is_quiet: bool,
    /// Which live lines Yixin-Board wants: 1 for the marks, 2 for the win rates, 3 for both.
    pub detail: i64,
    pub ponders: bool,
    /// The memory that the book takes, which the engine cannot have.
    pub book_bytes: u64,
    turn: Option<Duration>,
    increment: Duration,
    nodes: Option<u64>,
    depth: Option<u32>,
    /// The level to go back to, while `INFO strength` has set another.
    own_level: Option<Level>,
    game_time: Option<i64>,
    clock: Clock,
}

/// What is known of the time left in this game, in milliseconds.
#[derive(Clone, Copy, Default)]
enum Clock {
    #[default]
    Untouched,
    /// The manager has said, and no move has been made since.
    Told(i64),
    /// By the engine's own reckoning.
    Reckoned(i64),
}

fn milliseconds(number: i64) -> Duration {
    Duration::from_millis(number.max(0) as u64)
}

impl Settings {
    /// Sets one key, or ignores it if it is unknown. A bad value changes nothing.
    pub fn set(&mut self, engine: &mut Engine, key: &str, value: &str) -> Result<()> {
        let number = || {
            value
                .parse::<i64>()
                .ok()
                .with_context(|| format!("'{}' is not a whole number", excerpt(value)))
        };
        let positive = || number().map(|number| (number > 0).then_some(number as u64));
        match key {
            "timeout_turn" => self.turn = Some(milliseconds(number()?)),
            "timeout_match" => {
                self.game_time = Some(number()?);
                self.begin_game();
            }
            "time_left" => self.clock = Clock::Told(number()?),
            "time_increment" => self.increment = milliseconds(number()?),
            "max_node" => self.nodes = positive()?,
            "max_depth" => self.depth = positive()?.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            "max_memory" => engine.set_memory_limit(positive()?.map(|bytes| bytes.saturating_sub(self.book_bytes))),
            "hash_size" => engine.set_hash_size(positive()?.map(|kib| kib.saturating_mul(1024))),
            "thread_num" => {
                engine.set_threads(positive()?.map_or(1, |threads| threads.try_into().unwrap_or(usize::MAX)));
            }
            "level" => {
                engine.set_level(value.parse()?);
                self.own_level = None;
            }
            "strength" => self.set_strength(engine, number()?)?,
            "show_detail" => self.detail = number()?,
            "pondering" => self.ponders = number()? == 1,
            "rule" => {
                self.rule = self
                    .rule_of(number()?)
                    .with_context(|| format!("{value} is not a rule"))?;
                self.is_continuous = number()? & CONTINUOUS != 0 && !self.is_yixin;
                engine.prepare(self.rule);
            }
            _ => {}
        }
        Ok(())
    }

    /// Spreads 0 to 99 over the levels below the top. GUIs send 100 unasked, so that means the engine's own level.
    fn set_strength(&mut self, engine: &mut Engine, percent: i64) -> Result<()> {
        ensure!((0..=100).contains(&percent), "{percent} is not from 0 to 100");
        let own_level = *self.own_level.get_or_insert(engine.level());
        engine.set_level(match percent {
            100 => own_level,
            _ => Level::LADDER[percent as usize * (Level::LADDER.len() - 1) / 100],
        });
        Ok(())
    }

    fn rule_of(&self, code: i64) -> Option<Rule> {
        match code & !CONTINUOUS {
            0 if code == CONTINUOUS && self.is_yixin => Some(Rule::Renju),
            // Renju with the bit for exactly five, which it implies.
            5 => Some(Rule::Renju),
            code => Rule::from_code(code.try_into().ok()?),
        }
    }

    fn time_left(&self) -> Option<i64> {
        match self.clock {
            Clock::Untouched => self.game_time.filter(|&time| time > 0),
            // With no limit on the game, a clock that has run out means nothing.
            Clock::Told(left) | Clock::Reckoned(left) => {
                Some(left).filter(|&left| left > 0 || self.game_time != Some(0))
            }
        }
        .filter(|&left| left < UNLIMITED)
    }

    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default().increment(self.increment);
        if let Some(time) = self.turn {
            limits = limits.turn(time);
        }
        if let Some(left) = self.time_left() {
            limits = limits.clock(milliseconds(left));
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        limits
    }

    /// Runs the clock, for managers that do not send `time_left` before each move.
    pub fn charge(&mut self, time: Duration) {
        if let Some(left) = self.time_left() {
            let gain = self.increment.as_millis() as i64;
            self.clock = Clock::Reckoned(left.saturating_sub(time.as_millis() as i64 + 1).saturating_add(gain));
        }
    }

    /// Resets the clock, unless the manager has just set it for the new game.
    pub fn begin_game(&mut self) {
        if matches!(self.clock, Clock::Reckoned(_)) {
            self.clock = Clock::Untouched;
        }
    }
}
