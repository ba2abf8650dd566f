//! Reading a file's bytes, within the limit on its size.

use std::io::{self, Read};

use super::error::{ErrorKind, Result};

/// The most bytes that are read or written as one file. Only RIF, which is read as a stream, may
/// have more.
pub const LARGEST_FILE: u64 = 1 << 30;

pub(super) fn read_whole(input: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input
        .take(LARGEST_FILE + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| failure(&error))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ErrorKind::TooLarge(LARGEST_FILE).into());
    }
    bytes.shrink_to_fit();
    Ok(bytes)
}

pub(super) fn failure(error: &io::Error) -> ErrorKind {
    if error.kind() == io::ErrorKind::OutOfMemory {
        ErrorKind::OutOfMemory
    } else {
        ErrorKind::Input(error.to_string())
    }
}
