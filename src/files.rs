//! Writing a file so that it is never seen half written.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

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
