//! Finding moves that leave the game even.

use std::sync::atomic::Ordering;

use rand::seq::{IndexedRandom, SliceRandom};

use super::thinking::Thinking;
use super::{Engine, Request};
use crate::engine::search::{Pv, Score};
use crate::engine::threats::Position;
use crate::rules::{Error, Outcome, Point};
use crate::support::slices::run_to_end;

/// Each round divides the number of candidates by this.
const NARROWING: usize = 5;
/// The most nodes for a candidate in the first round, and their growth from round to round.
const FIRST_NODES: u64 = 400;
const DEEPENING: u64 = 8;
/// How many random pairs of moves are tried.
pub(super) const TRIES: usize = 500;

impl Engine {
    /// The move after which the mover's score is closest to `target`, which is 0 for an even game.
    ///
    /// # Errors
    /// If the game is over.
    pub fn balance_one(&mut self, request: &Request, target: i32) -> Result<Pv, Error> {
        run_to_end(self.thinking().balance_one(request, target))
    }

    /// The move and the reply after which the mover's score is closest to `target`.
    ///
    /// # Errors
    /// If the game is over before two more moves.
    pub fn balance_two(&mut self, request: &Request, target: i32) -> Result<Pv, Error> {
        run_to_end(self.thinking().balance_two(request, target))
    }
}

impl Thinking<'_> {
    pub async fn balance_one(&mut self, request: &Request<'_>, target: i32) -> Result<Pv, Error> {
        let candidates = plausible_moves(request).into_iter().map(|point| vec![point]).collect();
        self.most_balanced(request, candidates, target).await
    }

    pub async fn balance_two(&mut self, request: &Request<'_>, target: i32) -> Result<Pv, Error> {
        let moves = plausible_moves(request);
        let pairs = (0..TRIES).map(|_| moves.sample(&mut self.engine.rng, 2).copied().collect::<Vec<_>>());
        let candidates = pairs.filter(|pair| pair.len() == 2).collect();
        self.most_balanced(request, candidates, target).await
    }

    /// Searches all the candidates briefly, then ever fewer of them ever more deeply.
    pub async fn most_balanced(
        &mut self,
        request: &Request<'_>,
        mut candidates: Vec<Vec<Point>>,
        target: i32,
    ) -> Result<Pv, Error> {
        candidates.shuffle(&mut self.engine.rng);
        let rounds = candidates.len().max(2).ilog(NARROWING) + 1;
        let mut best = None;
        for round in 0..rounds {
            let whole = request.share(rounds);
            let count = candidates.len() as u32;
            let most_nodes = FIRST_NODES * DEEPENING.pow(round);
            let mut scored = Vec::new();
            for moves in candidates {
                let is_over = whole.budget.is_out_of_time() || request.stop.load(Ordering::Relaxed);
                if is_over && (best.is_some() || !scored.is_empty()) {
                    break;
                }
                let share = whole.share(count).within_nodes(Some(most_nodes));
                if let Some(score) = self.score_after(&share, &moves).await {
                    scored.push(Pv::new(score, moves));
                }
            }
            scored.sort_by_key(|line| line.score.above(Score::estimate(target)).abs());
            scored.truncate(scored.len().div_ceil(NARROWING).max(2));
            candidates = scored.iter().map(|line| line.moves.clone()).collect();
            best = scored.into_iter().next().or(best);
        }
        best.ok_or(Error::GameOver)
    }

    /// The mover's score after `moves`, if they are legal.
    async fn score_after(&mut self, request: &Request<'_>, moves: &[Point]) -> Option<Score> {
        let mut game = request.game.clone();
        for &point in moves {
            game.play(point).ok()?;
        }
        let score = match game.outcome() {
            Some(Outcome::Draw) => Score::DRAW,
            Some(_) => Score::loss_in(0),
            None => {
                let after = Request {
                    game: &game,
                    lines: 1,
                    ..request.excluding(&[])
                };
                self.analyse(&after).await.ok()?.score()
            }
        };
        let score = score.counted_from(-(moves.len() as i32));
        Some(if game.mover() == request.game.mover() {
            score
        } else {
            -score
        })
    }
}

/// The legal moves near the stones, or all of them if there are next to none.
fn plausible_moves(request: &Request) -> Vec<Point> {
    let moves = request.moves();
    let near = Position::new(request.game).near_points();
    let close: Vec<_> = moves.iter().copied().filter(|&point| near.contains(point)).collect();
    if close.len() < 2 || request.game.stones().len() < 3 {
        moves
    } else {
        close
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Game, Rule, Size, parse_moves};
    use crate::{Level, Limits};

    #[test]
    fn a_forced_result_counts_the_moves_that_were_tried() {
        let moves = parse_moves("b2b9c2c9d2d9e2e9").unwrap();
        let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
        let request = Request::new(&game, &Limits::default().nodes(100));
        let score = |name: &str| {
            run_to_end(
                Engine::new(Level::Max)
                    .thinking()
                    .score_after(&request, &[name.parse().unwrap()]),
            )
        };
        assert_eq!(
            [score("f2"), score("o15")],
            [Some(Score::win_in(1)), Some(Score::loss_in(2))]
        );
    }
}
