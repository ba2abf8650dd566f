//! Walking and editing a tree.
