//! What a player has learnt, and its format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::error::DrillError;
use super::memory::Memory;
use crate::records::SetUp;
use crate::support::text::excerpt;
use crate::{Color, Game, Point, Symmetry};

const FORMAT: &str = "fivefold-drill";
const VERSION: u64 = 1;

/// The memory of each move that has been asked for. It goes by the position, so it outlasts any edit of the book.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// By keys such as `renju 15x15 h8/g7/black g9`.
    pub cards: BTreeMap<String, Memory>,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File<Cards> {
    format: String,
    version: u64,
    cards: Cards,
}

impl Progress {
    /// Reads what [`Self::to_json`] has written.
    ///
    /// # Errors
    /// If it is anything else, or of a later version.
    pub fn from_json(text: &str) -> Result<Self, DrillError> {
        let damaged = |error: serde_json::Error| DrillError::Damaged(error.to_string());
        let Header { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err(DrillError::Damaged(format!("its format is '{}'", excerpt(&format))));
        }
        if version > VERSION {
            return Err(DrillError::LaterVersion(version));
        }
        let File { cards, .. } = serde_json::from_str(text).map_err(damaged)?;
        Ok(Self { cards })
    }

    /// The text of its file.
    #[must_use]
    pub fn to_json(&self) -> String {
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            cards: &self.cards,
        };
        serde_json::to_string_pretty(&file).expect("its keys are text") + "\n"
    }

    /// Takes in the `other`'s memories, where they are the later.
    pub fn merge(&mut self, other: &Self) {
        for (key, memory) in &other.cards {
            if self.cards.get(key).is_none_or(|own| own.updated <= memory.updated) {
                self.cards.insert(key.clone(), *memory);
            }
        }
    }
}

/// The key of a move in a position, which their mirror images share. It is stored, so it must not change.
pub(super) fn card_key(game: &Game, point: Point) -> String {
    let size = game.size();
    let image = |symmetry: Symmetry| {
        let turn = |point| {
            let image = symmetry.apply(size, point);
            (image.x(), image.y())
        };
        let stones = Color::BOTH.map(|color| {
            let own = game.stones().iter().filter(|&&stone| game.stone(stone) == Some(color));
            let mut own: Vec<_> = own.map(|&stone| turn(stone)).collect();
            own.sort_unstable();
            own
        });
        (stones, turn(point))
    };
    let (stones, answer) = Symmetry::of(size).map(image).min().unwrap_or_default();
    let point_at = |(x, y)| Point::at(x, y);
    let set_up = SetUp {
        stones: stones.map(|own| own.into_iter().map(point_at).collect()),
        mover: game.mover(),
    };
    format!("{} {size} {set_up} {}", game.rule(), point_at(answer))
}
