//! Searching a collection of games: by position, by pattern, by comment and by who played.
//!
//! A [`Collection`] keeps each game's stones, names and comments. A [`Query`] says what to look for,
//! and what is [`Found`] has the games and a [`Tally`] for each next move.
//!
//! ```
//! use fivefold::explore::{Collection, Query};
//! use fivefold::{Color, Game, GameTree, Rule, Size, parse_moves};
//!
//! let file = b"(;PB[Anna]RE[B+];B[hh];W[hg];B[ig])(;PB[Bo]RE[W+];B[hh];W[gh];B[gg])";
//! let mut collection = Collection::new();
//! for (index, tree) in GameTree::read(file)?.iter().enumerate() {
//!     collection.add(tree, 0, index)?;
//! }
//! let position = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8h9")?)?;
//! let found = collection.search(&Query::new().at(&position));
//! assert_eq!((found.moves[0].point, found.moves[0].tally.games), ("i9".parse()?, 2));
//! assert_eq!(collection.get(found.games[1].id).unwrap().player(Color::Black), Some("Bo"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search looks at every game, but most of them differ at their first stones. The first search for a pattern
//! builds an index, which takes two bytes for each point of the rectangle around a game's stones.

mod collection;
mod copies;
mod found;
mod game_info;
mod index;
mod names;
mod pattern;
mod position;
mod profile;
mod query;
mod search;
mod stone;
#[cfg(test)]
mod tests;

pub use collection::Collection;
pub use found::{Found, Hit, NextMove, Tally};
pub use game_info::GameInfo;
pub(crate) use names::folded;
pub use query::Query;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    pattern::{Pattern, PatternError},
    profile::{Habit, Profile, Side},
};
