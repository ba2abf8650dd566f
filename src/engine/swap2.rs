//! The swap2 opening: one player places three stones, and the other picks a colour or adds two
//! more and hands the choice back.

use super::balance::TRIES;
use super::thinking::Thinking;
use super::{Engine, Request};
use crate::engine::search::Score;
use crate::rules::{Error, Point, random_opening};
use crate::support::slices::run_to_end;

/// What it is worth to leave an opening that the opponent has prepared, in the units of a score.
const SURPRISE_BONUS: i32 = 25;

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
        let may_add_two = match request.game.stones().len() {
            0 => return Ok(Swap2::Offer(self.three_even_stones(request).await?)),
            3 => true,
            5 => false,
            stones => return Err(Error::NotSwap2(stones)),
        };
        let report = self.analyse(&request.share(if may_add_two { 2 } else { 1 })).await?;
        let lead = report.score().above(Score::DRAW);
        // After two more stones the opponent takes the better side, so that is worth at most the bonus.
        if may_add_two
            && lead.abs() < SURPRISE_BONUS
            && let Ok(offer) = self.balance_two(&request.share(2), 0).await
            && SURPRISE_BONUS - offer.score.above(Score::DRAW).abs() > lead.abs()
        {
            return Ok(Swap2::Offer(offer.moves));
        }
        Ok(if lead < 0 {
            Swap2::TakeBlack
        } else {
            Swap2::TakeWhite(report.best())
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
