//! What a list of games says of each.

use std::fmt;

use super::tree::GameTree;
use crate::rules::{Color, Outcome};
use crate::support::text::excerpt;

/// A game's players, result, length, date and event. It prints as one line, such as
/// `Ann - Bo, 1-0, 31 moves, 2024`, which is safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// The game's own name, which the line leaves out.
    pub title: Option<String>,
    /// The names of Black and White.
    pub players: [Option<String>; 2],
    /// The tournament or league.
    pub event: Option<String>,
    /// When it was played.
    pub date: Option<String>,
    /// The result.
    pub outcome: Option<Outcome>,
    /// The number of its moves.
    pub moves: usize,
}

impl GameTree {
    /// The heading of the main line, with the result that the record states.
    #[must_use]
    #[doc(hidden)]
    pub fn heading(&self) -> Heading {
        let moves = self.main_line().filter(|&id| self.node(id).step().point().is_some());
        Heading {
            title: self.detail("GN"),
            players: Color::BOTH.map(|color| self.player(color)),
            event: self.event(),
            date: self.date(),
            outcome: self.outcome(),
            moves: moves.count(),
        }
    }
}

impl Heading {
    /// Both players' names, if either is known, with `?` for one that is not.
    #[must_use]
    pub fn names(&self) -> Option<[&str; 2]> {
        let is_named = self.players.iter().any(Option::is_some);
        is_named.then(|| self.players.each_ref().map(|name| name.as_deref().unwrap_or("?")))
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([black, white]) = self.names() {
            write!(f, "{} - {}, ", excerpt(black), excerpt(white))?;
        }
        match self.outcome {
            Some(Outcome::Win(winner)) => f.write_str(["1-0, ", "0-1, "][winner])?,
            Some(Outcome::Draw) => f.write_str("draw, ")?,
            None => {}
        }
        write!(f, "{} {}", self.moves, if self.moves == 1 { "move" } else { "moves" })?;
        for detail in [&self.date, &self.event].into_iter().flatten() {
            write!(f, ", {}", excerpt(detail))?;
        }
        Ok(())
    }
}
