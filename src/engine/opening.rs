//! The engine's decisions under an opening rule.

use rand::seq::IteratorRandom;

use super::fifth_moves::{distinct_offers, evenest_count};
use super::thinking::Thinking;
use super::{Engine, Request, Swap2};
use crate::engine::search::{Pv, Score};
use crate::rules::opening::{Action, Opening, Phase, Zone};
use crate::rules::{Color, Error, Point};
use crate::support::slices::run_to_end;

/// How many random proposals are compared. Trying all would always give the same one.
const PROPOSALS: usize = 10;
/// The lead that Black's best fifth move needs, for the worst of several to be even.
const COST_OF_OFFERING: i32 = 150;
/// The most fifth moves that the engine declares.
const MOST_OFFERS: usize = 10;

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
        let points = |points: Vec<Point>| points.into_iter().map(Action::Point).collect();
        let (color, phase) = opening.turn().ok_or(Error::GameOver)?;
        Ok(match phase {
            Phase::Place(zone) => points(self.propose(opening, zone, request).await?),
            Phase::Choose(Some(Action::AddTwo)) => match self.swap2(request).await? {
                Swap2::Offer(added) => [vec![Action::AddTwo], points(added)].concat(),
                Swap2::TakeBlack => vec![Action::Swap],
                Swap2::TakeWhite(_) => vec![Action::Stay],
            },
            // Whoever plays the fifth move instead leaves the last choice of colours to the other.
            Phase::Choose(Some(offering @ Action::Declare(count))) => {
                let offers = self.fifth_moves(request, count).await?;
                let all_are_good = offers.last().is_some_and(|worst| worst.score > Score::DRAW);
                vec![if all_are_good { offering } else { Action::Swap }]
            }
            Phase::Choose(_) => {
                let black_leads = self.lead_of_black(opening, request).await? >= 0;
                let has_the_better_side = black_leads == (color == Color::Black);
                vec![if has_the_better_side {
                    Action::Stay
                } else {
                    Action::Swap
                }]
            }
            Phase::Declare(most) => {
                let offers = self.fifth_moves(request, most.min(MOST_OFFERS)).await?;
                vec![Action::Declare(evenest_count(&offers))]
            }
            Phase::Offer => points(self.remaining_offers(opening, request).await?),
            Phase::Keep => vec![Action::Point(self.worst_of(request, opening.offers()).await?)],
        })
    }

    /// The fifth moves still to be offered, of which none is symmetric to one that has been.
    async fn remaining_offers(&mut self, opening: &Opening, request: &Request<'_>) -> Result<Vec<Point>, Error> {
        let declared = opening.declared().unwrap_or(1);
        let lines = self.fifth_moves(request, declared).await?;
        let mut offers: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
        offers.retain(|&point| opening.allows(point));
        offers.truncate(declared - opening.offers().len());
        Ok(offers)
    }

    async fn worst_of(&mut self, request: &Request<'_>, offers: &[Point]) -> Result<Point, Error> {
        let mut moves = request.moves();
        moves.retain(|point| offers.contains(point));
        let report = self.search(&request.lines(moves.len()), &moves, &mut |_| ()).await?;
        Ok(report.lines[report.lines.len() - 1].moves[0])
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

    /// How Black will stand once the rest of the opening is played.
    async fn lead_of_black(&mut self, opening: &Opening, request: &Request<'_>) -> Result<i32, Error> {
        if let Some(count) = opening.declared() {
            let offers = self.fifth_moves(request, count).await?;
            return Ok(offers.last().map_or(0, |worst| worst.score.above(Score::DRAW)));
        }
        let score = self.analyse(request).await?.score();
        let for_black = if opening.game().mover() == Color::Black {
            score
        } else {
            -score
        };
        Ok(for_black.above(Score::DRAW) - cost_of_offering(opening))
    }

    /// Black's best fifth moves of which no two are symmetric, after the best fourth if that is yet to come.
    async fn fifth_moves(&mut self, request: &Request<'_>, count: usize) -> Result<Vec<Pv>, Error> {
        let mut game = request.game.clone();
        let lacks_the_fourth = game.mover() == Color::White;
        let parts = if lacks_the_fourth { 2 } else { 1 };
        if lacks_the_fourth {
            game.play(self.analyse(&request.share(parts)).await?.best())?;
        }
        let request = Request {
            game: &game,
            lines: count,
            ..request.share(parts)
        };
        let mut moves = Vec::new();
        for point in distinct_offers(&game, request.moves()) {
            moves.push(point);
            self.checkpoint().await;
        }
        Ok(self.search(&request, &moves, &mut |_| ()).await?.lines)
    }
}

/// What Black has yet to lose by offering fifth moves.
fn cost_of_offering(opening: &Opening) -> i32 {
    let must_offer = opening.turns_left().iter().any(|&(_, phase)| phase == Phase::Offer);
    if must_offer { COST_OF_OFFERING } else { 0 }
}
