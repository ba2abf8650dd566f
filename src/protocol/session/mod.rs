//! What both dialects act on: the engine, the board, the settings and the way out.

mod report;
mod settings;
mod shelf;
mod sink;
mod state;
mod stones;

pub use sink::{Sink, list, wire};
pub use state::{Goal, Session};
pub use stones::{Owner, stone};
