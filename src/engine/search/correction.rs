//! What the search has learned so far about the errors of the value, to correct it with.

use super::Params;
use super::history::{SITUATIONS, add_with_gravity, recent, situation};
use crate::engine::threats::Position;
use crate::rules::GRID;

/// Correction history: for each of the last two stones, how much better than its value a position
/// has lately turned out with that stone on each point.
pub(super) struct Correction(Box<[[[i16; GRID]; SITUATIONS]; 2]>);

impl Correction {
    /// The records count in this fraction of a score's unit.
    const FINENESS: i32 = 8;
    const LARGEST: i32 = 150 * Self::FINENESS;
    /// A proved result counts as no greater an error than this.
    const GREATEST_ERROR: i32 = 250;

    pub fn new() -> Self {
        Self(Box::new([[[0; GRID]; SITUATIONS]; 2]))
    }

    /// What to add to the value of `position`.
    pub fn of(&self, position: &Position) -> i32 {
        let record = |age: usize| i32::from(self.0[age][situation(position)][recent(position, age)]);
        (record(0) + record(1)) / Self::FINENESS
    }

    /// Takes in that a search has found `position` better than its corrected value by `error`.
    /// That counts by this `percent`, since a deeper search says more.
    pub fn update(&mut self, params: &Params, position: &Position, error: i32, percent: i32) {
        let error = error.clamp(-Self::GREATEST_ERROR, Self::GREATEST_ERROR) * percent / 100;
        for (age, rate) in [params.correction_last, params.correction_before]
            .into_iter()
            .enumerate()
        {
            let amount = error * rate * Self::FINENESS / 100;
            let record = &mut self.0[age][situation(position)][recent(position, age)];
            add_with_gravity(record, amount, Self::LARGEST);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Rule, Size, parse_moves};

    fn position(moves: &str) -> Position {
        Position::new(&Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap())
    }

    #[test]
    fn an_error_carries_over_to_the_same_last_stones_and_stays_bounded() {
        let mut correction = Correction::new();
        for _ in 0..1_000 {
            correction.update(&Params::of(Rule::Freestyle), &position("h8i9j8k9"), 30_000, 150);
        }
        assert!((290..=300).contains(&correction.of(&position("a1b2j8k9"))));
        assert!((145..=150).contains(&correction.of(&position("h8i9c3k9"))));
        assert_eq!(correction.of(&position("j8k9h8i9")), 0);
        assert_eq!(correction.of(&position("a1j8k9")), 0);
    }
}
