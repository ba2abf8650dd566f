//! Positions, and the keys that their mirror images share.

use std::cmp::Ordering;

use crate::rules::{Color, Game, Point, Rule, Size, Symmetry};

/// The rules that have a code, in its order.
const RULES: [Rule; 3] = [Rule::Freestyle, Rule::Standard, Rule::Renju];
/// The largest board that Rapfi opens.
const LARGEST_SIDE: usize = 22;

/// The code of the rule, the width, the height, and then x and y of each black and each white stone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct RecordKey(pub Box<[u8]>);

/// As a file has them: by rule and board, and then by the number of stones.
impl Ord for RecordKey {
    fn cmp(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|Self(bytes)| (bytes.first_chunk::<3>(), bytes.len(), bytes));
        a.cmp(&b)
    }
}

impl PartialOrd for RecordKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Stones on a square board, where Black has as many as White or one more.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub rule: Rule,
    pub size: Size,
    pub(super) stones: [Vec<Point>; 2],
}

impl Placement {
    /// `None` if the format has no place for the rule, the board or these moves.
    pub fn after(rule: Rule, size: Size, moves: &[Point]) -> Option<Self> {
        let fits = RULES.contains(&rule) && size.width() == size.height() && size.width() <= LARGEST_SIDE;
        moves.iter().try_fold(
            fits.then(|| Self {
                rule,
                size,
                stones: Default::default(),
            })?,
            |placement, &point| placement.with(point),
        )
    }

    pub fn of(game: &Game) -> Option<Self> {
        let stones = Color::BOTH.map(|color| {
            game.stones()
                .iter()
                .copied()
                .filter(|&point| game.stone(point) == Some(color))
                .collect::<Vec<_>>()
        });
        let is_whole = game.stones().len() + game.board().empty_points().count() == game.size().area();
        let alternates = stones[0].len() == stones[1].len() + game.mover() as usize;
        Self::after(game.rule(), game.size(), &[])
            .filter(|_| is_whole && alternates)
            .map(|empty| Self { stones, ..empty })
    }

    /// The position that a key spells. `None` if it has a pass, or is on no board of ours.
    pub(super) fn from_key(RecordKey(key): &RecordKey) -> Option<Self> {
        let (&[rule, width, height], stones) = key.split_first_chunk()?;
        let mut placement = Self::after(
            *RULES.get(usize::from(rule))?,
            Size::new(width.into(), height.into()).ok()?,
            &[],
        )?;
        let stones = stones.as_chunks().0;
        for (index, &[x, y]) in stones.iter().enumerate() {
            let point = Point::new(x.into(), y.into()).filter(|&point| placement.is_free(point))?;
            placement.stones[usize::from(2 * index >= stones.len())].push(point);
        }
        Some(placement)
    }

    pub fn count(&self) -> usize {
        self.stones[0].len() + self.stones[1].len()
    }

    pub fn mover(&self) -> Color {
        Color::BOTH[self.count() % 2]
    }

    /// The position after a move, unless its point is taken or off the board.
    pub fn with(&self, point: Point) -> Option<Self> {
        let mut next = self.is_free(point).then(|| self.clone())?;
        next.stones[self.mover()].push(point);
        Some(next)
    }

    /// Each move and the position after it.
    pub fn children(&self) -> impl Iterator<Item = (Point, Self)> {
        self.size.points().filter_map(|point| Some((point, self.with(point)?)))
    }

    /// Each move that may have been the last, and the position before it.
    pub(super) fn parents(&self) -> impl Iterator<Item = (Point, Self)> {
        let last = !self.mover();
        (0..self.stones[last].len()).rev().map(move |index| {
            let mut parent = self.clone();
            (parent.stones[last].remove(index), parent)
        })
    }

    pub fn game(&self) -> Game {
        let stones = Color::BOTH
            .into_iter()
            .flat_map(|color| self.stones[color].iter().map(move |&point| (point, Some(color))));
        Game::set_up(self.rule, self.size, stones, self.mover()).expect("each stone was checked when it was placed")
    }

    pub(super) fn key(&self) -> RecordKey {
        self.canonical().0
    }

    /// The key, and the symmetries that lead to the picture that it spells.
    pub(super) fn canonical(&self) -> (RecordKey, Vec<Symmetry>) {
        let (mut least, mut image, mut symmetries) = (Vec::new(), Vec::with_capacity(self.count()), Vec::new());
        for symmetry in Symmetry::all() {
            image.clear();
            for stones in &self.stones {
                let start = image.len();
                image.extend(
                    stones
                        .iter()
                        .map(|&point| symmetry.apply(self.size, point))
                        .map(|point| (point.x() << 8 | point.y()) as u16),
                );
                image[start..].sort_unstable();
            }
            if symmetries.is_empty() || image < least {
                least.clone_from(&image);
                symmetries.clear();
            }
            symmetries.extend((image == least).then_some(symmetry));
        }
        let head = [
            RULES.iter().take_while(|&&rule| rule != self.rule).count(),
            self.size.width(),
            self.size.height(),
        ];
        (
            RecordKey(
                head.into_iter()
                    .map(|number| number as u8)
                    .chain(least.into_iter().flat_map(u16::to_be_bytes))
                    .collect(),
            ),
            symmetries,
        )
    }

    fn is_free(&self, point: Point) -> bool {
        self.size.contains(point) && !self.stones.iter().any(|stones| stones.contains(&point))
    }
}
