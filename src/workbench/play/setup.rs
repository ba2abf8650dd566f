//! What is settled before a game.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::engine::Level;
use crate::rules::opening::OpeningRule;
use crate::rules::{Error, Rule, Size};

/// Who plays a side. It reads and prints as `human` or as the name of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// A person, or anybody else whose moves come from outside.
    Human,
    /// The engine at this level.
    Engine(Level),
}

/// The text names no [`Player`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}, or human")]
pub struct BadPlayer(Error);

impl FromStr for Player {
    type Err = BadPlayer;

    fn from_str(text: &str) -> Result<Self, BadPlayer> {
        if text.trim().eq_ignore_ascii_case("human") {
            return Ok(Self::Human);
        }
        text.parse().map(Self::Engine).map_err(BadPlayer)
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

/// The terms of a game. Start from [`Setup::new`], and set the fields that differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// What wins.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// How the game opens. The opening is on nobody's clock.
    pub opening: Option<OpeningRule>,
    /// Black and White. Under an opening rule the first is whoever begins.
    pub players: [Player; 2],
    /// The limit for each move. Running out loses.
    pub turn_limit: Option<Duration>,
    /// Each side's limit for the game. Running out loses.
    pub game_limit: Option<Duration>,
    /// What a side's limit for the game gains after each of its moves.
    pub increment: Duration,
    /// The longest that the engine thinks about a move or a hint.
    pub think_time: Option<Duration>,
    /// The longest that it thinks about a hint, where that is less.
    pub hint_time: Option<Duration>,
    /// The most nodes that it spends on one.
    pub think_nodes: Option<u64>,
}

impl Setup {
    /// Two people, with no opening rule and no clocks. The engine thinks for a second.
    #[must_use]
    pub fn new(rule: Rule, size: Size) -> Self {
        Self {
            rule,
            size,
            opening: None,
            players: [Player::Human; 2],
            turn_limit: None,
            game_limit: None,
            increment: Duration::ZERO,
            think_time: Some(Duration::from_secs(1)),
            hint_time: None,
            think_nodes: None,
        }
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self::new(Rule::default(), Size::default())
    }
}
