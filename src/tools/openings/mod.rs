//! Balanced openings: making them, and their files.

mod command;
mod file;
mod generator;

pub use command::{Options, run};
pub use file::read;
pub use generator::{Generator, USUAL_NODES};
