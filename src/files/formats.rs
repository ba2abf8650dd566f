//! Which format a file is in.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FileErrorKind};
use crate::records::Format;

/// The format that a file of this name is written in.
///
/// # Errors
/// If the name ends in none that can be written.
pub fn format_of(path: &Path) -> Result<Format, FileError> {
    let format = Format::of_name(&name_of(path)).filter(|format| Format::WRITABLE.contains(format));
    format.ok_or_else(|| FileError::new(path, FileErrorKind::UnknownFormat))
}

/// Whether the file is a database by its contents or, if it has none yet, by its name.
#[must_use]
pub fn is_database(path: &Path) -> bool {
    let mut head = Vec::new();
    if path.is_file() {
        // Opening it tells why it cannot be read.
        let _ = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut head));
    }
    Format::detect(&head, &name_of(path)) == Format::Db
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
