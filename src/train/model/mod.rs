//! The network in floating point, with its gradient.

mod blocks;
mod dense;
mod floats;
mod heads;
mod learner;
mod loss;
mod points;
mod rows;
#[cfg(test)]
mod tests;

pub use learner::{Learner, Mode};
pub use loss::Loss;
