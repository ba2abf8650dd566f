//! A pupil's games: picking them out of many records, and summing up their reviews.
//!
//! A [`Roster`] takes records of anybody and gives a [`Pupil`]. A [`Summary`] then takes the
//! [review](super::review) of each of that player's games, and a [`SummaryPage`] shows it.

mod name;
mod page;
mod roster;
mod summary;
#[cfg(test)]
mod tests;

pub use page::SummaryPage;
pub use roster::{NameCounts, Pupil, PupilError, PupilGame, Roster};
pub use summary::{GameResult, ReviewedGame, Summary};
