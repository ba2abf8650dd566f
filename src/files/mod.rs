//! Opening and saving files, so that nothing is seen half written and nobody's work is overwritten.
//!
//! A [`Document`] is a game or a library with its file, [`CollectionFiles`] has the games of many files ready to be
//! searched, and a [`DatabaseFile`] is a database with its file. Every error names the path as it was given.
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

mod book;
mod collection;
mod database;
mod database_disk;
mod destination;
mod document;
mod error;
mod folders;
mod formats;
mod games;
#[doc(hidden)]
pub mod interrupt;
mod lock;
mod paths;
mod read;
mod stamp;
mod weights;

pub use collection::CollectionFiles;
pub use database::DatabaseFile;
pub use document::Document;
pub use error::{DatabaseFileError, FileError};

// For this package's own front ends.
#[doc(hidden)]
pub use self::{
    book::open_book,
    collection::Skipped,
    destination::{Destination, create, write},
    error::FileErrorKind,
    folders::records_in,
    formats::{format_of, is_database},
    games::Games,
    lock::Lock,
    paths::{is_same_file, real_path, unused_sibling},
    read::{read, read_text},
    stamp::Stamp,
    weights::load_weights,
};

#[cfg(all(test, feature = "formats"))]
mod tests;
