//! Which file a path leads to, and finding a free name.

use std::path::{Path, PathBuf};

/// The longest chain of links that is followed.
const MOST_LINKS: usize = 40;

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
