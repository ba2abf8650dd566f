//! Growing a database of openings, and proving them.
