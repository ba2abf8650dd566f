//! Small helpers that know nothing of the game.

pub mod clock;
#[cfg(feature = "tools")]
pub mod parallel;
pub mod prefetch;
pub mod random;
pub mod slices;
pub mod text;
pub mod vectorise;
