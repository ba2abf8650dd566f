//! Picking one player's games out of many records.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use super::name::Name;
use crate::records::{GameTree, RecordError, Warning};
use crate::rules::{Color, Game, Outcome, Point, Size};
use crate::support::text::excerpt;
use crate::workbench::explore::folded;

/// The most names that a message lists.
const MOST_NAMES: usize = 8;

/// Takes in records of anybody, and then gives the [`Pupil`] whose name was asked for.
#[derive(Clone, Debug)]
pub struct Roster {
    asked: Vec<String>,
    wanted: Vec<Name>,
    /// How many games each name has, as it is written.
    counts: BTreeMap<String, usize>,
    records: usize,
    nameless: usize,
    /// The games with a name that holds a wanted one. Their colours are not yet settled.
    candidates: Vec<PupilGame>,
}

/// One player's games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pupil {
    /// The first name that was asked for.
    pub name: String,
    /// The games, each once, in the order of their records.
    pub games: Vec<PupilGame>,
    /// The names that were taken for the player's.
    pub names: NameCounts,
    /// Similar names that were not.
    pub similar_names: NameCounts,
    /// How many records repeat one of the games.
    pub copies: usize,
    /// How many name no player.
    pub nameless: usize,
    /// How many are games of others, or have the player on both sides.
    pub others: usize,
}

/// A game, and the side that the player had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PupilGame {
    /// Its record.
    pub tree: GameTree,
    /// The main line.
    pub game: Game,
    /// The player's colour.
    pub color: Color,
    /// The result that the record states, or else the one that the board shows.
    pub outcome: Option<Outcome>,
    /// Where its record is, in the caller's words.
    pub place: String,
    /// What had to be assumed or left out to play it.
    pub warnings: Vec<Warning>,
}

/// Names with their numbers of games, the commonest first. It prints as `Anna (3), Bo (1)`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NameCounts(pub Vec<(String, usize)>);

/// Why a [`Roster`] has no pupil to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PupilError {
    /// A name that was asked for has no word.
    #[error("the player's name is empty")]
    EmptyName,
    /// No record was added.
    #[error("there are no games to read")]
    NoRecords,
    /// No record names its players.
    #[error("none of the games names its players")]
    Nameless,
    /// The player has no game against another. These players have.
    #[error("there is no game of '{}': the players are {}", excerpt(.0), .1)]
    NoGames(String, NameCounts),
    /// The name is part of these, which are not all one person's.
    #[error("'{}' fits several players: {}", excerpt(.0), .1)]
    Ambiguous(String, NameCounts),
}

impl Roster {
    /// Looks for one player, who may go by several `names`.
    ///
    /// A record's name fits if it has all the words of one of them, in any order, case and accents, and in Latin,
    /// Cyrillic or Greek letters. Where that fits several people, only a name without further words is taken.
    ///
    /// # Errors
    /// If there is no name, or one is empty.
    pub fn new(names: &[String]) -> Result<Self, PupilError> {
        let wanted: Vec<_> = names.iter().map(|name| Name::new(name)).collect();
        if wanted.is_empty() || wanted.iter().any(Name::is_empty) {
            return Err(PupilError::EmptyName);
        }
        Ok(Self {
            asked: names.iter().map(|name| name.trim().into()).collect(),
            wanted,
            counts: BTreeMap::new(),
            records: 0,
            nameless: 0,
            candidates: Vec::new(),
        })
    }

    /// Adds a record, with the `place` where it can be found again.
    ///
    /// # Errors
    /// If it may be the player's, and its moves cannot be played. It is then left out.
    pub fn add(&mut self, tree: GameTree, place: &str) -> Result<(), RecordError> {
        let names: Vec<_> = players(&tree).into_iter().flatten().collect();
        let fits = |text: &String| {
            let name = Name::new(text);
            self.wanted.iter().any(|wanted| name.holds(wanted))
        };
        if names.iter().any(fits) {
            let replay = tree.replay_main_line()?;
            self.candidates.push(PupilGame {
                color: Color::Black,
                outcome: tree.outcome().or(replay.outcome()),
                place: place.into(),
                warnings: replay.warnings().to_vec(),
                game: replay.into_game(),
                tree,
            });
        }
        self.records += 1;
        self.nameless += usize::from(names.is_empty());
        for name in names {
            *self.counts.entry(name).or_default() += 1;
        }
        Ok(())
    }

    /// The player's games among the records.
    ///
    /// # Errors
    /// If there are none, or it is not clear who is meant.
    pub fn finish(mut self) -> Result<Pupil, PupilError> {
        let mut own = BTreeSet::new();
        for (asked, wanted) in self.asked.iter().zip(&self.wanted) {
            own.extend(self.names_for(asked, wanted)?);
        }
        let mut games = Vec::new();
        for mut game in std::mem::take(&mut self.candidates) {
            game.color = match players(&game.tree).map(|name| name.is_some_and(|name| own.contains(&name))) {
                [true, false] => Color::Black,
                [false, true] => Color::White,
                _ => continue,
            };
            games.push(game);
        }
        let is_similar = |text: &str| {
            let name = Name::new(text);
            !own.contains(text) && self.wanted.iter().any(|wanted| name.resembles(wanted))
        };
        let similar_names = self.counts_of(is_similar);
        let name = self.asked[0].clone();
        if games.is_empty() {
            return Err(match self.records {
                0 => PupilError::NoRecords,
                _ if self.counts.is_empty() => PupilError::Nameless,
                _ => {
                    let others = self.counts_of(|name| !is_similar(name));
                    PupilError::NoGames(name, NameCounts([similar_names.0, others.0].concat()))
                }
            });
        }
        let with_copies = games.len();
        let games = without_copies(games);
        let mut names = BTreeMap::new();
        for name in games.iter().filter_map(|game| players(&game.tree)[game.color].clone()) {
            *names.entry(name).or_default() += 1;
        }
        Ok(Pupil {
            name,
            names: NameCounts::new(names),
            similar_names,
            copies: with_copies - games.len(),
            nameless: self.nameless,
            others: self.records - self.nameless - with_copies,
            games,
        })
    }

    /// The written names that are taken for the `wanted` one.
    fn names_for(&self, asked: &str, wanted: &Name) -> Result<Vec<String>, PupilError> {
        let all = self.counts.keys().map(|text| (text, Name::new(text)));
        let mut fitting: BTreeMap<_, _> = all.filter(|(_, name)| name.holds(wanted)).collect();
        let agrees_with_all = |name: &Name| fitting.values().all(|other| name.agrees_with(other));
        let has_two = |game: &PupilGame| {
            let [black, white] = players(&game.tree).map(|text| fitting.get(&text?));
            black.is_some() && white.is_some() && black != white
        };
        if !fitting.values().all(agrees_with_all) || self.candidates.iter().any(has_two) {
            if !fitting.values().any(|name| name == wanted) {
                let names = self.counts_of(|text| Name::new(text).holds(wanted));
                return Err(PupilError::Ambiguous(asked.into(), names));
            }
            fitting.retain(|_, name| name == wanted);
        }
        Ok(fitting.into_keys().cloned().collect())
    }

    fn counts_of(&self, fits: impl Fn(&str) -> bool) -> NameCounts {
        let counts = self.counts.iter().filter(|(name, _)| fits(name));
        NameCounts::new(counts.map(|(name, &count)| (name.clone(), count)))
    }
}

impl PupilGame {
    /// The other player's name.
    #[must_use]
    pub fn opponent(&self) -> Option<String> {
        players(&self.tree)[!self.color].clone()
    }

    /// Whether its record does not tell the rule.
    #[must_use]
    pub fn is_rule_assumed(&self) -> bool {
        self.tree.known_rule().is_none()
    }

    /// Whether a game of the same stones is this one. Another format may have lost a detail, so only those count
    /// that both have.
    fn is_copied_by(&self, other: &Self) -> bool {
        let day = |game: &Self| Some(game.tree.date()?.replace(|letter: char| !letter.is_ascii_digit(), ""));
        let round = |game: &Self| Some(folded(&game.tree.detail("RO")?));
        let days = day(self).zip(day(other));
        let opponents = self.opponent().zip(other.opponent());
        days.is_none_or(|(one, other)| one.starts_with(&other) || other.starts_with(&one))
            && round(self).zip(round(other)).is_none_or(|(one, other)| one == other)
            && opponents.is_none_or(|(one, other)| Name::new(&one).agrees_with(&Name::new(&other)))
    }

    /// Of two copies, the one that says more is kept.
    fn worth(&self) -> [bool; 3] {
        [
            self.tree.rule.is_some(),
            self.outcome.is_some(),
            self.tree.date().is_some(),
        ]
    }
}

fn players(tree: &GameTree) -> [Option<String>; 2] {
    Color::BOTH.map(|color| Some(tree.player(color)?.trim().to_owned()).filter(|name| !name.is_empty()))
}

fn without_copies(games: Vec<PupilGame>) -> Vec<PupilGame> {
    let mut kept = Vec::<PupilGame>::new();
    let mut alike = HashMap::<(Size, Color, Vec<Point>), Vec<usize>>::new();
    for game in games {
        let key = (game.game.size(), game.color, game.game.stones().to_vec());
        let indices = alike.entry(key).or_default();
        match indices.iter().find(|&&index| kept[index].is_copied_by(&game)) {
            Some(&index) if game.worth() > kept[index].worth() => kept[index] = game,
            Some(_) => {}
            None => {
                indices.push(kept.len());
                kept.push(game);
            }
        }
    }
    kept
}

impl NameCounts {
    fn new(counts: impl IntoIterator<Item = (String, usize)>) -> Self {
        let mut counts = Vec::from_iter(counts);
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        Self(counts)
    }
}

impl fmt::Display for NameCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (name, count)) in self.0.iter().take(MOST_NAMES).enumerate() {
            let gap = if index == 0 { "" } else { ", " };
            write!(f, "{gap}{} ({count})", excerpt(name))?;
        }
        match self.0.len().saturating_sub(MOST_NAMES) {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
