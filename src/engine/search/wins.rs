//! The wins that have been proved, kept so that a claimed win can be played out at any limits.
//!
//! The transposition table may lose part of a proof, or replace it by a longer one. This table takes
//! nothing but wins, and keeps the shortest for each position. A claim rests on recorded wins and on
//! those that need no search, so after any reply the next root has one that is two plies nearer.

use super::Score;
use super::depth::PLY;
use super::tt::{Entry, TranspositionTable};
use crate::engine::threats::Key;
use crate::rules::Point;

/// Room for 131,072 wins.
const BYTES: usize = 2 << 20;

/// When it is full, the old and the short go first, since the short are soon found again.
pub(crate) struct WinTable(TranspositionTable);

impl Default for WinTable {
    fn default() -> Self {
        Self(TranspositionTable::new(BYTES, 0))
    }
}

impl WinTable {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn grow_older(&mut self) {
        self.0.grow_older();
    }

    pub fn winning_move(&self, key: Key) -> Option<Point> {
        self.probe(key, 0).map(|(point, _)| point)
    }

    /// The mover's winning move and its score, for a position `ply` moves from the root.
    pub(super) fn probe(&self, key: Key, ply: usize) -> Option<(Point, Score)> {
        let entry = self.0.probe(key, ply)?;
        Some((entry.best?, entry.score))
    }

    /// Notes that `point` wins with at least this `score`.
    #[cold]
    pub(super) fn record(&self, key: Key, ply: usize, point: Point, score: Score) {
        debug_assert!(score.is_win());
        let shorter = self.probe(key, ply).filter(|&(_, known)| known > score);
        let (point, score) = shorter.unwrap_or((point, score));
        let distance = Score::win_in(ply).above(score);
        self.0.store(key, ply, Entry::win(point, score, distance * PLY));
    }
}

/// What a search remembers.
#[derive(Clone, Copy)]
pub(crate) struct Tables<'a> {
    pub tt: &'a TranspositionTable,
    pub wins: &'a WinTable,
}
