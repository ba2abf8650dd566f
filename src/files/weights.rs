//! The network that a program is told to use.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::{FileError, FileErrorKind};
use crate::Weights;

/// More than any network takes. It bounds what is read of a file that is something else.
const LARGEST: u64 = 16 << 20;

/// The weights in a file, the hand-set scores for the path `none`, or without a path the built-in network.
///
/// # Errors
/// If the file cannot be read, or holds no network.
pub fn load_weights(path: Option<&Path>) -> Result<Weights, FileError> {
    let Some(path) = path else {
        return Ok(Weights::default());
    };
    if path == Path::new("none") {
        return Ok(Weights::hand_set());
    }
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    read.map_err(|error| FileError::new(path, FileErrorKind::UnreadableWeights(error)))?;
    Weights::from_bytes(&bytes).map_err(|error| FileError::new(path, FileErrorKind::Weights(error)))
}
