//! The 26 openings of renju.

use std::fmt;

use crate::rules::{Game, Point, Rule, Size, Symmetry};

/// The third moves after h8 h9, with the names that they give.
const DIRECT: [(&str, &str); 13] = [
    ("h10", "Kansei"),
    ("i10", "Keigetsu"),
    ("j10", "Sosei"),
    ("i9", "Kagetsu"),
    ("j9", "Zangetsu"),
    ("i8", "Ugetsu"),
    ("j8", "Kinsei"),
    ("h7", "Shogetsu"),
    ("i7", "Kyugetsu"),
    ("j7", "Shingetsu"),
    ("h6", "Zuisei"),
    ("i6", "Sangetsu"),
    ("j6", "Yusei"),
];

/// The third moves after h8 i9, with the names that they give.
const INDIRECT: [(&str, &str); 13] = [
    ("j10", "Chosei"),
    ("j9", "Kyogetsu"),
    ("j8", "Kosei"),
    ("j7", "Suigetsu"),
    ("j6", "Ryusei"),
    ("i8", "Ungetsu"),
    ("i7", "Hogetsu"),
    ("i6", "Rangetsu"),
    ("h7", "Gingetsu"),
    ("h6", "Myojo"),
    ("g7", "Shagetsu"),
    ("g6", "Meigetsu"),
    ("f6", "Suisei"),
];

/// One of renju's 26 openings of three stones. It prints as its code and name, such as `D4 Kagetsu`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RenjuOpening {
    is_direct: bool,
    index: usize,
}

impl RenjuOpening {
    /// D1 to D13, then I1 to I13.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let family = |is_direct| (0..DIRECT.len()).map(move |index| Self { is_direct, index });
        family(true).chain(family(false))
    }

    /// The opening that a renju game on 15x15 began with, in any orientation.
    #[must_use]
    pub fn of(game: &Game) -> Option<Self> {
        let size = game.size();
        if game.rule() != Rule::Renju || size != Size::default() || !game.set_up_stones().is_empty() {
            return None;
        }
        let first: &[Point; 3] = game.moves().first_chunk()?;
        let images: Vec<_> = Symmetry::all()
            .map(|symmetry| first.map(|point| symmetry.apply(size, point)))
            .collect();
        Self::all().find(|opening| images.contains(&opening.moves()))
    }

    /// Its code, such as `D4`.
    #[must_use]
    #[doc(hidden)]
    pub fn code(self) -> String {
        format!("{}{}", if self.is_direct { 'D' } else { 'I' }, self.index + 1)
    }

    /// Its Japanese name, such as `Kagetsu`.
    #[must_use]
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.entry().1
    }

    /// Its three moves, as books print them.
    pub(crate) fn moves(self) -> [Point; 3] {
        let second = if self.is_direct { "h9" } else { "i9" };
        ["h8", second, self.entry().0].map(|name| name.parse().unwrap_or_default())
    }

    fn entry(self) -> (&'static str, &'static str) {
        if self.is_direct {
            DIRECT[self.index]
        } else {
            INDIRECT[self.index]
        }
    }
}

impl fmt::Display for RenjuOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.code(), self.name()))
    }
}
