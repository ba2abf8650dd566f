//! The option `--set`.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use fivefold::arena::{Allowance, EngineConfig, Restart};
use fivefold::text::excerpt;

/// The longest time that an option takes, in milliseconds.
pub const LONGEST: u64 = Allowance::LONGEST.as_millis() as u64;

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
        let (engine, key) = match target.split_once(':') {
            Some((number, key)) => (Some(number.parse().context("an engine is named by its number")?), key),
            None => (None, target),
        };
        Ok(Self {
            engine,
            key: key.into(),
            value: value.into(),
        })
    }
}

impl Setting {
    /// The folder that it tells the engine to run in. That is needed before there is an engine.
    pub fn folder(&self) -> Option<&Path> {
        (self.key == "dir").then(|| Path::new(&self.value))
    }

    pub fn apply(&self, engine: &mut EngineConfig) -> Result<()> {
        let allowance = &mut engine.allowance;
        let time = |least| self.number(least, LONGEST).map(Duration::from_millis);
        match self.key.as_str() {
            "name" => engine.name.clone_from(&self.value),
            "dir" => {}
            "turn-ms" => allowance.turn = Some(time(0)?),
            "match-ms" => allowance.clock = Some(time(1)?),
            "increment-ms" => allowance.increment = Some(time(0)?),
            "nodes" => allowance.nodes = Some(self.number(1, u64::MAX)?),
            "depth" => allowance.depth = Some(self.number(1, LONGEST)?),
            "threads" => allowance.threads = Some(self.number(1, LONGEST)?),
            "memory-mb" => allowance.memory = self.number(0, LONGEST)? << 20,
            "restart" => engine.restart = self.restart()?,
            key => match key.strip_prefix("info.") {
                Some(key) if !key.is_empty() => engine.info.push((key.to_owned(), self.value.clone())),
                _ => bail!(
                    "'{}' is not one of name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, \
                     memory-mb, restart and info.KEY",
                    excerpt(key)
                ),
            },
        }
        Ok(())
    }

    fn restart(&self) -> Result<Restart> {
        match self.value.as_str() {
            "auto" => Ok(Restart::Auto),
            "always" => Ok(Restart::Always),
            "never" => Ok(Restart::Never),
            value => bail!("restart must be auto, always or never, not '{}'", excerpt(value)),
        }
    }

    fn number(&self, least: u64, most: u64) -> Result<u64> {
        match self.value.parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => bail!(
                "{} must be a whole number from {least} to {most}, not '{}'",
                self.key,
                excerpt(&self.value)
            ),
        }
    }
}
