//! The level that a person should play next.

use super::Level;
use crate::rules::Color;

/// The most levels that one win moves a player up.
const LONGEST_STRIDE: u8 = 3;

/// How a game ended for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// The player won.
    Win,
    /// Nobody won.
    Draw,
    /// The opponent won.
    Loss,
}

impl GameResult {
    /// The result for the `player` of that colour, in a game that is over.
    #[must_use]
    pub fn of(player: Color, winner: Option<Color>) -> Self {
        match winner {
            Some(winner) if winner == player => Self::Win,
            Some(_) => Self::Loss,
            None => Self::Draw,
        }
    }
}

impl Level {
    /// The level to play next, for a player with these `results` against the engine, oldest first. It is always
    /// one of the [ladder](Level::LADDER), and level 1 for a new player.
    ///
    /// A win leads one level up, the second in a row two, and each after that three. Two losses in a row lead one
    /// level down. A loss to a higher level than the suggested one says nothing, nor does a win against a lower one.
    ///
    /// ```
    /// use fivefold::{GameResult, Level};
    ///
    /// let results = [(Level::new(1)?, GameResult::Win), (Level::Max, GameResult::Loss)];
    /// assert_eq!(Level::suggested(results), Level::new(2)?);
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    #[must_use]
    pub fn suggested(results: impl IntoIterator<Item = (Self, GameResult)>) -> Self {
        let mut suggested = 1;
        let mut stride = 0;
        let mut has_just_lost = false;
        for (level, result) in results {
            let played = level.nearest_number();
            match result {
                GameResult::Win if played >= suggested => {
                    stride = LONGEST_STRIDE.min(stride + 1);
                    suggested = Self::TOP.min(played + stride);
                    has_just_lost = false;
                }
                GameResult::Draw if played >= suggested => {
                    suggested = played;
                    stride = 0;
                    has_just_lost = false;
                }
                GameResult::Loss if played <= suggested => {
                    if has_just_lost {
                        suggested = played.min(suggested - 1).max(1);
                    }
                    stride = 0;
                    has_just_lost = !has_just_lost;
                }
                _ => {}
            }
        }
        Self::Numbered(suggested)
    }
}
