//! Yixin-Board's dialect: the `yx` commands.

mod answer;
mod command;
mod database;
mod errand;
mod soosyrv;

pub use answer::answer;
pub use command::Command;
pub use errand::Errand;
