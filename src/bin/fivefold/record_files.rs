//! The options that say how a record is read and written, and the words that point to them.

use std::path::Path;

use anyhow::{Error, anyhow};

use fivefold::database::DatabaseError;
use fivefold::files::{Destination, FileError, FileErrorKind};
use fivefold::records::{Encoding, ErrorKind, ReadOptions, RecordError, Warning};
use fivefold::{Rule, Size};

/// What the user can say about a record.
#[derive(Clone, clap::Args)]
pub struct RecordOptions {
    /// freestyle, standard, renju, caro or caro-overline [default: that of the file or the opening rule, or freestyle]
    #[arg(long)]
    pub rule: Option<Rule>,
    /// The board, as 15 or 20x9, if the record does not say [default: 15]
    #[arg(long)]
    pub size: Option<Size>,
    /// The encoding of a file that does not declare its own, such as gbk, big5, cp932 or windows-1251 [default: UTF-8]
    #[arg(long)]
    encoding: Option<Encoding>,
}

/// What the user can say about a file that is written.
#[derive(clap::Args)]
pub struct SaveOptions {
    /// The encoding to write [default: a file's own, that of the input if both are .lib or .psq, or else UTF-8]
    #[arg(id = "output_encoding", long = "output-encoding", value_name = "ENCODING")]
    pub encoding: Option<Encoding>,
}

impl RecordOptions {
    #[allow(clippy::field_reassign_with_default, reason = "`ReadOptions` may gain fields")]
    pub fn read_options(&self) -> ReadOptions {
        let mut read_options = ReadOptions::default();
        read_options.rule = self.rule;
        read_options.size = self.size;
        read_options.encoding = self.encoding;
        read_options
    }
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn is_html(path: &Path) -> bool {
    ["html", "htm"].contains(&extension(path).as_str())
}

/// Refuses a name under which no new file can be made, before any time is spent on its contents.
pub fn check_new(path: &Path) -> Result<(), FileError> {
    Destination::new(path).map(drop)
}

/// A warning, with the option that changes what it tells of.
pub fn warning_text(warning: &Warning) -> String {
    let advice = match warning {
        Warning::RuleAssumed(_) => " --rule sets another.",
        Warning::SizeAssumed(_) => " --size sets another.",
        Warning::Undecodable => " --encoding names its encoding, such as gbk.",
        _ => "",
    };
    format!("{warning}{advice}")
}

/// An error, with the option that helps if there is one.
pub fn with_flags(error: Error) -> Error {
    let advice = error.chain().find_map(advice_for);
    match advice {
        Some(advice) => anyhow!("{error:#}: {advice}"),
        None => error,
    }
}

/// The text of an error that does not end the program, with the option that helps if there is one.
pub fn with_advice(error: &FileError) -> String {
    match advice_for(error) {
        Some(advice) => format!("{error}: {advice}"),
        None => error.to_string(),
    }
}

fn advice_for(error: &(dyn std::error::Error + 'static)) -> Option<&'static str> {
    const NAME_IT: &str = "name its encoding with --encoding";
    const CHOOSE_ANOTHER: &str = "choose another with --output-encoding, such as utf-8";
    if let Some(error) = error.downcast_ref::<FileError>() {
        return match error.kind() {
            FileErrorKind::Record(error) | FileErrorKind::Unwritable(error) => advice_for(error),
            FileErrorKind::Database(DatabaseError::UnknownEncoding) => Some(NAME_IT),
            FileErrorKind::Database(DatabaseError::Unencodable { .. }) => Some(CHOOSE_ANOTHER),
            _ => None,
        };
    }
    match error.downcast_ref::<RecordError>()?.kind() {
        ErrorKind::Undecodable => Some(NAME_IT),
        ErrorKind::Unencodable(..) | ErrorKind::UnfitEncoding(..) => Some(CHOOSE_ANOTHER),
        ErrorKind::DifferentRules(..) => Some("choose one with --rule"),
        ErrorKind::DifferentBoards => Some("pick one with --number"),
        _ => None,
    }
}
