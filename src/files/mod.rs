//! Opening and saving files, so that nothing is seen half written and nobody's work is overwritten.
//!
//! A [`Document`] is a game or a library with its file, [`Games`] reads the games of any file in turn,
//! [`CollectionFiles`] has those of many files ready to be searched, and a [`DatabaseFile`] is a
//! database with its file. Whatever is saved goes through a [`Destination`]. Every error
//! names the path as it was given.
//!
//! ```
//! use fivefold::files::Document;
//! use fivefold::records::ReadOptions;
//! use fivefold::Color;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = &folder.path().join("mine.lib");
//! let (mut document, mut tree) = Document::open_or_new(path, ReadOptions::default(), 0)?;
//! tree.extend(fivefold::GameTree::ROOT, Color::Black, [Some("h8".parse()?)]);
//! assert!(document.save(&tree)?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod database;
mod database_disk;
mod destination;
mod document;
mod error;
mod folders;
mod formats;
mod games;
pub mod interrupt;
mod lock;
mod paths;
mod read;
mod stamp;
mod weights;

pub use collection::{CollectionFiles, Skipped};
pub use database::DatabaseFile;
pub use destination::{Destination, create, write};
pub use document::Document;
pub use error::{DatabaseFileError, FileError, FileErrorKind};
pub use folders::records_in;
pub use formats::{format_of, is_database};
pub use games::Games;
pub use lock::Lock;
pub use paths::{is_same_file, real_path, unused_sibling};
pub use read::{read, read_text};
pub use stamp::Stamp;
pub use weights::load_weights;

#[cfg(all(test, feature = "formats"))]
mod tests;
