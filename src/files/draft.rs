//! The file that is written beside another, and then takes its place.

use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Write};
use std::path::Path;

/// Gives a `draft` the permissions of its `target`, and its contents as far as the disk.
pub(super) fn fill_draft(
    draft: &File,
    target: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if let Ok(old) = target.metadata() {
        // Some file systems have no permissions.
        let _ = draft.set_permissions(old.permissions());
    }
    let mut output = BufWriter::with_capacity(1 << 16, draft);
    fill(&mut output)?;
    output.into_inner().map_err(IntoInnerError::into_error)?.sync_data()
}
