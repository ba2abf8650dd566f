//! The part of a book that one side plays: its right moves, against every move of the other.

use std::collections::{HashMap, HashSet};

use super::error::DrillError;
use super::memory::Memory;
use super::progress::{Progress, card_key};
use crate::workbench::book::Book;
use crate::{Color, Game, Point};

/// The most positions of both sides that a drill takes, those nearest the start first.
pub const MOST_POSITIONS: usize = 100_000;

/// What of a book is drilled.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The player's.
    pub side: Color,
    /// The position to begin at, or else all the book's lines.
    pub from: Option<Game>,
    /// The number of the last move to ask for.
    pub depth: Option<usize>,
}

/// A question: a position in which the player has a right move.
pub(super) struct Card {
    pub place: usize,
    /// That of the first right move that has a memory, or else of the first. So a move that the book no longer has is
    /// not taken for known.
    pub key: String,
    pub memory: Option<Memory>,
    /// Whether it has been answered in this round of practice.
    pub is_practised: bool,
}

/// A position, with the way that it was first reached by.
struct Place {
    way: Way,
    /// Transpositions included.
    next: Vec<usize>,
    card: Option<usize>,
}

enum Way {
    Start(Box<Game>),
    Move(usize, Point),
}

pub(super) struct Repertoire {
    /// Line by line, in the book's order.
    pub cards: Vec<Card>,
    /// Whether the book has more than it could take.
    pub is_cut: bool,
    places: Vec<Place>,
    by_key: HashMap<u64, usize>,
}

impl Repertoire {
    pub fn new(book: &Book, scope: &Scope, progress: &Progress) -> Result<Self, DrillError> {
        let mut repertoire = Self {
            cards: Vec::new(),
            is_cut: false,
            places: Vec::new(),
            by_key: HashMap::new(),
        };
        let starts: Box<dyn Iterator<Item = Game>> = match &scope.from {
            None => Box::new(book.starts()),
            Some(game) if book.value(game).is_some() => Box::new(std::iter::once(game.clone())),
            Some(_) => return Err(DrillError::NoSuchPosition),
        };
        for start in starts {
            repertoire.reach(Book::key_of(&start), Way::Start(Box::new(start)));
        }
        let mut cards = HashMap::new();
        let mut place = 0;
        while place < repertoire.places.len() {
            let game = repertoire.game_at(place);
            let is_too_deep = scope.depth.is_some_and(|depth| game.stones().len() >= depth);
            let mut moves = if is_too_deep { Vec::new() } else { book.moves(&game) };
            if game.mover() == scope.side {
                moves = book.right_moves(&game, moves);
                let keys: Vec<_> = moves.iter().map(|found| card_key(&game, found.point)).collect();
                let known = keys.iter().find(|&key| progress.cards.contains_key(key));
                cards.extend(known.or(keys.first()).map(|key| (place, key.clone())));
            }
            for found in moves {
                let next = repertoire.reach(found.key, Way::Move(place, found.point));
                repertoire.places[place].next.extend(next);
            }
            place += 1;
        }
        repertoire.deal(cards, progress);
        if repertoire.cards.is_empty() {
            return Err(DrillError::Nothing(scope.side));
        }
        Ok(repertoire)
    }

    pub fn game_at(&self, mut place: usize) -> Game {
        let mut moves = Vec::new();
        loop {
            match &self.places[place].way {
                Way::Move(before, point) => {
                    moves.push(*point);
                    place = *before;
                }
                Way::Start(start) => {
                    let mut game = Game::clone(start);
                    let played = moves.iter().rev().try_for_each(|&point| game.play(point));
                    debug_assert!(played.is_ok(), "a book gives only legal moves");
                    return game;
                }
            }
        }
    }

    /// The card of the position of this `key`, if it has one.
    pub fn card_at(&self, key: u64) -> Option<usize> {
        self.places[*self.by_key.get(&key)?].card
    }

    /// Whether a card at or below the position of this `key` `is_wanted`. It skips the places that have been `seen`.
    pub fn leads_to(&self, key: u64, seen: &mut HashSet<usize>, is_wanted: impl Fn(&Card) -> bool) -> bool {
        let mut pending = Vec::from_iter(self.by_key.get(&key).copied());
        while let Some(place) = pending.pop() {
            if seen.insert(place) {
                let Place { next, card, .. } = &self.places[place];
                if card.is_some_and(|card| is_wanted(&self.cards[card])) {
                    return true;
                }
                pending.extend(next);
            }
        }
        false
    }

    /// The place of a position, which is a new one unless there is no room.
    fn reach(&mut self, key: u64, way: Way) -> Option<usize> {
        if let Some(&place) = self.by_key.get(&key) {
            return Some(place);
        }
        if self.places.len() == MOST_POSITIONS {
            self.is_cut = true;
            return None;
        }
        self.by_key.insert(key, self.places.len());
        self.places.push(Place {
            way,
            next: Vec::new(),
            card: None,
        });
        Some(self.places.len() - 1)
    }

    /// Makes the cards of these `keys`, depth first.
    fn deal(&mut self, mut keys: HashMap<usize, String>, progress: &Progress) {
        let is_start = |&place: &usize| matches!(self.places[place].way, Way::Start(_));
        let mut pending: Vec<_> = (0..self.places.len()).rev().filter(is_start).collect();
        while let Some(place) = pending.pop() {
            if let Some(key) = keys.remove(&place) {
                self.places[place].card = Some(self.cards.len());
                self.cards.push(Card {
                    place,
                    memory: progress.cards.get(&key).copied(),
                    key,
                    is_practised: false,
                });
            }
            let is_own = |&&next: &&usize| matches!(self.places[next].way, Way::Move(before, _) if before == place);
            pending.extend(self.places[place].next.iter().rev().filter(is_own));
        }
    }
}
