//! What both dialects act on: the engine, the board, the settings and the way out.

mod open_book;
mod open_database;
mod report;
mod settings;
mod sink;
mod state;
mod stones;

pub use open_database::SharedFile;
pub use sink::{Sink, list, wire};
pub use state::{Goal, Session};
pub use stones::{Owner, stone};
