//! What the best fifth moves mean under Soosyrv-8 and Taraguchi-10.

use crate::engine::search::{Pv, Report, Score};
use crate::rules::opening::{Opening, OpeningError, OpeningRule};
use crate::rules::symmetry::are_symmetric;
use crate::rules::{Color, Game, Point};

/// The search that advises on a renju opening of four stones: [`lines`](Self::lines) lines without the
/// [`excluded`](Self::excluded) moves.
#[derive(Clone, Debug)]
pub struct FifthMoves {
    most_offers: usize,
    excluded: Vec<Point>,
}

/// How the players of an opening stand. White keeps the worst of the fifth moves that Black offers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FifthMoveAdvice {
    /// How many of the moves give Black at least [`FifthMoves::PLAYABLE`].
    pub playable: usize,
    /// The most that Black can offer and still be ahead. If more are due, whoever has Black should swap.
    pub stay_up_to: usize,
    /// The number of offers that leaves the game closest to even, which is the one to declare.
    pub evenest: usize,
}

impl FifthMoves {
    /// The least chance of winning, with a draw as a half, at which a move counts as playable.
    pub const PLAYABLE: f64 = 0.45;

    /// The search for a `game` in which Black is to place the fifth stone.
    ///
    /// # Errors
    /// If the rule is neither Soosyrv-8 nor Taraguchi-10, or its first four moves cannot lead to that game.
    pub fn new(rule: OpeningRule, game: &Game) -> Result<Self, OpeningError> {
        let most_offers = match rule {
            OpeningRule::Soosyrv8 => 8,
            OpeningRule::Taraguchi10 => 10,
            _ => return Err(OpeningError::NoFifthMoves),
        };
        check_stones(rule, game)?;
        let offers: Vec<_> = distinct_offers(game, game.legal_moves().collect()).collect();
        let excluded = game.legal_moves().filter(|point| !offers.contains(point)).collect();
        Ok(Self { most_offers, excluded })
    }

    /// The most fifth moves that Black may have to offer.
    #[must_use]
    pub fn lines(&self) -> usize {
        self.most_offers
    }

    /// The moves that may not be offered beside a symmetric move that is nearer the centre.
    #[must_use]
    pub fn excluded(&self) -> &[Point] {
        &self.excluded
    }

    /// What the report of that search means.
    #[must_use]
    pub fn advice(&self, report: &Report) -> FifthMoveAdvice {
        let lines = &report.lines[..report.lines.len().min(self.most_offers)];
        let scores = || lines.iter().map(|line| line.score);
        FifthMoveAdvice {
            playable: scores().filter(|score| score.win_chance() >= Self::PLAYABLE).count(),
            stay_up_to: scores().filter(|&score| score > Score::DRAW).count(),
            evenest: evenest_count(lines),
        }
    }
}

/// Stones that were set up may have come in any order.
fn check_stones(rule: OpeningRule, game: &Game) -> Result<(), OpeningError> {
    let centre = game.size().centre();
    let [black, white] = Color::BOTH.map(|color| {
        let mut stones = game.stones().to_vec();
        stones.retain(|&point| game.stone(point) == Some(color));
        // A side's first stone has the smaller zone.
        if !game.set_up_stones().is_empty() {
            stones.sort_by_key(|point| point.x().abs_diff(centre.x()).max(point.y().abs_diff(centre.y())));
        }
        stones
    });
    let (&[first, third], &[second, fourth], Color::Black) = (&black[..], &white[..], game.mover()) else {
        return Err(OpeningError::NoFifthMoves);
    };
    Opening::after(
        rule,
        Game::new(game.rule(), game.size()),
        &[first, second, third, fourth],
    )
    .map(drop)
}

/// The number of `offers`, best first, whose worst leaves the game closest to even.
pub(super) fn evenest_count(offers: &[Pv]) -> usize {
    let evenest = (1..)
        .zip(offers)
        .min_by_key(|(_, offer)| offer.score.above(Score::DRAW).abs());
    evenest.map_or(1, |(count, _)| count)
}

/// Of any `moves` that are symmetric by the pattern of the stones, the one nearest the centre.
pub(super) fn distinct_offers(game: &Game, mut moves: Vec<Point>) -> impl Iterator<Item = Point> {
    let centre = game.size().centre();
    moves.sort_by_key(|point| point.x().abs_diff(centre.x()).pow(2) + point.y().abs_diff(centre.y()).pow(2));
    let mut kept = Vec::new();
    moves.into_iter().filter(move |&point| {
        let is_new = !kept.iter().any(|&other| are_symmetric(game, other, point));
        if is_new {
            kept.push(point);
        }
        is_new
    })
}
