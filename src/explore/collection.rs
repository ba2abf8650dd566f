//! The games, in the compact form in which they are searched.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::index::PatternIndex;
use super::names::{Name, Names, Text};
use super::stone::Stone;
use crate::prefetch::prefetch;
use crate::records::{GameTree, NodeId, RecordError, Remark, Replay, SetUpCause};
use crate::rules::{Color, Outcome, Rule, Size};

/// Games to search, at about two bytes a move. Their ids count from zero in the order of adding.
///
/// Of a game it keeps the main line, the details and all comments. A record with variations that
/// names neither a player nor a result is a library, and each of its lines counts as a game.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub(super) lines: Vec<Line>,
    pub(super) stones: Vec<Stone>,
    pub(super) comments: Vec<Text>,
    pub(super) names: Names,
    /// The ids of each year's games.
    years: BTreeMap<Option<u16>, Vec<usize>>,
    index: OnceLock<PatternIndex>,
}

/// One game, or one line of a library.
#[derive(Clone, Debug)]
pub(super) struct Line {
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

impl Collection {
    /// A collection of no games.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a record. `source` and `index` are the caller's way back to it, such as the number of its
    /// file and its place there.
    ///
    /// # Errors
    /// If its moves cannot be played. Of a library, the lines that can be are added all the same.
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
        if is_a_game {
            let end = tree.main_line().last().unwrap_or(GameTree::ROOT);
            let replay = tree.replay_to(end)?;
            for id in tree.nodes() {
                self.add_comment(tree, id);
            }
            self.add_line(tree, end, &replay, details);
            return Ok(());
        }
        // A comment belongs to the first line that passes it, so that a search finds it once.
        let mut result = Ok(());
        for id in tree.nodes() {
            self.add_comment(tree, id);
            if tree.children(id).next().is_none() {
                match tree.replay_to(id) {
                    Ok(replay) => self.add_line(tree, id, &replay, details),
                    Err(error) => result = result.and(Err(error)),
                }
            }
        }
        self.comments.truncate(self.comments_in_use());
        result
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

    pub(super) fn stones_of(&self, line: &Line) -> &[Stone] {
        &self.stones[line.stones.clone()]
    }

    fn comments_in_use(&self) -> usize {
        self.lines.last().map_or(0, |line| line.comments.end)
    }

    fn add_comment(&mut self, tree: &GameTree, id: NodeId) {
        let comment = tree.node(id).comment();
        if !comment.is_empty() {
            self.comments.push(Text::new(comment));
        }
    }

    fn add_line(&mut self, tree: &GameTree, end: NodeId, replay: &Replay, details: Details) {
        let game = replay.game();
        let start = self.stones.len();
        self.stones.extend(Stone::all_of(game));
        let has_fouled = |remark| matches!(remark, &Remark::IllegalLastMove(_) | &Remark::LastMoveOffBoard(_));
        let by_foul = replay.remarks().iter().any(has_fouled);
        let on_the_board = game.outcome().or(by_foul.then_some(Outcome::Win(!game.mover())));
        self.index.take();
        self.years.entry(details.year).or_default().push(self.lines.len());
        self.lines.push(Line {
            stones: start..self.stones.len(),
            comments: self.comments_in_use()..self.comments.len(),
            set_up: set_up_stones(tree, replay) as u16,
            last_mover: game.mover(),
            rule: game.rule(),
            size: game.size(),
            outcome: tree.outcome().or(on_the_board),
            end: end.index(),
            details,
        });
    }
}

/// A replay takes the moves before a pass for a set-up, but here they still count as played.
fn set_up_stones(tree: &GameTree, replay: &Replay) -> usize {
    let set_up = replay.game().set_up_stones().len();
    let has = |cause| replay.remarks().contains(&Remark::TakenAsSetUp(cause));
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
