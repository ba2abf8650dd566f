//! The transposition table, shared between threads without locks.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Depth, Score};
use crate::cache::{LARGE_PAGE, prefer_large_pages, prefetch};
use crate::rules::Point;
use crate::threats::Key;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

/// What a search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub best: Option<Point>,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    /// The evaluation without a search.
    pub value: Score,
}

impl Entry {
    pub const DEEPEST: Depth = (1 << 13) - 1;
    /// A point that is on no board.
    const NO_MOVE: usize = 1023;

    /// Whether the score is a proof, which holds at any depth.
    pub fn is_proof(&self) -> bool {
        self.score.is_win() && self.bound != Bound::Upper || self.score.is_loss() && self.bound != Bound::Lower
    }

    /// Whether the true score is known to lie outside the window, or is known exactly.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Upper => self.score <= alpha,
            Bound::Lower => self.score >= beta,
            Bound::Exact => true,
        }
    }

    /// From the lowest bit: score 16, value 16, depth 13, move 10, bound 2, age 7.
    fn pack(self, age: u8) -> u64 {
        u64::from(self.score.to_bits() as u16)
            | u64::from(self.value.to_bits() as u16) << 16
            | (self.depth.clamp(0, Self::DEEPEST) as u64) << 32
            | (self.best.map_or(Self::NO_MOVE, Point::index) as u64) << 45
            | (self.bound as u64) << 55
            | u64::from(age) << 57
    }

    fn unpack(bits: u64) -> Self {
        let best = (bits >> 45) as usize & Self::NO_MOVE;
        Self {
            score: Score::from_bits(bits as i16),
            value: Score::from_bits((bits >> 16) as i16),
            depth: (bits >> 32) as Depth & Self::DEEPEST,
            best: (best != Self::NO_MOVE).then(|| Point::from_index(best)),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][(bits >> 55) as usize & 3],
        }
    }
}

/// An entry's bits, and their exclusive or with the whole key. A slot that two threads wrote at
/// once matches no key, and a chance match is too rare to make a false proof.
type Slot = [AtomicU64; 2];
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = 8 * BUCKET_WORDS;

pub(crate) struct Table {
    words: Box<[AtomicU64]>,
    /// The first word that starts a large page, or in a small table a cache line.
    first: usize,
    buckets: usize,
    age: u8,
}

impl Table {
    /// A table of about this size, or a smaller one if the system refuses the memory.
    ///
    /// It costs nothing until it is used: the system supplies zeroed pages as they are touched.
    pub fn new(bytes: usize) -> Self {
        let mut buckets = (bytes / BUCKET_BYTES).max(1);
        while buckets > 1 && Vec::<u8>::new().try_reserve_exact(buckets * BUCKET_BYTES).is_err() {
            buckets /= 2;
        }
        let alignment = if buckets * BUCKET_BYTES < LARGE_PAGE { BUCKET_BYTES } else { LARGE_PAGE };
        let zeroed = Box::<[AtomicU64]>::new_zeroed_slice(buckets * BUCKET_WORDS + alignment / 8);
        #[expect(unsafe_code)]
        // SAFETY: zero bytes are a valid `AtomicU64`.
        let words = unsafe { zeroed.assume_init() };
        let first = words.as_ptr().addr().wrapping_neg() % alignment / 8;
        Self { words, first, buckets, age: 0 }
    }

    /// Makes the table faster, at the price that its first few hundred uses touch all of it.
    pub fn prefer_large_pages(&self) {
        prefer_large_pages(&self.words[self.first..][..self.buckets * BUCKET_WORDS]);
    }

    /// Marks what is stored as older than what comes next, and so as first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 128;
    }

    fn bucket(&self, key: Key) -> &[Slot] {
        let index = ((u128::from(key.0) * self.buckets as u128) >> 64) as usize;
        self.words[self.first + index * BUCKET_WORDS..][..BUCKET_WORDS].as_chunks().0
    }

    /// Starts to load the bucket of `key` into the cache.
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.bucket(key)[0]);
    }

    /// The entry for a position `ply` moves from the root.
    pub(super) fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).iter().find_map(|[bits, check]| {
            let bits = bits.load(Relaxed);
            (bits ^ check.load(Relaxed) == key.0).then(|| Entry::unpack(bits))
        })?;
        Some(Entry { score: entry.score.counted_from(-(ply as i32)), ..entry })
    }

    pub(super) fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        entry.score = entry.score.counted_from(ply as i32);
        let bucket = self.bucket(key);
        let (mut victim, mut least) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let bits = slot[0].load(Relaxed);
            let old = Entry::unpack(bits);
            let searches_ago = i32::from(self.age.wrapping_sub((bits >> 57) as u8) % 128);
            if bits ^ slot[1].load(Relaxed) == key.0 {
                let is_much_deeper = searches_ago == 0 && old.depth > entry.depth + 300 && entry.bound != Bound::Exact;
                if !entry.is_proof() && (old.is_proof() || is_much_deeper) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if bits == 0 { i32::MIN } else { old.depth - 300 * searches_ago };
            if worth < least {
                (victim, least) = (slot, worth);
            }
        }
        let bits = entry.pack(self.age);
        victim[0].store(bits, Relaxed);
        victim[1].store(bits ^ key.0, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_keeps_its_distance_and_outlasts_an_estimate() {
        let (table, key) = (Table::new(1024), Key(77));
        let value = Score::estimate(-12);
        let proof = Entry { best: "y25".parse().ok(), score: Score::win_in(9), bound: Bound::Lower, depth: 230, value };
        table.store(key, 4, proof);
        table.store(key, 4, Entry { score: value, depth: 900, ..proof });
        assert_eq!(table.probe(key, 2), Some(Entry { score: Score::win_in(7), ..proof }));
        assert_eq!(table.probe(Key(78), 2), None);
    }
}
