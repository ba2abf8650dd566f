//! The option `--weights`, which all three programs have.

pub use crate::files::load_weights as load;
