//! Prepared lines, from libraries and databases: which moves they have in a position, and which of those to play.
//!
//! The engine plays from a [`Book`], and a player is drilled in one.

mod choice;
mod images;
mod loading;
mod playing;
mod store;
#[cfg(test)]
mod tests;

pub use loading::{BookError, MOST_POSITIONS};
pub use store::{Book, BookMove};
