//! The transposition table (TT), shared between threads without locks.

use std::sync::atomic::Ordering::Relaxed;

use super::Score;
use super::buckets::{Bucket, Buckets};
use super::depth::{Depth, PLY};
use crate::engine::eval::Risk;
use crate::engine::threats::Key;
use crate::rules::Point;
use crate::support::prefetch::prefetch;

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
    pub risk: Risk,
}

impl Entry {
    pub const DEEPEST: Depth = (1 << 13) - 1;
    /// A point that is on no board.
    const NO_MOVE: usize = 1023;

    /// An entry that only keeps the evaluation. That is a lower bound, until a VCF has been looked for.
    pub fn unsearched(value: Score, risk: Risk) -> Self {
        Self {
            best: None,
            score: value,
            bound: Bound::Lower,
            depth: 0,
            value,
            risk,
        }
    }

    /// An entry for a `score` with which `point` wins.
    pub fn win(point: Point, score: Score, depth: Depth) -> Self {
        Self {
            best: Some(point),
            score,
            bound: Bound::Lower,
            depth,
            value: Score::BEST_ESTIMATE,
            risk: Risk::default(),
        }
    }

    /// Whether it knows more than the evaluation.
    pub fn is_searched(&self) -> bool {
        self.depth > 0 || self.score != self.value
    }

    /// Whether nobody has looked for a VCF yet.
    pub fn awaits_vcf(&self) -> bool {
        !self.is_searched() && self.bound == Bound::Lower
    }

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

    /// Its score, if that is a better guess than the static `value`: a search knows more, in the
    /// direction of its bound.
    pub fn improves_on(&self, value: Score) -> Option<Score> {
        (self.is_searched() && self.settles(value, value) && (self.is_proof() || !self.score.is_forced()))
            .then_some(self.score)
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

    /// A slot's second word is the exclusive or of these bits, its first word and its key. They lie where the
    /// key chooses the bucket, and so says little more.
    fn pack_risk(self) -> u64 {
        let byte = |side: i32| u64::from((side / Risk::STEP) as u8);
        (byte(self.risk.downside) | byte(self.risk.upside) << 8) << CHECKED_BITS
    }

    fn unpack(bits: u64, risk: u64) -> Self {
        let side = |shift: u32| i32::from((risk >> (CHECKED_BITS + shift)) as i8) * Risk::STEP;
        let best = (bits >> 45) as usize & Self::NO_MOVE;
        Self {
            score: Score::from_bits(bits as i16),
            value: Score::from_bits((bits >> 16) as i16),
            depth: (bits >> 32) as Depth & Self::DEEPEST,
            best: (best != Self::NO_MOVE).then(|| Point::from_index(best)),
            bound: [Bound::Upper, Bound::Upper, Bound::Lower, Bound::Exact][(bits >> 55) as usize & 3],
            risk: Risk {
                downside: side(0),
                upside: side(8),
            },
        }
    }
}

/// How many of a key's lowest bits tell the positions of one bucket apart.
const CHECKED_BITS: u32 = 48;

/// The bits of the risk, if the two words of a slot are whole and belong to `key`.
fn risk_bits([bits, check]: [u64; 2], key: Key) -> Option<u64> {
    Some(bits ^ check ^ key.0).filter(|rest| rest.trailing_zeros() >= CHECKED_BITS)
}

/// The size of the table when memory is all but gone.
const LAST_RESORT: usize = 64 << 10;
/// How much more depth an entry needs to outweigh one from the next search, or a newer result
/// for its own position.
const DEPTH_OF_AN_AGE: Depth = 3 * PLY;
/// Ages have seven bits, and wrap around.
const AGES: u8 = 128;

pub(crate) struct TranspositionTable {
    buckets: Buckets,
    age: u8,
}

impl TranspositionTable {
    /// A table of about this size, or a smaller one if the system could not also grant `spare`
    /// bytes for the rest of the search.
    pub fn new(bytes: usize, spare: usize) -> Self {
        let halvings = (0..usize::BITS).map(|halvings| bytes >> halvings);
        let fitting = halvings
            .take_while(|&bytes| bytes > 0)
            .find_map(|bytes| Buckets::new(bytes, spare));
        let buckets = fitting.or_else(|| Buckets::new(bytes.min(LAST_RESORT), 0));
        Self {
            buckets: buckets.expect("the system grants a few pages"),
            age: 0,
        }
    }

    /// Forgets every entry, and keeps the memory.
    pub fn clear(&mut self) {
        for word in self.buckets.as_slice().as_flattened().as_flattened() {
            word.store(0, Relaxed);
        }
        self.age = 0;
    }

    /// Makes the table faster, at the price that its first few hundred uses touch all of it.
    ///
    /// Linux answers the first read of a small page with a shared page of zeros, and stops every
    /// thread to replace it at the first write. That costs two threads a fifth of their speed.
    pub fn prefer_large_pages(&self) {
        #[cfg(target_os = "linux")]
        self.buckets.prefer_large_pages();
        let _ = self;
    }

    /// Marks what is stored as older than what comes next, and so as first to be replaced.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, key: Key) -> &Bucket {
        let buckets = self.buckets.as_slice();
        &buckets[((u128::from(key.0) * buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to load the bucket of `key` into the cache.
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(&self.bucket(key)[0]);
    }

    /// The entry for a position `ply` moves from the root.
    pub(super) fn probe(&self, key: Key, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).iter().find_map(|[bits, check]| {
            let bits = bits.load(Relaxed);
            risk_bits([bits, check.load(Relaxed)], key).map(|risk| Entry::unpack(bits, risk))
        })?;
        Some(Entry {
            score: entry.score.counted_from(-(ply as i32)),
            ..entry
        })
    }

    pub(super) fn store(&self, key: Key, ply: usize, mut entry: Entry) {
        entry.score = entry.score.counted_from(ply as i32);
        let bucket = self.bucket(key);
        let mut victim = &bucket[0];
        let mut least = i32::MAX;
        for slot in bucket {
            let bits = slot[0].load(Relaxed);
            let old = Entry::unpack(bits, 0);
            let searches_ago = i32::from(self.age.wrapping_sub((bits >> 57) as u8) % AGES);
            if risk_bits([bits, slot[1].load(Relaxed)], key).is_some() {
                let is_much_deeper =
                    searches_ago == 0 && old.depth > entry.depth + DEPTH_OF_AN_AGE && entry.bound != Bound::Exact;
                if !entry.is_proof() && (old.is_proof() || is_much_deeper) {
                    return;
                }
                entry.best = entry.best.or(old.best);
                victim = slot;
                break;
            }
            let worth = if bits == 0 {
                i32::MIN
            } else {
                old.depth - DEPTH_OF_AN_AGE * searches_ago
            };
            if worth < least {
                victim = slot;
                least = worth;
            }
        }
        let bits = entry.pack(self.age);
        victim[0].store(bits, Relaxed);
        victim[1].store(bits ^ key.0 ^ entry.pack_risk(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::super::buckets::BUCKET_BYTES;
    use super::*;

    #[test]
    fn a_proof_keeps_its_distance_and_outlasts_an_estimate() {
        let (table, key) = (TranspositionTable::new(1024, 0), Key(77));
        let value = Score::estimate(-12);
        let proof = Entry {
            best: "y25".parse().ok(),
            score: Score::win_in(9),
            bound: Bound::Lower,
            depth: 230,
            value,
            risk: Risk {
                downside: -Risk::GREATEST,
                upside: 7 * Risk::STEP,
            },
        };
        table.store(key, 4, proof);
        table.store(
            key,
            4,
            Entry {
                score: value,
                depth: 900,
                ..proof
            },
        );
        assert_eq!(
            table.probe(key, 2),
            Some(Entry {
                score: Score::win_in(7),
                ..proof
            })
        );
        assert_eq!(table.probe(Key(78), 2), None);
    }

    fn estimate(score: i32, bound: Bound, depth: Depth) -> Entry {
        Entry {
            best: None,
            score: Score::estimate(score),
            bound,
            depth,
            value: Score::DRAW,
            risk: Risk::default(),
        }
    }

    #[test]
    fn a_bound_settles_only_the_windows_on_its_own_side() {
        let settled = |bound| {
            let windows = [(-20, 10), (0, 20), (10, 30)].map(|(a, b)| (Score::estimate(a), Score::estimate(b)));
            windows.map(|(alpha, beta)| estimate(10, bound, 0).settles(alpha, beta))
        };
        assert_eq!(settled(Bound::Lower), [true, false, false]);
        assert_eq!(settled(Bound::Upper), [false, false, true]);
        assert_eq!(settled(Bound::Exact), [true; 3]);
    }

    #[test]
    fn a_mate_score_is_a_proof_only_with_the_right_bound() {
        let proofs = |score| {
            [Bound::Upper, Bound::Lower, Bound::Exact].map(|bound| {
                Entry {
                    score,
                    ..estimate(0, bound, 0)
                }
                .is_proof()
            })
        };
        assert_eq!(proofs(Score::win_in(5)), [false, true, true]);
        assert_eq!(proofs(Score::loss_in(6)), [true, false, true]);
        assert_eq!(proofs(Score::BEST_ESTIMATE), [false; 3]);

        let table = TranspositionTable::new(1024, 0);
        table.store(
            Key(5),
            7,
            Entry {
                score: Score::loss_in(11),
                ..estimate(0, Bound::Upper, 0)
            },
        );
        assert_eq!(table.probe(Key(5), 1).unwrap().score, Score::loss_in(5));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_or_a_stale_one() {
        let mut table = TranspositionTable::new(BUCKET_BYTES, 0);
        let kept = |table: &TranspositionTable| {
            (1..=6)
                .filter(|&key| table.probe(Key(key), 0).is_some())
                .collect::<Vec<_>>()
        };
        for (key, plies) in (1..).zip([5, 2, 6, 7, 3]) {
            table.store(Key(key), 0, estimate(0, Bound::Exact, plies * PLY));
        }
        assert_eq!(kept(&table), [1, 3, 4, 5]);
        table.grow_older();
        table.store(Key(5), 0, estimate(0, Bound::Exact, 3 * PLY));
        table.store(Key(6), 0, estimate(0, Bound::Exact, PLY));
        assert_eq!(kept(&table), [3, 4, 5, 6]);
    }
}
