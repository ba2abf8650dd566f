//! Files: reading text as editors save it, and writing so that nothing is seen half written.

mod database;
mod database_disk;
pub mod interrupt;

pub use database::DatabaseFile;
pub use database_disk::DatabaseFileError;

use std::fs;
use std::io::{self, BufWriter, IntoInnerError, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

#[cfg(feature = "tools")]
use crate::text::with_line_feeds;

/// Gives the file at `path` these contents, or leaves it as it was.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    replace_with(path, |output| Ok(output.write_all(contents)?))
}

/// The same for whatever `write` writes.
pub fn replace_with(path: &Path, write: impl FnOnce(&mut BufWriter<&fs::File>) -> Result<()>) -> Result<()> {
    let refusal = || format!("cannot write {}", path.display());
    // Through a link, it is the file behind that gets replaced.
    let path = &path.canonicalize().unwrap_or(path.into());
    // A draft is made like any other file, so that it does not end up private to its owner.
    let draft = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(path), |draft| fs::File::create_new(draft))
        .with_context(refusal)?;
    let mut output = BufWriter::new(draft.as_file());
    // A bare error of the system is the output's. Any other is about what was to be written.
    write(&mut output).map_err(|error| {
        if error.chain().count() == 1 && error.is::<io::Error>() {
            error.context(refusal())
        } else {
            error
        }
    })?;
    output
        .into_inner()
        .map_err(IntoInnerError::into_error)
        .and_then(fs::File::sync_data)
        .with_context(refusal)?;
    if let Ok(old) = path.metadata() {
        ensure!(!old.permissions().readonly(), "{}: it is read-only", refusal());
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    draft
        .persist(path)
        .map(drop)
        .map_err(|failure| failure.error)
        .with_context(refusal)
}

/// The bytes of a file of at most so many MiB.
pub fn read(path: &Path, most_mib: u64) -> Result<Vec<u8>> {
    read_from(
        fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
        path,
        most_mib,
    )
}

/// The same for a file that is open already.
pub fn read_from(file: impl Read, path: &Path, most_mib: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = file.take((most_mib << 20) + 1).read_to_end(&mut bytes);
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        length as u64 <= most_mib << 20,
        "{} is larger than {most_mib} MiB",
        path.display()
    );
    Ok(bytes)
}

/// The first of `game-2.sgf`, `game-3.sgf` and so on beside `game.sgf` that does not exist.
#[cfg(feature = "tools")]
pub fn unused_sibling(path: &Path) -> std::path::PathBuf {
    let mut number = 2u64;
    loop {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let sibling = path
            .with_file_name(name)
            .with_added_extension(path.extension().unwrap_or_default());
        if !sibling.exists() {
            return sibling;
        }
        number += 1;
    }
}

/// The text of a file of up to 16 MiB, in UTF-8 unless it has another byte-order mark.
#[cfg(feature = "tools")]
pub fn read_text(path: &Path) -> Result<String> {
    Ok(with_line_feeds(&encoding_rs::UTF_8.decode(&read(path, 16)?).0))
}
