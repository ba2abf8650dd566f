//! One player's games among many records.

mod name;
mod roster;

pub use roster::{NameCounts, Pupil, PupilError, PupilGame, Roster};
