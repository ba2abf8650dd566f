//! Files: reading text as editors save it, and writing so that nothing is seen half written.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Gives the file at `path` these contents, or leaves it as it was.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(format!(".{}.part", std::process::id()));
    let write = || {
        let mut file = fs::File::create(&draft)?;
        file.write_all(contents)?;
        file.sync_data()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft))).with_context(|| format!("cannot write {}", path.display()))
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
    let wide = |text: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&text.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into_bytes()
    };
    let mut text = match bytes.as_slice() {
        [0xff, 0xfe, text @ ..] => wide(text, u16::from_le_bytes),
        [0xfe, 0xff, text @ ..] => wide(text, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => text.to_vec(),
    };
    if text.contains(&b'\n') {
        text.retain(|&byte| byte != b'\r');
    }
    Ok(text.into_iter().map(|byte| if byte == b'\r' { b'\n' } else { byte }).collect())
}
