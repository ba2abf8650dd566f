//! `fivefold-train tune`: the search's constants, by SPSA.

mod command;

mod spsa;

pub use command::{Options, run};
