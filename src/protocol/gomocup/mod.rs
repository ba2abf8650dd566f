//! The commands of the Gomocup protocol, and three for scripts.

mod answer;
mod command;

pub use answer::{answer, swap2_answer};
pub use command::Command;
