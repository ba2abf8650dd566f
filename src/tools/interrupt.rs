//! Ctrl-C and other requests to end.

#[allow(unused_imports)]
pub use crate::files::interrupt::{Interrupted, watch};
