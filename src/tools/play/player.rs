//! Who plays a side.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow};

use crate::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Human,
    Engine(Level),
}

impl FromStr for Player {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("human") {
            return Ok(Self::Human);
        }
        text.parse()
            .map(Self::Engine)
            .map_err(|error| anyhow!("{error}, or human"))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Engine(level) => level.fmt(f),
        }
    }
}
