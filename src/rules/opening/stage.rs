//! Finding the stage of an opening from what is on the board.

use super::{Action, Opening, OpeningError, OpeningRule, Phase};
use crate::rules::{Color, Game, Point};

impl Opening {
    /// The opening just after the last stone of `game`, or after the number of fifth moves that has been `declared`
    /// since, or after these `offers`. Without a number, the offers are all that were declared. Nobody has swapped.
    ///
    /// # Errors
    /// If the rule cannot lead there, or ends there.
    #[doc(hidden)]
    pub fn at(rule: OpeningRule, game: &Game, declared: Option<usize>, offers: &[Point]) -> Result<Self, OpeningError> {
        let mut opening = Self::start(rule, Game::new(game.rule(), game.size()))?;
        let declared = declared.or((!offers.is_empty()).then_some(offers.len()));
        for point in stones_in_turn(game)? {
            opening.skip_choices(declared)?;
            if opening.turn() == Some((Color::Black, Phase::Offer)) {
                return Err(OpeningError::Over);
            }
            opening.apply(Action::Point(point))?;
        }
        let is_fixed = opening.declared().is_some() && !offers.is_empty() && declared == Some(offers.len());
        if let Some(count) = declared.filter(|_| declared != opening.declared() && !is_fixed) {
            opening.apply(Action::Declare(count))?;
        }
        for &point in offers {
            opening.skip_choices(declared)?;
            match opening.turn().ok_or(OpeningError::Over)? {
                (_, Phase::Offer) => opening.apply(Action::Point(point))?,
                (color, phase) => return Err(OpeningError::WrongPhase(color, phase)),
            }
        }
        opening.turn().ok_or(OpeningError::Over)?;
        Ok(opening)
    }

    /// Goes on to the next stone.
    fn skip_choices(&mut self, declared: Option<usize>) -> Result<(), OpeningError> {
        loop {
            let action = match self.turn() {
                Some((_, Phase::Choose(Some(Action::AddTwo)))) => Action::AddTwo,
                Some((_, Phase::Choose(_))) => Action::Stay,
                // A stone after the number that follows the fourth is past the opening.
                Some((_, Phase::Declare(_))) if self.game().moves().len() == 4 => return Err(OpeningError::Over),
                Some((_, Phase::Declare(_))) => Action::Declare(declared.ok_or(OpeningError::Undeclared)?),
                _ => return Ok(()),
            };
            self.apply(action)?;
        }
    }
}

/// Stones that were set up may have come in any order, and a side's earlier stone has the smaller zone.
fn stones_in_turn(game: &Game) -> Result<Vec<Point>, OpeningError> {
    let centre = game.size().centre();
    let sides = Color::BOTH.map(|color| {
        let mut stones = game.stones().to_vec();
        stones.retain(|&point| game.stone(point) == Some(color));
        if !game.set_up_stones().is_empty() {
            stones.sort_by_key(|point| point.x().abs_diff(centre.x()).max(point.y().abs_diff(centre.y())));
        }
        stones
    });
    let count = game.stones().len();
    let stones: Option<Vec<_>> = (0..count)
        .map(|index| sides[index % 2].get(index / 2).copied())
        .collect();
    let has_walls = game.size().points().any(|point| game.is_neutral(point));
    stones
        .filter(|_| game.mover() == Color::BOTH[count % 2] && !has_walls)
        .ok_or(OpeningError::NotInTurn)
}
