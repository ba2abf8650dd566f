//! The engine's decisions under an opening rule.

use rand::seq::IteratorRandom;

use super::advice::Advisor;
use super::thinking::Thinking;
use super::{Engine, Request};
use crate::rules::opening::{Action, Opening, Phase, Zone};
use crate::rules::{Color, Error, Point};
use crate::support::slices::run_to_end;

/// How many random proposals are compared. Trying all would always give the same one.
const PROPOSALS: usize = 10;
/// The lead that Black's best fifth move needs, for the worst of several to be even.
const COST_OF_OFFERING: i32 = 150;

#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "only the protocol asks in this way")
)]
impl Engine {
    /// What to do next in an opening, whose game `request` must have.
    pub(crate) fn open(&mut self, opening: &Opening, request: &Request) -> Result<Vec<Action>, Error> {
        run_to_end(self.thinking().open(opening, request))
    }

    /// The legal move among `offers` that is worst for the mover.
    pub(crate) fn worst_of(&mut self, request: &Request, offers: &[Point]) -> Result<Point, Error> {
        run_to_end(self.thinking().worst_of(request, offers))
    }
}

impl Thinking<'_> {
    pub async fn open(&mut self, opening: &Opening, request: &Request<'_>) -> Result<Vec<Action>, Error> {
        let request = &self.for_an_opening(request);
        let (_, phase) = opening.turn().ok_or(Error::GameOver)?;
        // Advice would give the same first three stones every time.
        if let Phase::Place(zone) = phase
            && opening.game().moves().len() < 3
        {
            let stones = self.propose(opening, zone, request).await?;
            return Ok(stones.into_iter().map(Action::Point).collect());
        }
        let advice = self.advice(Advisor::new(opening), request).await?;
        let turns = match advice.plan.first() {
            Some(first) if first.actions == [Action::AddTwo] => 3,
            Some(_) => 1,
            None => return Err(Error::GameOver),
        };
        Ok(advice
            .plan
            .into_iter()
            .take(turns)
            .flat_map(|turn| turn.actions)
            .collect())
    }

    async fn worst_of(&mut self, request: &Request<'_>, offers: &[Point]) -> Result<Point, Error> {
        let mut moves = request.moves();
        moves.retain(|point| offers.contains(point));
        moves.first().ok_or(Error::GameOver)?;
        let advice = self.advice(Advisor::of_offers(request.game, &moves), request).await?;
        advice.stones().next().ok_or(Error::GameOver)
    }

    /// The stones that one player places in a row: the best if they are for keeps, and otherwise
    /// ones that leave the opponent no better side to take.
    async fn propose(&mut self, opening: &Opening, zone: Zone, request: &Request<'_>) -> Result<Vec<Point>, Error> {
        let game = opening.game();
        let turns = opening.turns_left();
        let may_be_swapped = turns.iter().any(|(_, phase)| matches!(phase, Phase::Choose(_)));
        if !may_be_swapped {
            let excluded: Vec<_> = game.size().points().filter(|&point| !opening.allows(point)).collect();
            let choice = self.choose(&request.excluding(&excluded), &mut |_| ()).await?;
            return Ok(vec![choice.point]);
        }
        let goes_on = |&&(color, phase): &&(Color, Phase)| color == turns[0].0 && matches!(phase, Phase::Place(_));
        let count = turns.iter().take_while(goes_on).count();
        let lead = cost_of_offering(opening);
        let target = if game.mover() == Color::Black { lead } else { -lead };
        match (zone, game.moves().len(), count) {
            (Zone::Anywhere, 0, 3) => return self.three_even_stones(request).await,
            (Zone::Anywhere, 1.., 1) => return Ok(self.balance_one(request, target).await?.moves),
            _ => {}
        }
        let tries = if count == 1 { 4 * PROPOSALS } else { PROPOSALS };
        let mut candidates = Vec::new();
        for _ in 0..tries {
            if let Some(stones) = self.random_stones(opening, count) {
                candidates.push(stones);
            }
            self.checkpoint().await;
        }
        Ok(self.most_balanced(request, candidates, target).await?.moves)
    }

    /// `count` stones that the opening allows.
    fn random_stones(&mut self, opening: &Opening, count: usize) -> Option<Vec<Point>> {
        let mut trial = opening.clone();
        let mut stones = Vec::new();
        for _ in 0..count {
            let allowed: Vec<_> = trial
                .game()
                .size()
                .points()
                .filter(|&point| trial.allows(point))
                .collect();
            let point = allowed.into_iter().choose(&mut self.engine.rng)?;
            trial.apply(Action::Point(point)).ok()?;
            stones.push(point);
        }
        Some(stones)
    }
}

/// What Black has yet to lose by offering fifth moves.
fn cost_of_offering(opening: &Opening) -> i32 {
    let must_offer = opening.turns_left().iter().any(|&(_, phase)| phase == Phase::Offer);
    if must_offer { COST_OF_OFFERING } else { 0 }
}
