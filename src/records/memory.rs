//! The limit on a file's size, and refusing what memory does not suffice for.

use std::io::{self, Read};

use super::error::{ErrorKind, Result};

/// The most bytes that are read or written as one file. Only RIF, which is read as a stream, may
/// have more.
pub const LARGEST_FILE: u64 = 1 << 30;

/// Refuses unless this many more `bytes` can be had. A failure of the many small requests that
/// follow would end the program.
pub(super) fn ensure_room(bytes: usize) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    trial.try_reserve_exact(bytes).map_err(|_| ErrorKind::OutOfMemory)?;
    std::hint::black_box(trial);
    Ok(())
}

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
