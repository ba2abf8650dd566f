//! Going through a collection with a query.

use std::cmp::Reverse;

use super::collection::{Collection, StoredGame};
use super::found::{Found, Hit, NextMove, Tally};
use super::names::{NameSet, folded};
use super::position::PositionMatcher;
use super::query::Query;
use super::stone::Stone;
use crate::rules::opening::RenjuOpening;
use crate::rules::{Color, GRID, Game, Point, Rule, Size, Symmetry};

/// How far ahead the stones of a game are sent for.
const GAMES_AHEAD: usize = 16;

impl Collection {
    /// The games that fit `query`, with their results and their next moves.
    #[must_use]
    pub fn search(&self, query: &Query) -> Found {
        let mut search = Search::new(self, query);
        let mut games = Vec::with_capacity(self.len());
        let mut total = Tally::default();
        let mut tallies = vec![Tally::default(); GRID];
        for hit in self.latest_first().filter_map(|id| search.hit(id)) {
            let outcome = self.lines[hit.id].outcome;
            total.count(outcome);
            if let Some(next) = hit.next {
                tallies[next.index()].count(outcome);
            }
            games.push(hit);
        }
        games.shrink_to_fit();

        let names = search.usual_names();
        for next in games.iter_mut().filter_map(|hit| hit.next.as_mut()) {
            *next = names[next.index()];
        }
        let mut moves = Vec::new();
        for (&point, tally) in names.iter().zip(tallies).filter(|(_, tally)| tally.games > 0) {
            moves.push(NextMove { point, tally });
        }
        moves.sort_by_key(|next| (Reverse(next.tally.games), next.point.index()));
        Found { total, moves, games }
    }
}

enum OpeningFilter {
    /// The first three moves, in each orientation.
    Moves(Vec<[Stone; 3]>),
    Named(NameSet),
}

/// A query, made ready for one collection.
struct Search<'a> {
    collection: &'a Collection,
    query: &'a Query,
    /// That of the query or, without one, the empty board of each size.
    positions: Vec<PositionMatcher>,
    rule: Option<Rule>,
    player: Option<NameSet>,
    sides: [Option<NameSet>; 2],
    event: Option<NameSet>,
    opening: Option<OpeningFilter>,
    comment: Option<String>,
    /// For each game, its stones when it first shows the pattern, if one is asked for.
    shown: Option<Vec<Option<u16>>>,
    /// For each point, the move that stands for it, and how often it was played as it is.
    spellings: Vec<(Point, usize)>,
}

impl<'a> Search<'a> {
    fn new(collection: &'a Collection, query: &'a Query) -> Self {
        let names = |wanted: &Option<String>| wanted.as_ref().map(|wanted| collection.names.holding(wanted));
        let empty_board = |size| PositionMatcher::new(&Game::new(Rule::default(), size));
        let positions = match &query.position {
            Some(position) => vec![PositionMatcher::new(position)],
            None => collection.sizes().into_iter().map(empty_board).collect(),
        };
        let mut search = Self {
            collection,
            query,
            positions,
            rule: query.rule,
            player: names(&query.player),
            sides: query.sides.each_ref().map(names),
            event: names(&query.event),
            opening: query.opening.as_ref().map(|name| OpeningFilter::new(collection, name)),
            comment: query.comment.as_deref().map(folded),
            shown: query
                .pattern
                .as_ref()
                .map(|pattern| collection.pattern_index().first_shown(pattern)),
            spellings: vec![(Point::default(), 0); GRID],
        };
        if let Some(position) = &query.position
            && query.follows_its_rule
            && query.rule.is_none()
        {
            search.rule = Some(position.rule());
            let fits = |line: &StoredGame| {
                line.size == position.size() && search.has_the_details(line, collection.stones_of(line))
            };
            if position.rule() == Rule::default() && !collection.lines.iter().any(fits) {
                search.rule = None;
            }
        }
        search
    }

    fn hit(&mut self, id: usize) -> Option<Hit> {
        self.collection.prefetch(id, GAMES_AHEAD);
        let line = &self.collection.lines[id];
        let stones = self.collection.stones_of(line);
        let position = self.positions.iter().find(|position| position.size == line.size)?;
        let symmetry = position.orientation(stones)?;
        let set_up = usize::from(line.set_up);
        let mut count = position.stone_count;
        let next = stones.get(count).filter(|_| count >= set_up);
        if let Some(wanted) = &self.query.position {
            let mover = next.map_or(line.last_mover, |next| next.color());
            if count < set_up || mover != wanted.mover() {
                return None;
            }
        }
        if !self.has_the_details(line, stones) {
            return None;
        }
        let mut comment = None;
        if let Some(wanted) = &self.comment {
            let mut comments = self.collection.comments[line.comments.clone()].iter();
            comment = Some(comments.position(|text| text.folded.contains(wanted))?);
        }
        if let Some(shown) = &self.shown {
            let stones = shown[id]?;
            if self.query.position.is_none() {
                count = stones.into();
            }
        }
        let mut hit = Hit {
            id,
            stones: count.max(set_up),
            symmetry,
            next: None,
            comment,
        };
        if let Some(next) = next {
            let point = symmetry.apply(line.size, next.point());
            let representative = position.representative(point);
            hit.next = Some(representative);
            if symmetry == Symmetry::IDENTITY {
                let (stands_for_it, times) = &mut self.spellings[point.index()];
                *stands_for_it = representative;
                *times += 1;
            }
        }
        Some(hit)
    }

    fn has_the_details(&self, line: &StoredGame, stones: &[Stone]) -> bool {
        let query = self.query;
        let details = &line.details;
        let fits = |wanted: &Option<NameSet>, name| wanted.as_ref().is_none_or(|names| names.contains(name));
        let is_in_time = |years: &std::ops::RangeInclusive<u16>| details.year.is_some_and(|year| years.contains(&year));
        self.rule.is_none_or(|rule| rule == line.rule)
            && query.size.is_none_or(|size| size == line.size)
            && query.years.as_ref().is_none_or(is_in_time)
            && details.players.iter().any(|&name| fits(&self.player, name))
            && fits(&self.sides[Color::Black], details.players[Color::Black])
            && fits(&self.sides[Color::White], details.players[Color::White])
            && fits(&self.event, details.event)
            && self.opening.as_ref().is_none_or(|opening| opening.fits(line, stones))
    }

    /// For each move that stands for its mirror images, the one of them that the games themselves
    /// use most, so that the table reads as the collection's own sources do.
    fn usual_names(&self) -> Vec<Point> {
        let mut names: Vec<_> = (0..GRID).map(Point::from_index).collect();
        let mut most = vec![1; GRID];
        for (index, &(representative, times)) in self.spellings.iter().enumerate() {
            if times >= most[representative.index()] {
                most[representative.index()] = times;
                names[representative.index()] = Point::from_index(index);
            }
        }
        names
    }
}

impl OpeningFilter {
    fn new(collection: &Collection, name: &str) -> Self {
        let is_named = |opening: &RenjuOpening| {
            let names = [opening.code(), opening.name().into(), opening.to_string()];
            names.iter().any(|own| own.eq_ignore_ascii_case(name.trim()))
        };
        let Some(opening) = RenjuOpening::all().find(is_named) else {
            return Self::Named(collection.names.holding(name));
        };
        let image = |symmetry: Symmetry| {
            let points = opening.moves().map(|point| symmetry.apply(Size::default(), point));
            std::array::from_fn(|index| Stone::new(points[index], Color::BOTH[index % 2]))
        };
        Self::Moves(Symmetry::all().map(image).collect())
    }

    fn fits(&self, line: &StoredGame, stones: &[Stone]) -> bool {
        match self {
            Self::Moves(images) => {
                line.size == Size::default() && line.set_up == 0 && images.iter().any(|image| stones.starts_with(image))
            }
            Self::Named(names) => line.details.openings.iter().any(|&name| names.contains(name)),
        }
    }
}
