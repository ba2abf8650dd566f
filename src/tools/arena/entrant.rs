//! An engine in the match, with its own settings.

use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::program::Program;
use crate::Rule;
use crate::text::{excerpt, printable};

/// The longest time that an option takes, in milliseconds: the protocol's own limit.
pub const LONGEST: u64 = i32::MAX as u64;

/// What one engine may spend.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    pub turn_ms: Option<u64>,
    pub match_ms: Option<u64>,
    pub increment_ms: Option<u64>,
    pub nodes: Option<u64>,
    pub depth: Option<u64>,
    pub threads: Option<u64>,
    pub memory_mb: u64,
}

impl Allowance {
    /// With so many times the time.
    pub fn scaled(self, factor: f64) -> Self {
        let scale = |ms: u64| ((ms as f64 * factor) as u64).min(LONGEST);
        let (turn_ms, increment_ms) = (self.turn_ms.map(scale), self.increment_ms.map(scale));
        Self {
            turn_ms,
            match_ms: self.match_ms.map(|ms| scale(ms).max(1)),
            increment_ms,
            ..self
        }
    }
}

/// One `--set`.
#[derive(Clone)]
pub struct Setting {
    /// Counted from one. `None` stands for all.
    pub engine: Option<usize>,
    key: String,
    value: String,
}

impl FromStr for Setting {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (target, value) = text.split_once('=').context("write it as KEY=VALUE or 2:KEY=VALUE")?;
        ensure!(!text.contains(char::is_control), "it holds a control character");
        let (engine, key) = target
            .split_once(':')
            .map_or((None, target), |(engine, key)| (Some(engine), key));
        let engine = engine
            .map(|number| number.parse().context("an engine is named by its number"))
            .transpose()?;
        Ok(Self {
            engine,
            key: key.into(),
            value: value.into(),
        })
    }
}

pub struct Entrant {
    pub name: String,
    pub program: Program,
    allowance: Allowance,
    /// How much more time it gets than the usual, if nobody has said how much.
    odds: f64,
    info: Vec<String>,
    /// Once it has, its failures cost it a game. Before that they show a match that is set up wrong.
    pub has_moved: AtomicBool,
}

impl Entrant {
    pub fn new(command: &str, allowance: Allowance, odds: f64, settings: &[&Setting]) -> Result<Self> {
        let nodes = allowance.nodes.map(|nodes| ((nodes as f64 * odds) as u64).max(1));
        let mut allowance = Allowance {
            nodes,
            ..allowance.scaled(odds)
        };
        let (mut name, mut folder, mut info) = (None, None, Vec::new());
        for Setting { key, value, .. } in settings {
            let number = |least: u64, most: u64| {
                let number = value.parse().ok().filter(|number| (least..=most).contains(number));
                number.with_context(|| {
                    format!(
                        "{key} must be a whole number from {least} to {most}, not '{}'",
                        excerpt(value)
                    )
                })
            };
            match key.as_str() {
                "name" => name = Some(value.clone()),
                "dir" => folder = Some(Path::new(value)),
                "turn-ms" => allowance.turn_ms = Some(number(0, LONGEST)?),
                "match-ms" => allowance.match_ms = Some(number(1, LONGEST)?),
                "increment-ms" => allowance.increment_ms = Some(number(0, LONGEST)?),
                "nodes" => allowance.nodes = Some(number(1, u64::MAX)?),
                "depth" => allowance.depth = Some(number(1, LONGEST)?),
                "threads" => allowance.threads = Some(number(1, LONGEST)?),
                "memory-mb" => allowance.memory_mb = number(0, LONGEST)?,
                _ => match key.strip_prefix("info.") {
                    Some(key) if !key.is_empty() => info.push(format!("INFO {key} {value}")),
                    _ => bail!(
                        "'{}' is not one of name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, memory-mb and info.KEY",
                        excerpt(key)
                    ),
                },
            }
        }
        let program = Program::find(command, folder)?;
        let name = printable(name.as_ref().unwrap_or(&program.short));
        Ok(Self {
            name,
            program,
            allowance,
            odds,
            info,
            has_moved: AtomicBool::new(false),
        })
    }

    pub fn turn(&self) -> Duration {
        let Allowance {
            turn_ms,
            match_ms,
            nodes,
            depth,
            ..
        } = self.allowance;
        // With only a limit of nodes or depth, a minute is what tells a hang.
        let usual = if nodes.or(depth).is_some() { 60_000.0 } else { 200.0 };
        Duration::from_millis(turn_ms.or(match_ms).unwrap_or((usual * self.odds) as u64))
    }

    pub fn clock(&self) -> Option<Duration> {
        self.allowance.match_ms.map(Duration::from_millis)
    }

    pub fn increment(&self) -> Duration {
        Duration::from_millis(self.allowance.increment_ms.unwrap_or(0))
    }

    /// In bytes; 0 means no limit.
    pub fn memory(&self) -> u64 {
        self.allowance.memory_mb << 20
    }

    /// What it is told before each game.
    pub fn info(&self, rule: Rule) -> Vec<String> {
        let Allowance {
            match_ms,
            increment_ms,
            nodes,
            depth,
            threads,
            ..
        } = self.allowance;
        let numbers = [
            ("timeout_turn", Some(self.turn().as_millis() as u64)),
            ("timeout_match", match_ms.or(Some(0))),
            ("time_increment", increment_ms),
            ("max_memory", Some(self.memory())),
            ("game_type", Some(2)),
            ("rule", Some(rule.code().into())),
            ("max_node", nodes),
            ("max_depth", depth),
            ("thread_num", threads),
        ];
        numbers
            .into_iter()
            .filter_map(|(key, number)| Some(format!("INFO {key} {}", number?)))
            .chain(self.info.clone())
            .collect()
    }
}
