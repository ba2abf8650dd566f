//! Records of games, as trees, and the formats that they are kept in.

pub(crate) mod database_value;
mod decode;
#[cfg(feature = "tools")]
mod edit;
mod format;
mod note;
mod pasted;
mod picker;
mod psq;
pub(crate) mod renlib;
mod replay;
#[cfg(feature = "tools")]
pub(crate) mod rif;
mod sgf;
mod small;
mod tree;
#[cfg(feature = "tools")]
mod write;

pub(crate) use decode::Hints;
pub use format::RecordError;
#[cfg(feature = "tools")]
pub(crate) use note::Filling;
pub(crate) use note::Note;
pub(crate) use tree::Origin;
pub use tree::{GameTree, Node, NodeId, Step};
#[cfg(feature = "tools")]
pub(crate) use {format::read_each, pasted::moves_of, replay::Replay, write::Format};
#[cfg(feature = "tools")]
pub(crate) use {
    picker::Picker,
    psq::{REPORT, STATUS, is_ours},
};

#[cfg(all(test, feature = "tools"))]
pub(crate) mod testing;
#[cfg(all(test, feature = "tools"))]
mod tests;
