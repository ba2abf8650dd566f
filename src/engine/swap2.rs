//! The swap2 opening: one player places three stones, and the other picks a colour or adds two
//! more and hands the choice back.

use super::advice::Advisor;
use super::balance::TRIES;
use super::thinking::Thinking;
use super::{Engine, Request};
use crate::rules::opening::{Action, Phase};
use crate::rules::{Error, Point, random_opening};
use crate::support::slices::run_to_end;

/// An answer in the swap2 opening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Swap2 {
    /// Three stones or two, after which the opponent chooses.
    Offer(Vec<Point>),
    /// Takes Black; the opponent moves next.
    TakeBlack,
    /// Takes White, and plays this move.
    TakeWhite(Point),
}

impl Engine {
    /// The answer to a game of 0, 3 or 5 stones.
    ///
    /// # Errors
    /// If it has another number of stones.
    pub fn swap2(&mut self, request: &Request) -> Result<Swap2, Error> {
        run_to_end(self.thinking().swap2(request))
    }
}

impl Thinking<'_> {
    pub async fn swap2(&mut self, request: &Request<'_>) -> Result<Swap2, Error> {
        let request = &self.for_an_opening(request);
        let third_way = match request.game.stones().len() {
            0 => return Ok(Swap2::Offer(self.three_even_stones(request).await?)),
            3 => Some(Action::AddTwo),
            5 => None,
            stones => return Err(Error::NotSwap2(stones)),
        };
        let turn = (request.game.mover(), Phase::Choose(third_way));
        let advice = self.advice(Advisor::of_turns(request.game, &[turn]), request).await?;
        Ok(match (advice.plan[0].actions[0], advice.next_move) {
            (Action::AddTwo, _) => Swap2::Offer(advice.stones().collect()),
            (Action::Stay, Some(point)) => Swap2::TakeWhite(point),
            _ => Swap2::TakeBlack,
        })
    }

    /// The evenest of many random openings on an empty board.
    pub async fn three_even_stones(&mut self, request: &Request<'_>) -> Result<Vec<Point>, Error> {
        let mut candidates = Vec::new();
        for _ in 0..TRIES {
            let opening = random_opening(request.game.rule(), request.game.size(), 3, &mut self.engine.rng);
            candidates.push(opening.moves().to_vec());
            self.checkpoint().await;
        }
        Ok(self.most_balanced(request, candidates, 0).await?.moves)
    }
}
