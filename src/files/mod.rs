//! Opening and saving files, so that nothing is seen half written and nobody's work is overwritten.
//!
//! A [`Document`] is a game or a library with its file, [`Games`] reads the games of any file in turn,
//! [`CollectionFiles`] has those of many files ready to be searched, and a [`DatabaseFile`] is a
//! database with its file. Every error names the path as it was given.
//!
//! ```
//! use fivefold::files::Document;
//! use fivefold::records::Hints;
//! use fivefold::Color;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = &folder.path().join("mine.lib");
//! let (mut document, mut tree) = Document::open_or_new(path, Hints::default(), 0)?;
//! tree.extend(fivefold::GameTree::ROOT, Color::Black, [Some("h8".parse()?)]);
//! assert!(document.save(&tree)?.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod collection;
mod database;
mod database_disk;
mod disk;
mod document;
mod draft;
mod error;
mod folders;
mod games;
pub mod interrupt;
mod paths;
mod weights;

pub use collection::{CollectionFiles, Skipped};
pub use database::DatabaseFile;
pub use database_disk::DatabaseFileError;
pub use disk::{create, read, read_text, write, write_with};
pub use document::Document;
pub use error::{FileError, FileErrorKind};
pub use folders::records_in;
pub use games::{Games, format_of, is_database};
pub use paths::{is_same_file, real_path, unused_sibling};
pub use weights::load_weights;

#[cfg(all(test, feature = "formats"))]
mod tests;
