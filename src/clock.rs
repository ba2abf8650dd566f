//! The time and entropy of each target.
