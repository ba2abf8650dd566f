//! Deleting from a database, merging it, splitting it and listing it.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use super::error::{DatabaseError, DatabaseNote};
use super::position::Position;
use super::record::Record;
use super::store::Database;
use crate::records::database_value::{DatabaseValue, Verdict};
use crate::rules::{Color, Point, Rule, Size, Symmetry};

/// Which moves to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// Every move.
    All,
    /// The positions that win.
    Wins,
    /// The positions that lose.
    Losses,
    /// The positions that win or lose.
    Decided,
    /// All others.
    Undecided,
    /// The positions that win or lose at an unknown distance.
    WithoutDistance,
    /// The positions whose tag, such as `w11`, shows at most this number.
    Within(u32),
}

/// Where to look for the moves to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// Among the moves of one position.
    Children,
    /// Also below each move that does not match.
    Descendants,
}

impl Filter {
    fn matches(self, value: DatabaseValue) -> bool {
        let is_decided = matches!(value.verdict(), Some(Verdict::Win | Verdict::Loss));
        match self {
            Self::All => true,
            Self::Wins => value.verdict() == Some(Verdict::Win),
            Self::Losses => value.verdict() == Some(Verdict::Loss),
            Self::Decided => is_decided,
            Self::Undecided => !is_decided,
            Self::WithoutDistance => is_decided && value.distance().is_none(),
            Self::Within(most) => value.distance().is_some_and(|distance| distance < most),
        }
    }
}

impl Database {
    /// Deletes a position, and the board texts that point to it.
    pub fn delete(&mut self, position: &Position) {
        self.put(position.key(), None);
        for (point, parent) in position.parents() {
            let removal = self.set_label(&parent, point, "");
            debug_assert!(removal.is_ok(), "a text only gets shorter");
        }
    }

    /// Deletes a position, with all below it that no other stored position leads to. Returns how many are gone.
    #[doc(hidden)]
    pub fn delete_branch(&mut self, position: &Position) -> usize {
        let before = self.len();
        self.delete(position);
        self.delete_below(position, Filter::All, Scope::Children);
        before - self.len()
    }

    /// Deletes each move from `position` that matches, with all below it, but spares any position that
    /// another still leads to. Returns how many are gone.
    pub(crate) fn delete_below(&mut self, position: &Position, filter: Filter, scope: Scope) -> usize {
        let before = self.len();
        let mut seen = HashSet::new();
        // Each position whose moves are still to be looked at, and whether it is gone itself.
        let mut pending = vec![(position.clone(), false)];
        while let Some((parent, is_gone)) = pending.pop() {
            let own = parent.key();
            for (point, value) in self.children(&parent) {
                // A symmetric move may have gone already.
                let Some(child) = parent.with(point).filter(|child| self.value(child).is_some()) else {
                    continue;
                };
                let is_another_way = |(_, other): (Point, Position)| other.key() != own && self.value(&other).is_some();
                if is_gone || filter.matches(value) {
                    if !child.parents().any(is_another_way) {
                        self.delete(&child);
                        pending.push((child, true));
                    }
                } else if scope == Scope::Descendants && seen.insert(child.key()) {
                    pending.push((child, false));
                }
            }
        }
        before - self.len()
    }

    /// Takes in all of another database. The value that knows more wins, as in [`Database::store_if_better`].
    /// Two comments are both kept, and two board texts on a point are joined, as in `A/B`.
    ///
    /// # Errors
    /// If a text cannot be put into this one's encoding, or gets too long. Nothing is merged then.
    pub fn merge(&mut self, other: &Self) -> Result<Vec<DatabaseNote>, DatabaseError> {
        let mut merged = Vec::new();
        let mut conflicts = Vec::new();
        let mut former = Vec::new();
        for (key, theirs) in &other.records {
            let theirs = theirs.recoded(other.charset, self.charset)?;
            let Some(ours) = self.records.get(key) else {
                merged.push((key, theirs));
                continue;
            };
            if ours.value.contradicts(theirs.value) {
                conflicts.push(key);
                former.extend([ours.value, theirs.value].map(|value| (key.clone(), value)));
            }
            let mut record = ours.clone();
            record.merge(&theirs, &Record::default())?;
            if record != *ours {
                merged.push((key, record));
            }
        }
        for (key, record) in merged {
            self.put(key.clone(), Some(record));
        }
        self.settle(former);
        conflicts.sort_unstable();
        let positions = conflicts.into_iter().filter_map(Position::from_key);
        Ok(positions.map(DatabaseNote::ConflictingVerdicts).collect())
    }

    /// A copy of the positions on the way to this one, and of all below it.
    #[must_use]
    #[doc(hidden)]
    pub fn around(&self, position: &Position) -> Self {
        let mut part = Self::new();
        part.charset = self.charset;
        for (key, record) in &self.records {
            if Position::from_key(key).is_some_and(|other| contains(&other, position) || contains(position, &other)) {
                part.records.insert(key.clone(), record.clone());
            }
        }
        part
    }

    /// The positions from this one on in which a stored move has a value that `is_wanted`, each once.
    pub(crate) fn before_moves(&self, start: &Position, is_wanted: impl Fn(DatabaseValue) -> bool) -> Vec<Position> {
        let wanted = self.records.iter().filter(|(_, record)| is_wanted(record.value));
        let mut keys = BTreeSet::new();
        for position in wanted.filter_map(|(key, _)| Position::from_key(key)) {
            let parents = position.parents().filter(|(_, parent)| contains(parent, start));
            keys.extend(parents.map(|(_, parent)| parent.key()));
        }
        keys.iter().filter_map(Position::from_key).collect()
    }

    /// The positions as CSV, in Rapfi's columns: those of one rule and board, or all.
    #[must_use]
    #[doc(hidden)]
    pub fn to_csv(&self, only: Option<(Rule, Size)>) -> String {
        let mut csv = String::from("index,key,label,value,depth,bound,text\n");
        let is_wanted = |position: &Position| only.is_none_or(|only| only == (position.rule(), position.size()));
        let wanted = self.sorted_positions().filter(|(position, _)| is_wanted(position));
        for (index, (position, record)) in wanted.enumerate() {
            let names = |color| position.stones(color).iter().map(Point::to_string).collect::<String>();
            let [black, white] = Color::BOTH.map(names);
            let rule = &position.rule().to_string()[..1];
            let side = position.size().width();
            let mover = ['b', 'w'][position.mover()];
            let label = match record.value.letter() {
                None | Some(',' | '"') => String::new(),
                Some(letter) => letter.into(),
            };
            let DatabaseValue { value, depth, .. } = record.value;
            let bound = ["none", "upper", "lower", "exact"][usize::from(record.value.bound & 3)];
            let text = self.charset.decode(&record.text).replace('"', "\"\"");
            let key = format!("{rule}-{side}-{side}-{black}-{white}-{mover}");
            let _ = writeln!(csv, "{index},{key},{label},{value},{depth},{bound},\"{text}\"");
        }
        csv
    }
}

/// Whether `large` has all the stones of `small`, in some orientation.
pub(super) fn contains(large: &Position, small: &Position) -> bool {
    if (large.rule(), large.size()) != (small.rule(), small.size()) {
        return false;
    }
    Symmetry::all().any(|symmetry| {
        Color::BOTH.into_iter().all(|color| {
            let is_there = |&point: &Point| large.stones(color).contains(&symmetry.apply(small.size(), point));
            small.stones(color).iter().all(is_there)
        })
    })
}
