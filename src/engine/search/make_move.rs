//! The hottest step of the search, compiled for the processor at hand.

use crate::engine::eval::Kernels;
use crate::engine::threats::Position;
use crate::rules::Point;

/// [`Position::play`], with the instructions of these kernels.
pub(super) fn play(kernels: impl Kernels, position: &mut Position, point: Point) {
    kernels.run(
        #[inline(always)]
        || position.play(point),
    );
}
