//! Balanced openings: making them, and their files.

mod command;
mod file;

pub use crate::arena::Generator;
pub use command::{Options, run};
pub use file::read;
