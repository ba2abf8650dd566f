//! Depth, which extensions and reductions change by fractions of a ply.

/// A depth in hundredths of a ply.
pub(super) type Depth = i32;
pub(super) const PLY: Depth = 100;
