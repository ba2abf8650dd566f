//! Files: reading text as editors save it, and writing so that nothing is seen half written.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use encoding_rs::Encoding;

/// Gives the file at `path` these contents, or leaves it as it was.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        // A draft is made like any other file, so that it does not end up private to its owner.
        let folder = path.parent().unwrap_or(path);
        let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
        draft.write_all(contents)?;
        draft.as_file().sync_data()?;
        draft.persist(path).map(drop).map_err(|refusal| refusal.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The first of `game-2.sgf`, `game-3.sgf` and so on beside `game.sgf` that does not exist.
pub fn unused_sibling(path: &Path) -> PathBuf {
    let mut number = 2u64;
    loop {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let sibling = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        if !sibling.exists() {
            return sibling;
        }
        number += 1;
    }
}

/// The bytes of a text file, with line feeds for line ends and without a byte-order mark. UTF-16
/// becomes UTF-8; any other encoding is left as it is.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    const LARGEST_MIB: u64 = 16;
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= LARGEST_MIB << 20, "{} is larger than {LARGEST_MIB} MiB", path.display());
    let mut text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    };
    if text.contains(&b'\n') {
        text.retain(|&byte| byte != b'\r');
    }
    Ok(text.into_iter().map(|byte| if byte == b'\r' { b'\n' } else { byte }).collect())
}
