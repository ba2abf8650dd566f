//! The opening rules.
