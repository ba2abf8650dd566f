//! Yixin-Board's dialect: the `yx` commands.

mod answer;
mod command;
mod database;
mod database_command;
mod soosyrv;
mod transfer;

pub use answer::answer;
pub use command::Command;
pub use database_command::DatabaseCommand;
