//! The engine's decisions under an opening rule.

use rand::seq::IteratorRandom;

use super::{Engine, Request, Swap2};
use crate::rules::symmetry::are_twins;
use crate::rules::{Act, Color, Duty, Error, Game, Opening, Point, Zone};
use crate::search::{Budget, Pv, Score};

/// So many random proposals are compared. Trying all would always give the same one.
const PROPOSALS: usize = 10;
/// The lead that Black's best fifth move needs, for the worst of several to be even.
const COST_OF_OFFERING: i32 = 150;
/// Even a level that does not search needs so many nodes to open sensibly.
const FEWEST_NODES: u64 = 3_000;

impl Engine {
    /// What to do next in an opening, whose game `request` must have.
    pub(crate) fn open(&mut self, opening: &Opening, request: &Request) -> Result<Vec<Act>, Error> {
        let nodes = request
            .budget
            .nodes
            .into_iter()
            .chain(self.level.nodes().map(|nodes| nodes.max(FEWEST_NODES)))
            .min();
        let request = &Request {
            budget: Budget {
                nodes,
                ..request.budget
            },
            ..*request
        };
        let points = |points: Vec<Point>| points.into_iter().map(Act::Point).collect();
        Ok(match opening.next().ok_or(Error::GameOver)? {
            (_, Duty::Place(zone)) => points(self.propose(opening, zone, request)?),
            (_, Duty::Choose(Some(Act::AddTwo))) => match self.swap2(request)? {
                Swap2::Offer(added) => [vec![Act::AddTwo], points(added)].concat(),
                Swap2::TakeBlack => vec![Act::Swap],
                Swap2::TakeWhite(_) => vec![Act::Stay],
            },
            // Whoever plays the fifth move instead leaves the last choice of colours to the other.
            (_, Duty::Choose(Some(third @ Act::Declare(count)))) => {
                vec![if self
                    .fifth_moves(request, count)?
                    .last()
                    .is_some_and(|worst| worst.score > Score::DRAW)
                {
                    third
                } else {
                    Act::Swap
                }]
            }
            (color, Duty::Choose(_)) => {
                vec![
                    if (self.lead_of_black(opening, request)? >= 0) == (color == Color::Black) {
                        Act::Stay
                    } else {
                        Act::Swap
                    },
                ]
            }
            (_, Duty::Declare(most)) => {
                let offers = self.fifth_moves(request, most.min(10))?;
                let evenest = (1..)
                    .zip(offers)
                    .min_by_key(|(_, offer)| offer.score.above(Score::DRAW).abs());
                vec![Act::Declare(evenest.map_or(1, |(count, _)| count))]
            }
            (_, Duty::Offer) => points(
                self.fifth_moves(request, opening.declared.unwrap_or(1))?
                    .iter()
                    .map(|line| line.moves[0])
                    .collect(),
            ),
            (_, Duty::Keep) => vec![Act::Point(self.worst_of(request, &opening.offers)?)],
        })
    }

    /// The legal move among `offers` that is worst for the mover.
    pub(crate) fn worst_of(&mut self, request: &Request, offers: &[Point]) -> Result<Point, Error> {
        let moves: Vec<_> = request
            .moves()
            .into_iter()
            .filter(|point| offers.contains(point))
            .collect();
        let report = self.search(&request.lines(moves.len()), &moves, &mut |_| ())?;
        Ok(report.lines[report.lines.len() - 1].moves[0])
    }

    /// The stones that one player places in a row: the best if they are for keeps, and otherwise
    /// ones that leave the opponent no better side to take.
    fn propose(&mut self, opening: &Opening, zone: Zone, request: &Request) -> Result<Vec<Point>, Error> {
        let allowed = |opening: &Opening| {
            opening
                .game
                .size()
                .points()
                .filter(|&point| opening.allows(point))
                .collect::<Vec<_>>()
        };
        let may_be_swapped = opening.stages.iter().any(|stage| matches!(stage.1, Duty::Choose(_)));
        if !may_be_swapped {
            let excluded: Vec<_> = opening
                .game
                .size()
                .points()
                .filter(|&point| !opening.allows(point))
                .collect();
            return Ok(vec![self.choose_with(&request.excluding(&excluded), |_| ())?.point]);
        }
        let count = opening
            .stages
            .iter()
            .take_while(|stage| stage.0 == opening.stages[0].0 && matches!(stage.1, Duty::Place(_)))
            .count();
        let lead = if opening.stages.iter().any(|stage| stage.1 == Duty::Offer) {
            COST_OF_OFFERING
        } else {
            0
        };
        let target = if opening.game.mover() == Color::Black {
            lead
        } else {
            -lead
        };
        match (zone, opening.game.moves().len(), count) {
            (Zone::Anywhere, 0, 3) => {
                if let Swap2::Offer(stones) = self.swap2(request)? {
                    return Ok(stones);
                }
            }
            (Zone::Anywhere, 1.., 1) => return Ok(self.balance_one(request, target)?.moves),
            _ => {}
        }
        let mut proposal = |_| {
            let mut trial = opening.clone();
            for _ in 0..count {
                trial
                    .act(Act::Point(allowed(&trial).into_iter().choose(&mut self.rng)?))
                    .ok()?;
            }
            Some(trial.game.moves()[opening.game.moves().len()..].to_vec())
        };
        let candidates = (0..if count == 1 { 4 * PROPOSALS } else { PROPOSALS })
            .filter_map(&mut proposal)
            .collect();
        Ok(self.most_balanced(request, candidates, target)?.moves)
    }

    /// How Black will stand once the rest of the opening is played.
    fn lead_of_black(&mut self, opening: &Opening, request: &Request) -> Result<i32, Error> {
        if let Some(count) = opening.declared {
            return Ok(self
                .fifth_moves(request, count)?
                .last()
                .map_or(0, |worst| worst.score.above(Score::DRAW)));
        }
        let lead = self.analyse(request, |_| ())?.score().above(Score::DRAW) * [1, -1][opening.game.mover()];
        Ok(lead
            - if opening.stages.iter().any(|stage| stage.1 == Duty::Offer) {
                COST_OF_OFFERING
            } else {
                0
            })
    }

    /// Black's best fifth moves of which no two are twins, after the best fourth if that is yet to come.
    fn fifth_moves(&mut self, request: &Request, count: usize) -> Result<Vec<Pv>, Error> {
        let mut game: Game = request.game.clone();
        let parts = 1 + u32::from(game.mover() == Color::White);
        if game.mover() == Color::White {
            game.play(self.analyse(&request.share(parts), |_| ())?.best())?;
        }
        let request = Request {
            game: &game,
            lines: count,
            ..request.share(parts)
        };
        // Of twins, the one nearest the centre stands for them all.
        let (mut all, mut moves, centre) = (request.moves(), Vec::new(), game.size().centre());
        all.sort_by_key(|point| point.x().abs_diff(centre.x()).pow(2) + point.y().abs_diff(centre.y()).pow(2));
        for point in all {
            if !moves.iter().any(|&other| are_twins(&game, other, point)) {
                moves.push(point);
            }
        }
        Ok(self.search(&request, &moves, &mut |_| ())?.lines)
    }
}
