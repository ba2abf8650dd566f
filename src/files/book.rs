//! Reading a file of any format as a book.

use std::path::Path;

use super::database::DatabaseFile;
use super::error::{FileError, FileErrorKind};
use super::formats::is_database;
use super::games::Games;
use crate::records::{ReadOptions, Warning};
use crate::workbench::book::Book;

/// All the lines of a file, and what had to be assumed to read them. The file is neither locked nor kept open.
///
/// # Errors
/// If it cannot be read whole, or is too large.
pub fn open_book(path: &Path, options: ReadOptions) -> Result<(Book, Vec<Warning>), FileError> {
    let too_large = |error| FileError::new(path, FileErrorKind::Book(error));
    let mut book = Book::default();
    let mut warnings = Vec::new();
    if path.is_file() && is_database(path) {
        let file = DatabaseFile::open(path, &options);
        let file = file.map_err(|error| FileError::new(path, FileErrorKind::DatabaseFile(error)))?;
        let database = file.into_database();
        if options.rule.is_none_or(|rule| database.rules().contains(&rule)) {
            book.add_database(&database, options.rule).map_err(too_large)?;
            return Ok((book, warnings));
        }
    }
    // Under a rule that it has nothing of, a database too is read as trees, which leaves its verdicts out.
    for tree in Games::open(path, options)? {
        let tree = tree?;
        let assumed = tree.rule.is_none().then(|| Warning::RuleAssumed(tree.played_rule()));
        for warning in tree.warnings().iter().chain(&assumed) {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        book.add_tree(&tree).map_err(too_large)?;
    }
    Ok((book, warnings))
}
