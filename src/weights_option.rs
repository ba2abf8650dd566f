//! The option `--weights`, which all three programs have.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::Weights;

/// More than any network takes. It bounds what is read of a file that is something else.
const LARGEST: u64 = 16 << 20;

/// The weights in a file, the hand-set scores for `none`, or without the option the built-in network.
pub fn load(path: Option<&Path>) -> Result<Weights> {
    let read = |path| {
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST).read_to_end(&mut bytes)?;
        anyhow::Ok(Weights::from_bytes(&bytes)?)
    };
    match path {
        None => Ok(Weights::default()),
        Some(path) if path == Path::new("none") => Ok(Weights::hand_set()),
        Some(path) => read(path).with_context(|| format!("cannot use the weights in {}", path.display())),
    }
}
