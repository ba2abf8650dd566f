//! Reading a file whole.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FileErrorKind};
use crate::support::text::with_line_feeds;

/// The bytes of a file of at most `most_mib` MiB.
///
/// # Errors
/// If it cannot be read, or is larger.
pub fn read(path: &Path, most_mib: u64) -> Result<Vec<u8>, FileError> {
    let limit = most_mib.saturating_mul(1 << 20);
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit.saturating_add(1)).read_to_end(&mut bytes));
    read.map_err(|error| FileError::new(path, FileErrorKind::Read(error)))?;
    if bytes.len() as u64 > limit {
        return Err(FileError::new(path, FileErrorKind::TooLarge(limit)));
    }
    Ok(bytes)
}

/// The text of a file of up to 16 MiB, with a line feed for each line end. It is in UTF-8 unless it
/// has another byte-order mark.
///
/// # Errors
/// As for [`read`].
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(with_line_feeds(&encoding_rs::UTF_8.decode(&read(path, 16)?).0))
}
