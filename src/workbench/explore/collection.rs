//! The games, in the compact form in which they are searched.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Duration;

use super::copies::{Copies, fingerprint};
use super::index::PatternIndex;
use super::names::{Name, Names, Text, folded};
use super::stone::Stone;
use crate::records::{ErrorKind, GameTree, LinesLeftOut, NodeId, RecordError, Replay, SetUpCause, Warning};
use crate::rules::{Color, Outcome, Rule, Size};
use crate::support::prefetch::prefetch;

/// Games to search, at about two bytes a move. Their ids count from zero in the order of adding.
///
/// Of a game it keeps the main line, the details and all comments. A record with variations that
/// names neither a player nor a result is a library, and each of its lines counts as a game.
///
/// A game that an earlier source has too is not added again, though its comments are. It is the same game
/// if it has the same moves, rule, board, players, event, date, round, result and time used.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub(super) lines: Vec<StoredGame>,
    pub(super) stones: Vec<Stone>,
    pub(super) comments: Vec<Text>,
    pub(super) names: Names,
    /// The ids of each year's games.
    years: BTreeMap<Option<u16>, Vec<usize>>,
    index: OnceLock<PatternIndex>,
    copies: Copies,
}

/// One game, or one line of a library.
#[derive(Clone, Debug)]
pub(super) struct StoredGame {
    /// Its parts of the collection's lists.
    pub stones: Range<usize>,
    pub comments: Range<usize>,
    /// How many of its stones were set up.
    pub set_up: u16,
    pub last_mover: Color,
    pub rule: Rule,
    pub size: Size,
    pub outcome: Option<Outcome>,
    /// The index of its last node in its record.
    pub end: u32,
    pub details: Details,
}

/// What all lines of a record share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Details {
    pub source: usize,
    pub index: usize,
    pub players: [Option<Name>; 2],
    pub event: Option<Name>,
    pub date: Option<Name>,
    pub year: Option<u16>,
    /// The record's own words for its opening, its opening rule and its rule.
    pub openings: [Option<Name>; 3],
}

/// A record that is being added.
#[derive(Clone, Copy)]
struct Record<'a> {
    tree: &'a GameTree,
    details: Details,
    /// The fingerprint of its players, event, date and round.
    heading: u64,
}

impl Collection {
    /// A collection of no games.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a record. `source` and `index` are the caller's way back to it, such as the number of its
    /// file and its place there. The records of one source must be added one after another.
    ///
    /// # Errors
    /// If its moves cannot be played. Of a library, the lines that can be are added all the same, and
    /// the error names the others.
    pub fn add(&mut self, tree: &GameTree, source: usize, index: usize) -> Result<(), RecordError> {
        let date = tree.date();
        let details = Details {
            source,
            index,
            players: Color::BOTH.map(|color| self.names.add(tree.player(color))),
            event: self.names.add(tree.event()),
            year: date.as_deref().and_then(year_of),
            date: self.names.add(date),
            openings: ["ON", "OPENING", "RU"].map(|name| self.names.add(tree.detail(name))),
        };
        let is_a_game = details.players.iter().any(Option::is_some) || tree.outcome().is_some();
        let heading = ["PB", "PW", "EV", "DT", "RO"].map(|name| folded(&tree.detail(name).unwrap_or_default()));
        let record = Record {
            tree,
            details,
            heading: fingerprint(heading),
        };
        if !is_a_game {
            return self.add_library(&record);
        }
        let end = tree.main_line().last().unwrap_or(GameTree::ROOT);
        let comments = tree.nodes().filter_map(|id| comment(tree, id)).collect();
        self.add_line(&record, end, &tree.replay_to(end)?, comments);
        Ok(())
    }

    /// How many games were not added, as an earlier source had them.
    #[must_use]
    #[doc(hidden)]
    pub fn copies(&self) -> usize {
        self.copies.found
    }

    /// The number of games.
    #[must_use]
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether it has no games.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The boards that its games are played on, the commonest first.
    #[must_use]
    #[doc(hidden)]
    pub fn sizes(&self) -> Vec<Size> {
        let mut counts = Vec::<(Size, usize)>::new();
        for line in &self.lines {
            match counts.iter_mut().find(|(size, _)| *size == line.size) {
                Some((_, count)) => *count += 1,
                None => counts.push((line.size, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts.into_iter().map(|(size, _)| size).collect()
    }

    /// All ids, the latest year first.
    pub(super) fn latest_first(&self) -> impl Iterator<Item = usize> {
        self.years.values().rev().flatten().copied()
    }

    pub(super) fn pattern_index(&self) -> &PatternIndex {
        self.index.get_or_init(|| {
            let mut index = PatternIndex::default();
            for line in &self.lines {
                index.add(line.size, self.stones_of(line), line.set_up.into());
            }
            index
        })
    }

    /// A hint that the games which lie `ahead` of this one, and twice as far, will soon be looked at.
    pub(super) fn prefetch(&self, id: usize, ahead: usize) {
        if let Some(later) = self.lines.get(id + 2 * ahead) {
            prefetch(&later.stones);
            prefetch(&later.details.players);
        }
        if let Some(first) = self
            .lines
            .get(id + ahead)
            .and_then(|line| self.stones.get(line.stones.start))
        {
            prefetch(first);
        }
    }

    pub(super) fn stones_of(&self, line: &StoredGame) -> &[Stone] {
        &self.stones[line.stones.clone()]
    }

    fn add_library(&mut self, record: &Record) -> Result<(), RecordError> {
        let tree = record.tree;
        let mut left_out = LinesLeftOut {
            is_cut_short: tree.warnings().contains(&Warning::CutShort),
            ..LinesLeftOut::default()
        };
        let is_one_line = tree.main_line().all(|id| tree.next_sibling(id).is_none());
        // A comment belongs to the first line that passes it, so that a search finds it once.
        let mut comments = Vec::new();
        for id in tree.nodes() {
            comments.extend(comment(tree, id));
            if tree.children(id).next().is_some() {
                continue;
            }
            match tree.replay_to(id) {
                Ok(replay) => self.add_line(record, id, &replay, std::mem::take(&mut comments)),
                // One line alone is a game, whose error says enough.
                Err(error) if is_one_line => return Err(error),
                Err(error) => note_fault(&mut left_out, tree, id, &error),
            }
        }
        if left_out == LinesLeftOut::default() {
            return Ok(());
        }
        Err(ErrorKind::LinesLeftOut(left_out).into())
    }

    fn add_line(&mut self, record: &Record, end: NodeId, replay: &Replay, comments: Vec<Text>) {
        let Record { tree, details, heading } = *record;
        let game = replay.game();
        let stones: Vec<_> = Stone::all_of(game).collect();
        let line = StoredGame {
            stones: self.stones.len()..self.stones.len() + stones.len(),
            comments: self.comments.len()..self.comments.len() + comments.len(),
            set_up: set_up_stones(tree, replay) as u16,
            last_mover: game.mover(),
            rule: game.rule(),
            size: game.size(),
            outcome: tree.outcome().or(replay.outcome()),
            end: end.index(),
            details,
        };
        let time: Duration = replay.path().iter().filter_map(|&id| tree.node(id).time()).sum();
        let facts = (
            heading,
            &stones,
            line.set_up,
            line.last_mover,
            line.rule,
            line.size,
            line.outcome,
            time,
        );
        if let Some(id) = self.copies.original(fingerprint(facts), details.source, self.len()) {
            self.add_copy(id, &line, comments);
            return;
        }
        self.index.take();
        self.years.entry(details.year).or_default().push(self.lines.len());
        self.stones.extend(stones);
        self.comments.extend(comments);
        self.lines.push(line);
    }

    /// Gives a game the comments that only its `copy` has. The copy becomes its record if it has more.
    fn add_copy(&mut self, id: usize, copy: &StoredGame, mut comments: Vec<Text>) {
        let line = &mut self.lines[id];
        if comments.len() > line.comments.len() {
            line.details = copy.details;
            line.end = copy.end;
        }
        let known: HashSet<_> = self.comments[line.comments.clone()]
            .iter()
            .map(|text| &text.written)
            .collect();
        comments.retain(|text| !known.contains(&text.written));
        if !comments.is_empty() {
            let start = self.comments.len();
            self.comments.extend_from_within(line.comments.clone());
            self.comments.extend(comments);
            line.comments = start..self.comments.len();
        }
    }
}

fn comment(tree: &GameTree, id: NodeId) -> Option<Text> {
    let comment = tree.node(id).comment();
    (!comment.is_empty()).then(|| Text::new(comment))
}

/// Counts the line to `end` as left out, and names it by its moves up to the one at fault.
fn note_fault(left_out: &mut LinesLeftOut, tree: &GameTree, end: NodeId, error: &RecordError) {
    let mut moves: Vec<_> = tree
        .ancestry(end)
        .filter_map(|id| tree.node(id).step().point())
        .collect();
    moves.reverse();
    moves.truncate(error.place().move_number.unwrap_or(tree.size.area()));
    let fault = (moves.iter().map(ToString::to_string).collect(), error.kind().clone());
    left_out.count += 1;
    // The lines that share a fault follow one another.
    if left_out.faults.last() != Some(&fault) {
        left_out.faults.push(fault);
    }
}

/// A replay takes the moves before a pass for a set-up, but here they still count as played.
fn set_up_stones(tree: &GameTree, replay: &Replay) -> usize {
    let set_up = replay.game().set_up_stones().len();
    let has = |cause| replay.warnings().contains(&Warning::TakenAsSetUp(cause));
    if !has(SetUpCause::Pass) || has(SetUpCause::Change) || has(SetUpCause::Five) {
        return set_up;
    }
    let before = tree.ancestry(replay.path()[0]);
    set_up.saturating_sub(before.filter(|&id| tree.node(id).step().point().is_some()).count())
}

/// The year in a date such as `2024-03-09`, `9.3.2024` or `20240309`.
fn year_of(date: &str) -> Option<u16> {
    let mut numbers = date.split(|letter: char| !letter.is_ascii_digit());
    numbers.find(|number| [4, 8].contains(&number.len()))?[..4].parse().ok()
}
