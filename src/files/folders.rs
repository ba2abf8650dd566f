//! Finding the records in folders.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::error::{FileError, FileErrorKind};
use super::paths::real_path;
use crate::records::Format;

/// The files among `paths`, and the records in its folders and theirs, each once and in the order of
/// their names. In a folder, a record is a file that is not hidden and ends as one of our formats
/// does, with or without `.gz`. A folder that cannot be read is an error in its place.
#[must_use]
pub fn records_in(paths: &[PathBuf]) -> Vec<Result<PathBuf, FileError>> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let as_place = |path: &PathBuf| Place::behind_links(path.clone());
    let mut waiting: Vec<_> = paths.iter().rev().map(as_place).collect();
    while let Some(place) = waiting.pop() {
        if !seen.insert(place.real.clone()) {
            continue;
        }
        if !place.is_folder {
            found.push(Ok(place.path));
            continue;
        }
        match place.contents() {
            Ok(contents) => waiting.extend(contents.into_iter().rev()),
            Err(error) => found.push(Err(FileError::new(&place.path, FileErrorKind::Read(error)))),
        }
    }
    found
}

struct Place {
    path: PathBuf,
    real: PathBuf,
    is_folder: bool,
}

impl Place {
    fn behind_links(path: PathBuf) -> Self {
        Self {
            real: real_path(&path),
            is_folder: path.is_dir(),
            path,
        }
    }

    /// A folder's records and folders.
    fn contents(&self) -> io::Result<Vec<Self>> {
        let mut contents = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry.file_name();
            let kind = entry.file_type()?;
            let place = if kind.is_symlink() {
                Self::behind_links(entry.path())
            } else {
                Self {
                    path: entry.path(),
                    real: self.real.join(&name),
                    is_folder: kind.is_dir(),
                }
            };
            let is_hidden = name.as_encoded_bytes().starts_with(b".");
            let is_a_record = (kind.is_file() || kind.is_symlink()) && is_named_as_a_record(&place.path);
            if !is_hidden && (place.is_folder || is_a_record) {
                contents.push(place);
            }
        }
        contents.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        Ok(contents)
    }
}

fn is_named_as_a_record(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    Format::of_name(name.trim_end_matches(".gz")).is_some()
}
