//! The proof cache: what has won before with the same stones of the attacker's.
//!
//! Most positions of a large proof differ only in stones that the defender has wasted, so the same few wins
//! serve again and again. Simulation (Kawano, 1996) plays a cached win through by the rules, which takes a small
//! part of the time of a search. Nothing here is believed: it only says what to try.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::line::Line;
use crate::engine::solver::Leaf;
use crate::engine::threats::{Key, PointSet};
use crate::rules::{Color, Point, Symmetry};

/// The most entries for one set of stones. The oldest make way.
const MOST_ALIKE: usize = 400;

/// A position, and how the attacker went on in it.
pub(super) struct CacheEntry {
    defenders: PointSet,
    pub answer: Answer,
}

pub(super) enum Answer {
    Leaf(Box<Leaf>),
    /// A move that a search has found to win, or nearly.
    Attack(Point),
}

/// An entry, and the symmetry that takes the points of the probed line to its own.
pub(super) struct Hit {
    pub symmetry: Symmetry,
    pub entry: Arc<CacheEntry>,
}

/// Wins and attacks, by the attacker's stones. All threads share it, and when it is full the older generation goes.
pub(super) struct ProofCache {
    generations: Mutex<Generations>,
    most_bytes: usize,
}

#[derive(Default)]
struct Generations {
    recent: HashMap<u64, Vec<Arc<CacheEntry>>>,
    stale: HashMap<u64, Vec<Arc<CacheEntry>>>,
    /// The bytes of the recent entries.
    bytes: usize,
}

impl ProofCache {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            generations: Mutex::default(),
            most_bytes: most_bytes as usize,
        }
    }

    /// Keeps an `answer` whose points are those of the line, turned by `symmetry`.
    pub fn store(&self, line: &Line, attacker: Color, symmetry: Symmetry, answer: Answer) {
        let turned = |color| line.stones(color).map(move |point| symmetry.apply(line.size, point));
        let entry = CacheEntry {
            defenders: turned(!attacker).collect(),
            answer,
        };
        let mut generations = self.generations();
        if generations.bytes > self.most_bytes / 2 {
            generations.stale = std::mem::take(&mut generations.recent);
            generations.bytes = 0;
        }
        let key = turned(attacker).map(code).fold(0, |all, one| all ^ one);
        generations.refresh(key);
        generations.bytes += entry.bytes();
        let alike = generations.recent.entry(key).or_default();
        alike.push(Arc::new(entry));
        if alike.len() > MOST_ALIKE {
            generations.bytes -= alike.remove(0).bytes();
        }
    }

    /// The entries that have the attacker's stones of this line, or all but one: that may have blocked a four.
    pub fn probe(&self, line: &Line, attacker: Color) -> Vec<Hit> {
        let mut hits = Vec::new();
        let mut generations = self.generations();
        for symmetry in Symmetry::all() {
            let codes = || {
                line.stones(attacker)
                    .map(|point| code(symmetry.apply(line.size, point)))
            };
            let all = codes().fold(0, |all, one| all ^ one);
            for key in codes().map(|one| all ^ one).chain([all]) {
                generations.refresh(key);
                for entry in generations.recent.get(&key).into_iter().flatten().cloned() {
                    hits.push(Hit { symmetry, entry });
                }
            }
        }
        hits
    }

    fn generations(&self) -> MutexGuard<'_, Generations> {
        self.generations.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Generations {
    /// Moves the entries of a key into the recent generation.
    fn refresh(&mut self, key: u64) {
        if let Some(alike) = self.stale.remove(&key) {
            self.bytes += alike.iter().map(|entry| entry.bytes()).sum::<usize>();
            self.recent.insert(key, alike);
        }
    }
}

impl CacheEntry {
    fn bytes(&self) -> usize {
        /// An attack with its lists, and a place in the map.
        const ATTACK_BYTES: usize = 170;
        const ENTRY_BYTES: usize = 300;
        match &self.answer {
            Answer::Leaf(leaf) => ENTRY_BYTES + size_of::<Leaf>() + ATTACK_BYTES * leaf.attacks.len(),
            Answer::Attack(_) => ENTRY_BYTES,
        }
    }
}

impl Hit {
    /// The entry's move, in the orientation of the line.
    pub fn first_move(&self, line: &Line) -> Point {
        let point = match &self.entry.answer {
            Answer::Leaf(leaf) => leaf.point,
            Answer::Attack(point) => *point,
        };
        self.symmetry.inverse().apply(line.size, point)
    }

    /// The defender's stones of a line that the entry lacks, in the entry's orientation.
    pub fn intruders(&self, line: &Line, attacker: Color) -> impl Iterator<Item = Point> {
        let stones = line.stones(!attacker);
        let turned = stones.map(|point| self.symmetry.apply(line.size, point));
        turned.filter(|&point| !self.entry.defenders.contains(point))
    }
}

/// A stone's part of the key of a set of stones.
fn code(point: Point) -> u64 {
    Key(0).after(point, Color::Black).0
}
