//! One game of a collection.

use std::fmt;

use super::collection::{Collection, StoredGame};
use super::stone::Stone;
use crate::records::{GameTree, Heading, NodeId};
use crate::rules::{Color, Game, Outcome, Point, Rule, Size};

/// What a [`Collection`] knows of one game.
#[derive(Clone, Copy)]
pub struct GameInfo<'a> {
    collection: &'a Collection,
    line: &'a StoredGame,
}

impl Collection {
    /// The game with this `id`, if there is one.
    #[must_use]
    pub fn get(&self, id: usize) -> Option<GameInfo<'_>> {
        let line = self.lines.get(id)?;
        Some(GameInfo { collection: self, line })
    }
}

impl<'a> GameInfo<'a> {
    /// The `source` that it was [added](Collection::add) with.
    #[must_use]
    #[doc(hidden)]
    pub fn source(self) -> usize {
        self.line.details.source
    }

    /// The `index` that it was added with.
    #[must_use]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.line.details.index
    }

    /// The name of whoever had that colour.
    #[must_use]
    pub fn player(self, color: Color) -> Option<&'a str> {
        self.collection.names.get(self.line.details.players[color])
    }

    /// The tournament or league.
    #[must_use]
    pub fn event(self) -> Option<&'a str> {
        self.collection.names.get(self.line.details.event)
    }

    /// When it was played, as the record has it.
    #[must_use]
    pub fn date(self) -> Option<&'a str> {
        self.collection.names.get(self.line.details.date)
    }

    /// The result that the record states, or else the one that the board shows.
    #[must_use]
    pub fn outcome(self) -> Option<Outcome> {
        self.line.outcome
    }

    /// What a list of games says of it. Stones that were set up count as moves.
    #[must_use]
    #[doc(hidden)]
    pub fn heading(self) -> Heading {
        Heading {
            title: None,
            players: Color::BOTH.map(|color| self.player(color).map(Into::into)),
            event: self.event().map(Into::into),
            date: self.date().map(Into::into),
            outcome: self.outcome(),
            moves: self.stones().len(),
        }
    }

    /// The rule that it was played under.
    #[must_use]
    #[doc(hidden)]
    pub fn rule(self) -> Rule {
        self.line.rule
    }

    /// Its board.
    #[must_use]
    #[doc(hidden)]
    pub fn size(self) -> Size {
        self.line.size
    }

    /// Its stones in the order of their arrival: any that were set up, and then the moves.
    #[must_use]
    #[doc(hidden)]
    pub fn stones(self) -> impl ExactSizeIterator<Item = (Point, Color)> + 'a {
        let stones = self.collection.stones_of(self.line).iter();
        stones.map(|stone| (stone.point(), stone.color()))
    }

    /// Its comments, in the order of the record.
    #[doc(hidden)]
    pub fn comments(self) -> impl Iterator<Item = &'a str> {
        let comments = self.collection.comments[self.line.comments.clone()].iter();
        comments.map(|text| &*text.written)
    }

    /// The game to its end. The stones up to a pass are set up.
    #[must_use]
    pub fn game(self) -> Game {
        let stones = self.collection.stones_of(self.line);
        let mut start = stones.len();
        let mut mover = self.line.last_mover;
        while start > self.line.set_up.into() && stones[start - 1].color() != mover {
            start -= 1;
            mover = !mover;
        }
        let play = || {
            let set_up = stones[..start].iter().map(|stone| (stone.point(), Some(stone.color())));
            let mut game = Game::set_up(self.rule(), self.size(), set_up, mover).ok()?;
            // Only the dead rows of a continuous game, which are not kept, can make a move illegal.
            let _ = stones[start..].iter().try_for_each(|stone| {
                game.disregard_set_up_five();
                game.play(stone.point())
            });
            Some(game)
        };
        play().unwrap_or_else(|| Game::new(self.rule(), self.size()))
    }

    /// The node of its record where it has this number of `stones`. `None` if `tree` does not hold
    /// this game, as when a file has changed.
    #[must_use]
    #[doc(hidden)]
    pub fn node_in(self, tree: &GameTree, stones: usize) -> Option<NodeId> {
        let own = self.collection.stones_of(self.line);
        let replay = tree.replay_to(tree.node_id(self.line.end)?).ok()?;
        if !Stone::all_of(replay.game()).eq(own.iter().copied()) {
            return None;
        }
        let mut at = *replay.path().last()?;
        let mut left = own.len();
        while left > stones.max(self.line.set_up.into()) {
            left -= usize::from(tree.node(at).step().point().is_some());
            at = tree.parent(at)?;
        }
        Some(at)
    }
}

impl fmt::Debug for GameInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameInfo")
            .field("source", &self.source())
            .field("index", &self.index())
            .finish_non_exhaustive()
    }
}
