//! Games as people type and paste them: pos notation, numbered moves, PlayOK's records, links to
//! gomocalc and PlayOK, offsets from the centre, and set-up positions.

mod draft;
mod games;
mod line;
mod set_up;
mod stated;

pub(super) use games::PastedParser;
pub use line::parse_line;
#[cfg(feature = "tools")]
pub(crate) use line::{content, parse_opening};
pub(super) use line::{narrow, needs_size, write};
pub use set_up::SetUp;
pub use stated::Stated;
