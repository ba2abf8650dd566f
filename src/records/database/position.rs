//! Positions, and the keys that their mirror images share.

use std::cmp::Ordering;
use std::fmt;

use crate::records::SetUp;
use crate::rules::{Color, Game, Point, Rule, Size, Symmetry};

/// The rules that have a code, in its order.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The largest board that Rapfi opens.
const LARGEST_SIDE: usize = 22;

/// Names a position together with its mirror images, whatever the order of its moves.
///
/// Keys are ordered as a file has them: by rule and board, and then by the number of stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PositionKey(
    /// The code of the rule, the width, the height, and then x and y of each black and each white stone.
    pub(super) Box<[u8]>,
);

impl PositionKey {
    /// Keys whose prefixes differ are in the order of those.
    pub(super) fn prefix(&self) -> u128 {
        let mut prefix = [0; 16];
        prefix[..3].copy_from_slice(&self.0[..3]);
        prefix[3..5].copy_from_slice(&(self.0.len() as u16).to_be_bytes());
        for (place, &byte) in prefix[5..].iter_mut().zip(&self.0[3..]) {
            *place = byte;
        }
        u128::from_be_bytes(prefix)
    }
}

impl Ord for PositionKey {
    fn cmp(&self, other: &Self) -> Ordering {
        self.prefix().cmp(&other.prefix()).then_with(|| self.0.cmp(&other.0))
    }
}

impl PartialOrd for PositionKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A position that a database can hold, in one orientation: stones on a square board, where Black
/// has as many as White or one more.
///
/// It prints as `h8i10/i9/white`: Black's stones, White's, and the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    stones: [Vec<Point>; 2],
}

impl Position {
    /// The position after these moves, which need not be legal. `None` if the format has no place for
    /// the rule or the board, or a point is taken or off the board.
    #[must_use]
    pub fn after(rule: Rule, size: Size, moves: &[Point]) -> Option<Self> {
        if !RULES.contains(&rule) || size.width() != size.height() || size.width() > LARGEST_SIDE {
            return None;
        }
        let mut position = Self {
            rule,
            size,
            stones: Default::default(),
        };
        for &point in moves {
            position.place(position.mover(), point)?;
        }
        Some(position)
    }

    /// The position of a game. `None` also if it has walls, or stones that alternating moves cannot give.
    #[must_use]
    pub fn of(game: &Game) -> Option<Self> {
        let mut position = Self::after(game.rule(), game.size(), &[])?;
        for &point in game.stones() {
            position.stones[game.stone(point)?].push(point);
        }
        let has_walls = position.stone_count() + game.board().empty_points().count() < game.size().area();
        let alternates = position.stones[0].len() == position.stones[1].len() + game.mover() as usize;
        (alternates && !has_walls).then_some(position)
    }

    /// The position that a key spells. `None` if it has a pass, or is on no board of ours.
    pub(super) fn from_key(PositionKey(key): &PositionKey) -> Option<Self> {
        let (&[rule, width, height], stones) = key.split_first_chunk()?;
        let size = Size::new(width.into(), height.into()).ok()?;
        let mut position = Self::after(*RULES.get(usize::from(rule))?, size, &[])?;
        let stones = stones.as_chunks().0;
        for (index, &[x, y]) in stones.iter().enumerate() {
            let color = Color::BOTH[usize::from(2 * index >= stones.len())];
            position.place(color, Point::new(x.into(), y.into())?)?;
        }
        Some(position)
    }

    /// The rule in force.
    #[must_use]
    #[doc(hidden)]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The size of the board.
    #[must_use]
    #[doc(hidden)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stones of one side.
    #[must_use]
    #[doc(hidden)]
    pub fn stones(&self, color: Color) -> &[Point] {
        &self.stones[color]
    }

    /// The number of stones of both sides.
    #[must_use]
    #[doc(hidden)]
    pub fn stone_count(&self) -> usize {
        self.stones[0].len() + self.stones[1].len()
    }

    /// The side to move.
    #[must_use]
    pub fn mover(&self) -> Color {
        Color::BOTH[self.stone_count() % 2]
    }

    /// The position after a move, unless its point is taken or off the board.
    #[must_use]
    pub fn with(&self, point: Point) -> Option<Self> {
        let mut next = self.clone();
        next.place(self.mover(), point)?;
        Some(next)
    }

    /// Each move that may have been the last, and the position before it.
    #[doc(hidden)]
    pub fn parents(&self) -> impl Iterator<Item = (Point, Self)> {
        let last = !self.mover();
        (0..self.stones[last].len()).rev().map(move |index| {
            let mut parent = self.clone();
            let point = parent.stones[last].remove(index);
            (point, parent)
        })
    }

    /// A game in which these stones are set up.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "it cannot panic")]
    pub fn game(&self) -> Game {
        let stones_of = |color: Color| self.stones[color].iter().map(move |&point| (point, Some(color)));
        let stones = Color::BOTH.into_iter().flat_map(stones_of);
        Game::set_up(self.rule, self.size, stones, self.mover()).expect("each stone was checked when it was placed")
    }

    /// What it shares with its mirror images.
    #[must_use]
    #[doc(hidden)]
    pub fn key(&self) -> PositionKey {
        self.canonical().0
    }

    /// The key, and the symmetries that lead to the picture that it spells.
    pub(crate) fn canonical(&self) -> (PositionKey, Vec<Symmetry>) {
        debug_assert_eq!(
            self.stones[0].len(),
            self.stone_count().div_ceil(2),
            "a key does not say where White's stones begin"
        );
        let mut least = Vec::new();
        let mut image = Vec::new();
        let mut symmetries = Vec::new();
        for symmetry in Symmetry::all() {
            self.draw(symmetry, &mut image);
            if symmetries.is_empty() || image < least {
                std::mem::swap(&mut least, &mut image);
                symmetries.clear();
                symmetries.push(symmetry);
            } else if image == least {
                symmetries.push(symmetry);
            }
        }
        let mut key = Vec::with_capacity(3 + 2 * least.len());
        self.spell(&least, &mut key);
        (PositionKey(key.into()), symmetries)
    }

    /// Calls `visit` with each empty point and the key after a move there. The stones are turned and
    /// sorted only once for all of them.
    pub(crate) fn for_each_child_key(&self, mut visit: impl FnMut(Point, &PositionKey)) {
        let mut images = Vec::new();
        for symmetry in Symmetry::all() {
            let mut image = Vec::new();
            self.draw(symmetry, &mut image);
            images.push((symmetry, image));
        }
        let own = match self.mover() {
            Color::Black => 0..self.stones[0].len(),
            Color::White => self.stones[0].len()..self.stone_count(),
        };
        let mut least = Vec::new();
        let mut child = Vec::new();
        let mut bytes = Vec::new();
        let mut key = PositionKey(vec![0; 5 + 2 * self.stone_count()].into());
        for point in self.size.points().filter(|&point| self.is_free(point)) {
            least.clear();
            for (symmetry, image) in &images {
                let stone = code(symmetry.apply(self.size, point));
                child.clone_from(image);
                child.insert(
                    own.start + image[own.clone()].partition_point(|&other| other < stone),
                    stone,
                );
                if least.is_empty() || child < least {
                    std::mem::swap(&mut least, &mut child);
                }
            }
            self.spell(&least, &mut bytes);
            key.0.copy_from_slice(&bytes);
            visit(point, &key);
        }
    }

    /// Makes `image` the codes of the turned stones: Black's in order, and then White's.
    fn draw(&self, symmetry: Symmetry, image: &mut Vec<u16>) {
        image.clear();
        image.reserve(self.stone_count());
        for stones in &self.stones {
            let start = image.len();
            image.extend(stones.iter().map(|&point| code(symmetry.apply(self.size, point))));
            image[start..].sort_unstable();
        }
    }

    /// Makes `key` the bytes of an image on this board.
    fn spell(&self, image: &[u16], key: &mut Vec<u8>) {
        let rule = RULES.iter().take_while(|&&rule| rule != self.rule).count();
        key.clear();
        key.extend([rule as u8, self.size.width() as u8, self.size.height() as u8]);
        key.extend(image.iter().flat_map(|stone| stone.to_be_bytes()));
    }

    fn place(&mut self, color: Color, point: Point) -> Option<()> {
        self.is_free(point).then(|| self.stones[color].push(point))
    }

    fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && !self.stones.iter().any(|stones| stones.contains(&point))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stones, mover) = (self.stones.clone(), self.mover());
        SetUp { stones, mover }.fmt(f)
    }
}

/// Sorts by x and then by y.
fn code(point: Point) -> u16 {
    (point.x() << 8 | point.y()) as u16
}
