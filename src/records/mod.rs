//! Records of games, as trees, and the formats that they are kept in.
//!
//! A [`Reader`] takes bytes and gives each game as a [`GameTree`], and a [`Writer`] goes the other
//! way. What they have to assume or leave out is a [`Warning`], and what they refuse is a
//! [`RecordError`]. A tree holds what its record says, and a [`Replay`] applies the rules to one line.
//!
//! ```
//! use fivefold::records::{Format, ReadOptions, Omission, Reader, Warning, Writer};
//! use fivefold::Color;
//!
//! let file = b"(;PB[Anna];B[hh];W[ig]C[Indirect])(;PB[Bo];B[hh];W[hg])";
//! let mut writer = Writer::new(Format::Lib);
//! for tree in Reader::new(&file[..], "games.sgf", ReadOptions::default())? {
//!     let tree = tree?;
//!     assert!(tree.player(Color::Black).is_some());
//!     assert_eq!(tree.replay_main_line()?.game().moves().len(), 2);
//!     writer.add(&tree)?;
//! }
//! let library = writer.finish()?;
//! assert_eq!(library.warnings, [Warning::LeftOut(Format::Lib, vec![Omission::Names])]);
//! # Ok::<(), fivefold::RecordError>(())
//! ```

mod championship;
pub mod database;
pub(crate) mod database_value;
mod decode;
mod details;
mod detect;
pub mod diagram;
mod edit;
mod encoding;
mod error;
mod format;
#[cfg(feature = "formats")]
mod gzip;
mod heading;
mod input;
mod merge;
mod node;
mod note;
mod omissions;
mod opening;
mod output;
mod pasted;
mod pos;
mod proof;
mod psq;
mod read_options;
mod reader;
mod renlib;
mod replay;
mod result;
#[cfg(feature = "formats")]
mod rif;
mod rule_change;
mod sav;
mod sgf;
mod spelling;
mod transform;
mod tree;
mod union;
mod warning;
mod writer;

pub use error::RecordError;
pub use format::Format;
pub use node::{Node, Step};
pub use read_options::ReadOptions;
pub use reader::Reader;
pub use replay::Replay;
pub use tree::{GameTree, NodeId};
pub use warning::Warning;
pub use writer::{Writer, Written};

pub(crate) use merge::Merger;
pub(crate) use note::{Filling, Note};
#[cfg(feature = "tools")]
pub(crate) use pasted::{content, parse_opening};
pub(crate) use psq::REPORT;
#[cfg(feature = "tools")]
pub(crate) use psq::STATUS;
pub(crate) use rule_change::is_a_verdict;
pub(crate) use transform::renamed_in_comment;
pub(crate) use tree::Origin;

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    database_value::{DatabaseValue, Source, Verdict},
    encoding::{Encoding, UnknownEncoding},
    error::{ErrorKind, Expected, LinesLeftOut, Place},
    heading::Heading,
    input::LARGEST_FILE,
    note::Shape,
    pasted::{SetUp, Stated, parse_line},
    reader::Picked,
    result::ResultKeeper,
    union::Union,
    warning::{Omission, SetUpCause},
};

#[cfg(all(test, feature = "formats"))]
pub(crate) mod testing;
#[cfg(all(test, feature = "formats"))]
mod tests;
