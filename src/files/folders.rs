//! Finding the records in folders.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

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
    for path in paths {
        if path.is_dir() {
            walk(path, &mut seen, &mut found);
        } else if seen.insert(real_path(path)) {
            found.push(Ok(path.clone()));
        }
    }
    found
}

fn walk(folder: &Path, seen: &mut HashSet<PathBuf>, found: &mut Vec<Result<PathBuf, FileError>>) {
    let is_wanted = |path: &Path, is_folder: bool| {
        let is_hidden = path
            .file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        path == folder || !is_hidden && (is_folder || is_named_as_a_record(path))
    };
    let is_new =
        |entry: &DirEntry| is_wanted(entry.path(), entry.file_type().is_dir()) && seen.insert(real_path(entry.path()));
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(is_new) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => found.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                // A link back to a folder above has no error of the system's, and is passed over.
                if let Some(error) = error.into_io_error()
                    && is_wanted(&path, path.is_dir())
                {
                    found.push(Err(FileError::new(&path, FileErrorKind::Read(error))));
                }
            }
        }
    }
}

fn is_named_as_a_record(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    Format::of_name(name.trim_end_matches(".gz")).is_some()
}
