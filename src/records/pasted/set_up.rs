//! The set-up notation `BLACK/WHITE/MOVER`, as in `h8i8/g7/white`.

use std::fmt;

use super::line::{LONGEST_GAME, pos_notation};
use crate::records::error::{ErrorKind, Result};
use crate::records::note::{Filling, Note};
use crate::records::tree::GameTree;
use crate::rules::{Color, Error, Game, Point, Size};

/// Stones and the side to move. It prints as `h8i8/g7/white`, which [`GameTree::from_text`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetUp {
    pub(crate) stones: [Vec<Point>; 2],
    pub(crate) mover: Color,
}

impl SetUp {
    /// The position that a game has reached, without any neutral stones.
    #[must_use]
    pub fn of(game: &Game) -> Self {
        Self::new(game, game.stones(), game.mover())
    }

    /// The position that a game began from, unless that is the empty board with Black to move.
    #[must_use]
    pub fn at_start_of(game: &Game) -> Option<Self> {
        let first_mover = game.moves().first().and_then(|&point| game.stone(point));
        let mover = first_mover.unwrap_or(game.mover());
        let points = game.set_up_stones();
        (!points.is_empty() || mover == Color::White).then(|| Self::new(game, points, mover))
    }

    fn new(game: &Game, points: &[Point], mover: Color) -> Self {
        let of_color = |color| {
            points
                .iter()
                .copied()
                .filter(move |&point| game.stone(point) == Some(color))
        };
        let stones = Color::BOTH.map(|color| of_color(color).collect());
        Self { stones, mover }
    }
}

impl fmt::Display for SetUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for stones in &self.stones {
            for point in stones {
                write!(f, "{point}")?;
            }
            f.write_str("/")?;
        }
        f.write_str(self.mover.name())
    }
}

/// Whether the text is meant as a set-up.
pub(super) fn is_set_up(text: &str) -> bool {
    let is_fitting = |letter: char| letter.is_ascii_alphanumeric() || "/,; ".contains(letter);
    text.len() <= LONGEST_GAME && text.matches('/').count() == 2 && text.chars().all(is_fitting)
}

pub(super) fn parse_set_up(text: &str, size: Size) -> Result<GameTree> {
    let (stones, mover) = text.rsplit_once('/').unwrap_or_default();
    let mut tree = GameTree::new(None, size);
    let root = tree.node_mut(GameTree::ROOT);
    for (stones, color) in stones.split('/').zip(Color::BOTH) {
        for point in pos_notation(stones)?.into_iter().flatten() {
            if !size.contains(point) {
                return Err(Error::OffBoard(point).into());
            }
            root.add(Note::Area(Filling::Stones(color), [point; 2]));
        }
    }
    let color = Color::BOTH
        .into_iter()
        .find(|color| color.to_string().eq_ignore_ascii_case(mover.trim()));
    root.add(Note::Player(color.ok_or(ErrorKind::NoMover)?));
    Ok(tree)
}
