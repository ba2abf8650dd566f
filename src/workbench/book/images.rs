//! Hashing a position in each of its orientations.

use crate::rules::{Color, Game, Point, Size, Symmetry};

/// The Zobrist hashes of a position's mirror images, with its rule, its board and its side to move.
#[derive(Clone, Copy)]
pub(super) struct Images {
    size: Size,
    mover: Color,
    /// In the order of [`Symmetry::of`].
    hashes: [u64; 8],
}

/// The output function of `SplitMix64`.
fn mix(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const WHITE_TO_MOVE: u64 = 0x5851_f42d_4c95_7f2d;

impl Images {
    pub fn of(game: &Game) -> Self {
        let (size, mover) = (game.size(), game.mover());
        let terms = u64::from(game.rule().code()) << 32 | (size.width() as u64) << 24 | (size.height() as u64) << 16;
        let mut images = Self {
            size,
            mover,
            hashes: [mix(terms) ^ [0, WHITE_TO_MOVE][mover]; 8],
        };
        for &point in game.stones() {
            if let Some(color) = game.stone(point) {
                images.toggle(point, color);
            }
        }
        images
    }

    /// After a move on the empty `point`.
    pub fn after(self, point: Point) -> Self {
        let mut next = self.passed();
        next.toggle(point, self.mover);
        next
    }

    /// Before the last move, if that was on `point`.
    pub fn before(self, point: Point) -> Self {
        let mut earlier = self.passed();
        earlier.toggle(point, !self.mover);
        earlier
    }

    /// What all its mirror images share.
    pub fn key(&self) -> u64 {
        let hashes = Symmetry::of(self.size).zip(self.hashes);
        hashes.map(|(_, hash)| hash).min().unwrap_or_default()
    }

    /// The hash of its own orientation.
    pub fn picture(&self) -> u64 {
        self.hashes[0]
    }

    /// A symmetry that turns it into that `picture` of itself: the identity if that does.
    pub fn symmetry_to(&self, picture: u64) -> Symmetry {
        let found = Symmetry::of(self.size)
            .zip(self.hashes)
            .find(|image| image.1 == picture);
        found.map_or(Symmetry::IDENTITY, |image| image.0)
    }

    fn passed(self) -> Self {
        Self {
            mover: !self.mover,
            hashes: self.hashes.map(|hash| hash ^ WHITE_TO_MOVE),
            ..self
        }
    }

    fn toggle(&mut self, point: Point, color: Color) {
        for (symmetry, hash) in Symmetry::of(self.size).zip(&mut self.hashes) {
            *hash ^= mix(2 * symmetry.apply(self.size, point).index() as u64 + color as u64);
        }
    }
}
