//! What has won before with the same stones of the attacker's.
//!
//! Most positions of a large proof differ only in stones that the defender has wasted, so the same few wins
//! serve again and again. Playing one through by the rules takes a small part of the time of a search. Nothing
//! here is believed: it only says what to try.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::line::Line;
use crate::engine::solver::Leaf;
use crate::engine::threats::{Key, PointSet};
use crate::rules::{Color, Point, Symmetry};

/// The most precedents for one set of stones. The oldest make way.
const MOST_ALIKE: usize = 400;

/// A position, and how the attacker went on in it.
pub(super) struct Precedent {
    defenders: PointSet,
    pub answer: Answer,
}

pub(super) enum Answer {
    Leaf(Box<Leaf>),
    /// A move that a search has found to win, or nearly.
    Attack(Point),
}

/// A precedent, and what takes the points of the line in hand to its own.
pub(super) struct Likeness {
    pub symmetry: Symmetry,
    pub precedent: Arc<Precedent>,
}

/// All threads share it. When it is full, the half that has been of no use for the longest is dropped.
pub(super) struct Repertoire {
    shelves: Mutex<Shelves>,
    most_bytes: usize,
}

#[derive(Default)]
struct Shelves {
    recent: HashMap<u64, Vec<Arc<Precedent>>>,
    stale: HashMap<u64, Vec<Arc<Precedent>>>,
    /// Of the recent ones.
    bytes: usize,
}

impl Repertoire {
    pub fn new(most_bytes: u64) -> Self {
        Self {
            shelves: Mutex::default(),
            most_bytes: most_bytes as usize,
        }
    }

    /// Keeps an `answer` whose points are those of the line, turned by `symmetry`.
    pub fn remember(&self, line: &Line, attacker: Color, symmetry: Symmetry, answer: Answer) {
        let turned = |color| line.stones(color).map(move |point| symmetry.apply(line.size, point));
        let precedent = Precedent {
            defenders: turned(!attacker).collect(),
            answer,
        };
        let mut shelves = self.shelves();
        if shelves.bytes > self.most_bytes / 2 {
            shelves.stale = std::mem::take(&mut shelves.recent);
            shelves.bytes = 0;
        }
        let key = turned(attacker).map(code).fold(0, |all, one| all ^ one);
        shelves.refresh(key);
        shelves.bytes += precedent.bytes();
        let alike = shelves.recent.entry(key).or_default();
        alike.push(Arc::new(precedent));
        if alike.len() > MOST_ALIKE {
            shelves.bytes -= alike.remove(0).bytes();
        }
    }

    /// The precedents that have the attacker's stones of this line, or all but one: that may have blocked a four.
    pub fn like(&self, line: &Line, attacker: Color) -> Vec<Likeness> {
        let mut likenesses = Vec::new();
        let mut shelves = self.shelves();
        for symmetry in Symmetry::all() {
            let codes = || {
                line.stones(attacker)
                    .map(|point| code(symmetry.apply(line.size, point)))
            };
            let all = codes().fold(0, |all, one| all ^ one);
            for key in codes().map(|one| all ^ one).chain([all]) {
                shelves.refresh(key);
                for precedent in shelves.recent.get(&key).into_iter().flatten().cloned() {
                    likenesses.push(Likeness { symmetry, precedent });
                }
            }
        }
        likenesses
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.shelves.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shelves {
    fn refresh(&mut self, key: u64) {
        if let Some(alike) = self.stale.remove(&key) {
            self.bytes += alike.iter().map(|precedent| precedent.bytes()).sum::<usize>();
            self.recent.insert(key, alike);
        }
    }
}

impl Precedent {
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

impl Likeness {
    /// The precedent's move, in the orientation of the line.
    pub fn first_move(&self, line: &Line) -> Point {
        let point = match &self.precedent.answer {
            Answer::Leaf(leaf) => leaf.point,
            Answer::Attack(point) => *point,
        };
        self.symmetry.inverse().apply(line.size, point)
    }

    /// The defender's stones of a line that the precedent lacks, in the precedent's orientation.
    pub fn intruders(&self, line: &Line, attacker: Color) -> impl Iterator<Item = Point> {
        let stones = line.stones(!attacker);
        let turned = stones.map(|point| self.symmetry.apply(line.size, point));
        turned.filter(|&point| !self.precedent.defenders.contains(point))
    }
}

fn code(point: Point) -> u64 {
    Key(0).after(point, Color::Black).0
}
