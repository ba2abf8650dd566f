//! Advice under an opening rule: whether to swap, what to place, how many to declare, and what to offer and keep.
//!
//! One search of several lines gives each too little, and misjudges the narrow ones. So each position in which the
//! opening can end gets searches of its own, ever longer, and the rule's own choices are worked out from their scores.

// Each of these imports only from those before it.
mod estimate;
mod stage;

mod tree;

mod minimax;

mod effort;
mod row;

mod answer;

mod advisor;

pub use advisor::Advisor;
pub use answer::{Advice, Decision};
pub use estimate::{PLAYABLE, Value};
pub use row::{Candidate, Row};

#[cfg(test)]
mod tests;
