//! The swap2 opening: one player places three stones, and the other picks a colour or adds two
//! more and hands the choice back.

use super::balance::TRIES;
use super::{Engine, Request};
use crate::rules::{Error, Point, random_opening};
use crate::search::Score;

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
        let game = request.game;
        match game.stones().len() {
            0 => {
                let triples = (0..TRIES).map(|_| {
                    random_opening(game.rule(), game.size(), 3, &mut self.rng)
                        .moves()
                        .to_vec()
                });
                let candidates = triples.collect();
                Ok(Swap2::Offer(self.most_balanced(request, candidates, 0)?.moves))
            }
            stones @ (3 | 5) => {
                let report = self.analyse(&request.share(if stones == 3 { 2 } else { 1 }), |_| ())?;
                let lead = report.score().above(Score::DRAW);
                // After two more stones the opponent takes the better side, so that is worth at
                // most the bonus.
                if stones == 3
                    && lead.abs() < SURPRISE_BONUS
                    && let Ok(offer) = self.balance_two(&request.share(2), 0)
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
            stones => Err(Error::NotSwap2(stones)),
        }
    }
}
