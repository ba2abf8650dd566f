//! The analysis database, in the format of Rapfi and Yixin-Board: positions up to symmetry, with
//! verdicts, comments and board texts.

mod consult;
mod entry;
mod file;
mod key;
mod store;
mod trees;
mod upkeep;

#[cfg(feature = "tools")]
pub(crate) use file::is_compressed;
pub(crate) use key::Placement;
pub(crate) use store::Database;
pub(crate) use upkeep::Filter;

#[cfg(all(test, feature = "tools"))]
mod tests;
