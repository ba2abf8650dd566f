//! Small helpers that know nothing of the game.

pub mod clock;
pub mod prefetch;
pub mod random;
pub mod slices;
pub mod text;
pub mod vectorise;
