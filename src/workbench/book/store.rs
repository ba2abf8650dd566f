//! The book itself, and looking a position up.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::images::Images;
use crate::records::database::Position;
use crate::records::{DatabaseValue, Verdict, renamed_in_comment};
use crate::{Game, Point, Rule, Score, Size};

/// Positions of any rules and boards with their moves, values and comments. It finds a position in any orientation,
/// and by any order of moves.
#[derive(Default)]
pub struct Book {
    pub(super) entries: HashMap<u64, Entry>,
    /// Each is in the orientation of its entry.
    pub(super) comments: HashMap<u64, String>,
    /// The positions that no move leads to.
    pub(super) starts: Vec<Start>,
    /// The moves of each position of three stones.
    pub(super) openings: Vec<(Rule, Size, [Point; 3])>,
    pub(super) boards: Vec<(Rule, Size)>,
    /// Whether any entry is reached by every order of its moves.
    pub(super) has_open_entries: bool,
}

pub(super) struct Entry {
    /// The hash of the orientation that it first came in.
    pub picture: u64,
    /// Those that a tree has here, in that orientation.
    pub moves: Vec<Point>,
    pub value: DatabaseValue,
    /// Whether any move that leads to it is a move of the book. A database has no other kind of move, and a library
    /// that is made from one has each position only once.
    pub is_open: bool,
}

pub(super) enum Start {
    OfTree(Box<Game>),
    Stored(Position),
}

/// A move that leads to a position of a [`Book`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// Where it is played.
    pub point: Point,
    /// What the book says of it, which may be nothing.
    pub value: DatabaseValue,
    /// Names the position after it, with its mirror images.
    pub(crate) key: u64,
}

impl BookMove {
    /// The score of its player, if the book has one.
    #[must_use]
    pub fn score(&self) -> Option<Score> {
        self.value.move_score()
    }

    pub(super) fn is(&self, verdict: Verdict) -> bool {
        self.value.verdict() == Some(verdict)
    }
}

impl Book {
    /// The rules and boards that it has positions of.
    #[must_use]
    pub fn boards(&self) -> &[(Rule, Size)] {
        &self.boards
    }

    /// About how much memory it takes.
    #[must_use]
    pub fn bytes(&self) -> usize {
        // The least that an allocator gives out.
        const BLOCK: usize = 32;
        let texts: usize = self.comments.values().map(|text| text.capacity() + BLOCK).sum();
        self.entries.capacity() * (size_of::<(u64, Entry)>() + 1) * 8 / 7
            + self.entries.len() * BLOCK
            + self.comments.capacity() * size_of::<(u64, String)>()
            + texts
            + self.starts.len() * (size_of::<Start>() + 2 * BLOCK)
    }

    /// The positions that its lines begin at. For one of a database, legal moves are made up.
    pub fn starts(&self) -> impl Iterator<Item = Game> {
        self.starts.iter().map(|start| match start {
            Start::OfTree(game) => Game::clone(game),
            Start::Stored(position) => {
                let played = |moves: Vec<_>| Game::from_moves(position.rule(), position.size(), &moves).ok();
                position.moves().and_then(played).unwrap_or_else(|| position.game())
            }
        })
    }

    /// Names a position together with its mirror images, as a [`BookMove`] does.
    #[must_use]
    pub fn key_of(game: &Game) -> u64 {
        Images::of(game).key()
    }

    /// What it says of the last move, if it has the position.
    #[must_use]
    pub fn value(&self, game: &Game) -> Option<DatabaseValue> {
        self.entries.get(&Self::key_of(game)).map(|entry| entry.value)
    }

    /// The comment of a position, with the points in it named as `game` has them.
    #[must_use]
    pub fn comment(&self, game: &Game) -> Option<String> {
        let images = Images::of(game);
        let comment = self.comments.get(&images.key())?;
        let back = images.symmetry_to(self.entries.get(&images.key())?.picture).inverse();
        Some(renamed_in_comment(comment, game.size(), &|point| {
            back.apply(game.size(), point)
        }))
    }

    /// Its legal moves in a position, one of each set of symmetric ones. Those without a score come first, in the
    /// library's order, and then the others from the best down.
    ///
    /// In a position that it does not have, only a move that wins or is marked to be played counts.
    #[must_use]
    pub fn moves(&self, game: &Game) -> Vec<BookMove> {
        let images = Images::of(game);
        let size = game.size();
        let own = self.entries.get(&images.key());
        let mut moves = Vec::new();
        if let Some(entry) = own {
            let back = images.symmetry_to(entry.picture).inverse();
            let points = entry.moves.iter().map(|&point| back.apply(size, point));
            moves.extend(points.filter_map(|point| Some(self.after(images, point)?.0)));
        }
        if self.has_open_entries {
            for point in game.board().empty_points() {
                if let Some((found, true)) = self.after(images, point)
                    && (own.is_some() || found.is(Verdict::Win) || found.is(Verdict::Play))
                    && moves.iter().all(|other| other.key != found.key)
                {
                    moves.push(found);
                }
            }
        }
        moves.retain(|found| game.check(found.point).is_ok());
        moves.sort_by_key(|found| found.score().map(Reverse));
        moves
    }

    /// The move on `point`, if it is legal and leads to one of its positions by whatever order of moves.
    #[must_use]
    pub fn find(&self, game: &Game, point: Point) -> Option<BookMove> {
        game.check(point).ok()?;
        Some(self.after(Images::of(game), point)?.0)
    }

    /// The move, and whether its entry is open.
    fn after(&self, images: Images, point: Point) -> Option<(BookMove, bool)> {
        let key = images.after(point).key();
        let &Entry { value, is_open, .. } = self.entries.get(&key)?;
        Some((BookMove { point, value, key }, is_open))
    }
}
