//! Yixin-Board's dialect: the `yx` commands.

mod answer;
mod command;

pub use answer::answer;
pub use command::Command;
