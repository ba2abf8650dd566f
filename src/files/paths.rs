//! Which file a path leads to, and finding a free name.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// The longest chain of links that is followed.
const MOST_LINKS: usize = 40;
/// The longest name that leaves room for the extension of a companion.
const LONGEST_NAME: usize = 240;

/// The absolute path of the file behind any links, whether it exists yet or not.
#[must_use]
pub fn real_path(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or(path.into());
    for _ in 0..MOST_LINKS {
        let Ok(next) = path.read_link() else { break };
        path.pop();
        path.push(next);
    }
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

/// Whether two paths lead to one file, however they are spelt and through any links.
#[must_use]
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    real_path(a) == real_path(b)
}

/// Whether `path` still leads to this open file.
pub(super) fn is_at(file: &File, path: &Path) -> bool {
    let own = file.try_clone().and_then(Handle::from_file);
    match (own, Handle::from_path(path)) {
        (Ok(own), Ok(named)) => own == named,
        (_, Err(error)) if error.kind() == ErrorKind::NotFound => false,
        // The drive cannot tell one file from another.
        _ => path.exists(),
    }
}

/// The path of a file that goes with the real one at `path`, such as `game.sgf.lock`.
pub(super) fn companion(path: &Path, extension: &str) -> PathBuf {
    let mut path = real_path(path);
    if let Some(name) = path.file_name().filter(|name| name.len() > LONGEST_NAME) {
        let name = name.to_string_lossy().into_owned();
        path.set_file_name(&name[..name.floor_char_boundary(LONGEST_NAME)]);
    }
    path.with_added_extension(extension)
}

/// The first of `game-2.sgf`, `game-3.sgf` and so on beside `game.sgf` that does not exist.
#[must_use]
pub fn unused_sibling(path: &Path) -> PathBuf {
    let mut number = 2u64;
    loop {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let sibling = path
            .with_file_name(name)
            .with_added_extension(path.extension().unwrap_or_default());
        if sibling.symlink_metadata().is_err() {
            return sibling;
        }
        number += 1;
    }
}
