//! Matches between Gomocup engines, their statistics, and balanced openings to play them from.

mod error;
mod generator;
mod rating;
mod statistics;

pub use error::Error;
pub use generator::Generator;
pub use rating::{Elo, HeadToHead, RatingError, fit_ratings};
pub use statistics::{Hypothesis, Pairs, Sprt};
