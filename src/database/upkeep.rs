//! Deleting from a database, merging it, splitting it and listing it.

use std::collections::HashSet;
use std::fmt::Write;
use std::str::FromStr;

use anyhow::{Context, Result, bail};

use super::entry::Entry;
use super::key::{Placement, RecordKey};
use super::store::Database;
use crate::records::Verdict;
use crate::rules::Point;
use crate::rules::Symmetry;
use crate::text::excerpt;

/// Which moves to delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Filter {
    kind: Kind,
    /// Whether a move that does not match is searched in turn.
    is_recursive: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    All,
    Wins,
    Losses,
    Decided,
    Undecided,
    WithoutDistance,
    /// Decided within so many moves, as the tag counts them.
    Within(i32),
}

impl FromStr for Filter {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let (name, number) = text.split_once(' ').unwrap_or((&text, ""));
        let kind = match name.trim_end_matches("recursive") {
            "" => Kind::All,
            "w" => Kind::Wins,
            "l" => Kind::Losses,
            "wl" => Kind::Decided,
            "nonwl" => Kind::Undecided,
            "wlnostep" => Kind::WithoutDistance,
            "wlinstep" => Kind::Within(number.trim().parse().context("wlinstep needs a number")?),
            _ => bail!("'{}' is not a filter", excerpt(name)),
        };
        Ok(Self {
            kind,
            is_recursive: name.ends_with("recursive"),
        })
    }
}

impl Filter {
    fn matches(self, verdict: Verdict) -> bool {
        let is_decided = matches!(verdict.letter(), Some('w' | 'l'));
        match self.kind {
            Kind::All => true,
            Kind::Wins => verdict.letter() == Some('w'),
            Kind::Losses => verdict.letter() == Some('l'),
            Kind::Decided => is_decided,
            Kind::Undecided => !is_decided,
            Kind::WithoutDistance => is_decided && verdict.distance().is_none(),
            Kind::Within(most) => verdict.distance().is_some_and(|distance| distance < most),
        }
    }
}

impl Database {
    /// Deletes a record, and the board texts that point to it.
    pub fn delete(&mut self, position: &Placement) -> Result<()> {
        self.put(position.key(), None);
        position
            .parents()
            .try_for_each(|(point, parent)| self.set_label(&parent, point, ""))
    }

    /// Deletes each move from `position` that matches, with all below it, but spares any record that
    /// another still leads to. Returns how many are gone.
    pub fn delete_below(&mut self, position: &Placement, filter: Filter) -> Result<usize> {
        let (before, mut seen) = (self.len(), HashSet::new());
        // Each position whose moves are still to be looked at, and whether it is gone itself.
        let mut pending = vec![(position.clone(), false)];
        while let Some((parent, is_gone)) = pending.pop() {
            let own = parent.key();
            for (_, child) in parent.children() {
                let Some(verdict) = self.verdict(&child) else { continue };
                let is_reached = |(_, other): (Point, Placement)| other.key() != own && self.entry(&other).is_some();
                if !is_gone && !filter.matches(verdict) {
                    pending.extend((filter.is_recursive && seen.insert(child.key())).then_some((child, false)));
                } else if !self.is_read_only && !child.parents().any(is_reached) {
                    self.delete(&child)?;
                    pending.push((child, true));
                }
            }
        }
        Ok(before - self.len())
    }

    pub fn merge(&mut self, other: &Self) -> Result<()> {
        anyhow::ensure!(
            !other.is_text_damaged(),
            "{} has text that does not decode: convert it with --encoding",
            other.path.display()
        );
        let merged = |(key, entry): (&RecordKey, &Entry)| {
            let mut own = self.contents.entries.get(key).cloned().unwrap_or_default();
            own.merge(entry, &Entry::default()).map(|()| (key.clone(), own))
        };
        // All or nothing.
        for (key, entry) in other.contents.entries.iter().map(merged).collect::<Result<Vec<_>>>()? {
            self.put(key, Some(entry));
        }
        Ok(())
    }

    /// The records on the way to a position, and all below it.
    pub fn around(&self, position: &Placement) -> Self {
        let contains = |large: &Placement, small: &Placement| {
            let has_all = |symmetry: Symmetry, color: usize| {
                small.stones[color]
                    .iter()
                    .all(|&point| large.stones[color].contains(&symmetry.apply(small.size, point)))
            };
            (large.rule, large.size) == (small.rule, small.size)
                && Symmetry::all().any(|symmetry| has_all(symmetry, 0) && has_all(symmetry, 1))
        };
        let is_related = |key: &RecordKey| {
            Placement::from_key(key).is_some_and(|other| contains(&other, position) || contains(position, &other))
        };
        let mut part = Self::default();
        part.contents.entries.extend(
            self.contents
                .entries
                .iter()
                .filter(|(key, _)| is_related(key))
                .map(|(key, entry)| (key.clone(), entry.clone())),
        );
        part.contents.is_text_damaged = self.is_text_damaged();
        part
    }

    /// The records as CSV: those with the rule and the board of `like`, or all.
    pub fn to_csv(&self, like: Option<&Placement>) -> String {
        let mut text = String::from("index,key,label,value,depth,bound,text\n");
        let positions = self
            .contents
            .entries
            .iter()
            .filter_map(|(key, entry)| Some((Placement::from_key(key)?, entry)));
        let wanted = positions
            .filter(|(position, _)| like.is_none_or(|like| (like.rule, like.size) == (position.rule, position.size)));
        for (index, (position, Entry { verdict, text: own })) in wanted.enumerate() {
            let [black, white] = position
                .stones
                .each_ref()
                .map(|stones| stones.iter().map(Point::to_string).collect::<String>());
            let (rule, side, mover) = (
                &position.rule.to_string()[..1],
                position.size.width(),
                ['b', 'w'][position.mover()],
            );
            let label = verdict
                .letter()
                .filter(|letter| !",\"".contains(*letter))
                .map(String::from)
                .unwrap_or_default();
            let (Verdict { value, depth, .. }, bound) = (
                verdict,
                ["none", "upper", "lower", "exact"][usize::from(verdict.bound & 3)],
            );
            let _ = writeln!(
                text,
                "{index},{rule}-{side}-{side}-{black}-{white}-{mover},{label},{value},{depth},{bound},\"{}\"",
                own.replace('"', "\"\"")
            );
        }
        text
    }
}
